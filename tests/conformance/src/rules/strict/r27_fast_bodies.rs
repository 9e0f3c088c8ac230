//! Rule 27: fast bodies of every kind, on every kind of ground.

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 27:
        every_continuous_shape_stops_at_every_ground_from_any_pose,
        meshes_and_height_fields_stop_a_body_from_below_too,
        a_continuous_body_hands_its_momentum_to_any_body_in_its_way,
        a_continuous_body_passes_what_it_does_not_collide_with,
        nothing_hops_or_slows_over_the_inner_edges_of_a_surface,
        a_fast_rolling_ball_stays_on_the_ground,
        a_finely_faceted_hull_rolls_on_its_side_without_sinking,
    );
}

fn every_continuous_shape_stops_at_every_ground_from_any_pose(subject: &Subject) -> Check {
    let mut random = fastrand::Rng::with_seed(27);
    let mut signed = move || 2.0 * random.f32() - 1.0;
    for ground in grounds(400.0) {
        for shape in movable_shapes(0.3) {
            for _ in 0..12 {
                let mut engine = subject.engine()?;
                engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
                let turn = Quat::from_scaled_axis(Vec3::new(signed(), signed(), signed()) * 2.0);
                let start =
                    Transform::from_xyz(signed(), 12.0 + 5.0 * signed(), signed()).with_rotation(turn);
                let velocity = Vec3::new(20.0 * signed(), -300.0, 20.0 * signed());
                let bullet = engine
                    .spawn(start, body(shape.clone()).with_continuous(true).with_linear_velocity(velocity))?;
                let (lowest, _) =
                    extent(engine.record(0.5, |engine| engine.collider(bullet).unwrap().center_of_mass().y)?);
                ensure!(
                    lowest > 0.0,
                    "{:?} sank to {lowest} in {:?}",
                    shape.geometry.kind(),
                    ground.geometry.kind()
                );
            }
        }
    }
    Ok(())
}

fn meshes_and_height_fields_stop_a_body_from_below_too(subject: &Subject) -> Check {
    for ceiling in &grounds(40.0)[2..] {
        for is_continuous in [false, true] {
            let mut engine = weightless(subject)?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ceiling.clone()))?;
            let speed = if is_continuous { 300.0 } else { 3.0 };
            let ball = body(ColliderShape::sphere(0.2))
                .with_continuous(is_continuous)
                .with_linear_velocity(Vec3::Y * speed);
            let ball = engine.put(Vec3::new(0.3, -2.0, 0.1), ball)?;
            engine.run(1.5)?;
            ensure!(engine.position(ball).y < -0.19);
        }
    }
    Ok(())
}

fn a_continuous_body_hands_its_momentum_to_any_body_in_its_way(subject: &Subject) -> Check {
    for (is_target_continuous, target_speed) in [(false, 0.0), (true, 0.0), (true, -300.0)] {
        let mut engine = weightless(subject)?;
        let ball = |speed: f32| body(ColliderShape::sphere(0.1)).with_linear_velocity(Vec3::X * speed);
        let bullet = engine.put(Vec3::X * -12.3, ball(300.0).with_continuous(true))?;
        let target = engine.put(Vec3::ZERO, ball(target_speed).with_continuous(is_target_continuous))?;
        let events = engine.events_in(0.1)?;
        let together = Vec3::X * 0.5 * (300.0 + target_speed);
        ensure_near!(engine.velocity(bullet), together, 0.5);
        ensure_near!(engine.velocity(target), together, 0.5);
        ensure_near!(events[0].impact.unwrap().closing_speed, 300.0 - target_speed, 0.5);
    }
    Ok(())
}

fn a_continuous_body_passes_what_it_does_not_collide_with(subject: &Subject) -> Check {
    for ground in grounds(40.0) {
        for shape in movable_shapes(0.3) {
            let mut engine = weightless(subject)?;
            let ground = engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            let bullet = engine.put(
                Vec3::Y * 7.0,
                body(shape).with_continuous(true).with_linear_velocity(Vec3::Y * -300.0),
            )?;
            engine.physics_mut().set_pair_ignored(ground, bullet, true)?;
            engine.run(0.1)?;
            ensure_near!(engine.position(bullet).y, -23.0, 1e-3);
        }
    }
    Ok(())
}

fn nothing_hops_or_slows_over_the_inner_edges_of_a_surface(subject: &Subject) -> Check {
    let ice = Material::new(0.0, 0.0);
    let [.., mesh, field] = grounds(40.0);
    for (index, ground) in
        [mesh, field, grid(40.0, 20, |_| true), grid(40.0, 20, |triangle| triangle % 3 == 0)]
            .iter()
            .enumerate()
    {
        for shape in &movable_shapes(1.0)[..6] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone().with_material(ice)))?;
            let velocity = Vec3::new(9.6, 0.0, 2.8);
            let slider = engine.put(
                Vec3::new(-15.0, 0.5, -5.0),
                body(shape.clone().with_material(ice)).with_linear_velocity(velocity),
            )?;
            let (_, highest) = extent(engine.record(3.0, |engine| engine.position(slider).y)?);
            let case = format!("{:?} on ground {index}", shape.geometry);
            ensure!(highest < 0.505, "{case} hopped to {highest}");
            ensure!(
                engine.position(slider).distance(Vec3::new(13.8, 0.5, 3.4)) < 0.1,
                "{case} got to {}",
                engine.position(slider)
            );
        }
    }
    Ok(())
}

fn a_fast_rolling_ball_stays_on_the_ground(subject: &Subject) -> Check {
    for (radius, speed) in [(0.5, 10.0), (0.1, 15.0), (0.5, 30.0)] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ColliderShape::plane()))?;
        let rolling = body(ColliderShape::sphere(radius)).with_linear_velocity(Vec3::X * speed);
        let ball =
            engine.put(Vec3::Y * radius, rolling.with_angular_velocity(Vec3::NEG_Z * speed / radius))?;
        let (low, high) = extent(engine.record(3.0, |engine| engine.position(ball).y - radius)?);
        // The solver loses sight of a contact that turns far within a step, and finds it again in the next.
        ensure!(low > -0.025 && high < 0.005, "at {speed} m/s it rode between {low} and {high}");
        ensure_near!(engine.velocity(ball).x, speed, 0.05 * speed);
    }
    Ok(())
}

fn a_finely_faceted_hull_rolls_on_its_side_without_sinking(subject: &Subject) -> Check {
    for ground in grounds(20.0) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
        let lying = prism(300, 0.5).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
        let barrel = engine.put(
            Vec3::Y * 0.5,
            body(lying).with_linear_velocity(Vec3::X).with_angular_velocity(Vec3::Z * -2.0),
        )?;
        let (low, high) = extent(engine.record(3.0, |engine| engine.position(barrel).y)?);
        ensure!(
            low > 0.48 && high < 0.51,
            "on a {} it rode between {low} and {high}",
            ground.geometry.kind()
        );
    }
    Ok(())
}
