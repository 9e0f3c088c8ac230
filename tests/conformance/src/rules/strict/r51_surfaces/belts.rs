//! Rule 52: bodies on moving surfaces.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 52:
        friction_brings_a_box_to_the_speed_of_a_belt,
        a_ball_on_a_belt_ends_with_two_sevenths_of_its_speed,
        a_box_that_rides_along_has_static_friction,
        a_turning_surface_takes_a_stack_round_and_turns_it,
        rollers_pass_a_plank_on,
        it_wakes_what_lies_on_it_however_slow_it_is,
        treads_drive_their_own_body,
        it_adds_to_the_motion_of_its_collider_and_is_mirrored_with_it,
        a_velocity_that_is_not_finite_is_refused,
    );
}

fn belt(velocity: Vec3) -> ColliderShape {
    slab(60.0, 0.5).with_surface_velocity(velocity, Vec3::ZERO)
}

fn friction_brings_a_box_to_the_speed_of_a_belt(subject: &Subject) -> Check {
    let velocity = Vec3::new(2.4, 0.0, -1.8);
    for (deck, drop) in decks().into_iter().flat_map(|deck| [(deck.clone(), 0.0), (deck, 0.5)]) {
        // Across tiles, rule 38 bounds the direction.
        let (mut engine, aside) = (subject.engine()?, if deck.len() > 1 { 0.2 } else { 0.02 });
        let shapes = deck.into_iter().map(|it| it.with_surface_velocity(velocity, Vec3::ZERO));
        engine.put(Vec3::ZERO, Collider::new_static().with_shapes(shapes))?;
        let parcel =
            engine.put(Vec3::Y * (0.15 + drop), body(ColliderShape::cuboid(Vec3::new(1.0, 0.3, 1.0))))?;
        // Friction has had its share of all that gravity gave, whenever the box landed.
        engine.run(0.4)?;
        ensure_near!(engine.velocity(parcel).length(), 0.6 * G * 0.4, 0.02);
        ensure_near!(engine.velocity(parcel), velocity / 3.0 * (0.6 * G * 0.4), aside);
        engine.run(1.0)?;
        ensure_near!(engine.velocity(parcel), velocity, 0.01);
        ensure_near!(engine.spin(parcel), Vec3::ZERO, 0.01);
    }
    Ok(())
}

fn a_ball_on_a_belt_ends_with_two_sevenths_of_its_speed(subject: &Subject) -> Check {
    for radius in [0.05, 0.5] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(belt(Vec3::X * 3.5)))?;
        let ball = engine.put(Vec3::Y * radius, body(ColliderShape::sphere(radius)))?;
        engine.run(1.5)?;
        ensure_near!(engine.velocity(ball), Vec3::X, 0.03);
        ensure_near!(engine.spin(ball) * radius, Vec3::Z * 2.5, 0.05);
    }
    Ok(())
}

fn a_box_that_rides_along_has_static_friction(subject: &Subject) -> Check {
    let (slope, material) = (Quat::from_rotation_z(0.4), Material::new(0.2, 0.0).with_static_friction(0.8));
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY.with_rotation(slope), fixed(belt(Vec3::X).with_material(material)))?;
    let [riding, standing] = [1.0, 0.0].try_each(|speed| {
        let place = Transform::from_position(slope * Vec3::new(0.0, 0.5, 3.0 * speed)).with_rotation(slope);
        engine
            .spawn(place, body(cube().with_material(material)).with_linear_velocity(slope * Vec3::X * speed))
    })?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(riding), slope * Vec3::X, 0.01);
    ensure_near!(
        engine.velocity(standing),
        slope * Vec3::X * G * (0.2 * 0.4_f32.cos() - 0.4_f32.sin()),
        0.03
    );
    Ok(())
}

fn a_turning_surface_takes_a_stack_round_and_turns_it(subject: &Subject) -> Check {
    let [disc, .., mesh, _] = decks().map(|mut deck| deck.remove(0));
    for (ground, rate, radius) in
        [(&disc, 1.0, 0.0), (&disc, 1.0, 2.0), (&disc, -0.2, 3.0), (&mesh, 0.8, 1.5), (&mesh, 3.0, 0.0)]
    {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground.clone().with_surface_velocity(Vec3::ZERO, Vec3::Y * rate)))?;
        let flat = ColliderShape::cuboid(Vec3::new(1.0, 0.2, 1.0));
        let stack = [0.1, 0.3].try_each(|y| engine.put(Vec3::new(radius, y, 0.0), body(flat.clone())))?;
        engine.run(1.5)?;
        let before = stack.map(|it| (engine.position(it), engine.rotation(it)));
        engine.run(2.0)?;
        let turn = Quat::from_rotation_y(2.0 * rate);
        for (body, (position, rotation)) in stack.into_iter().zip(before) {
            ensure_near!(engine.position(body), turn * position, 0.05);
            ensure_near!(engine.rotation(body) * Vec3::X, turn * rotation * Vec3::X, 0.05);
        }
    }
    Ok(())
}

fn rollers_pass_a_plank_on(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let roller =
        ColliderShape::cylinder(0.1, 2.0).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    for index in -4..16_i8 {
        let roller = roller.clone().with_surface_velocity(Vec3::ZERO, Vec3::Y * -10.0);
        engine.put(Vec3::new(0.3 * f32::from(index), -0.1, 0.0), fixed(roller))?;
    }
    let plank = engine.put(Vec3::Y * 0.05, body(ColliderShape::cuboid(Vec3::new(2.0, 0.1, 1.0))))?;
    engine.run(3.0)?;
    ensure_near!(engine.position(plank), Vec3::new(3.0 - 0.5 / (0.6 * G), 0.05, 0.0), 0.06);
    Ok(())
}

fn it_wakes_what_lies_on_it_however_slow_it_is(subject: &Subject) -> Check {
    for kind in [ColliderKind::Static, ColliderKind::Kinematic] {
        let mut engine = subject.engine()?;
        let ground = engine.put(Vec3::ZERO, Collider::new(kind).with_shape(slab(20.0, 0.5)))?;
        let stack = [0.5, 1.5].try_each(|y| engine.put(Vec3::Y * y, body(cube())))?;
        let shape = first_shape(&engine, ground)?;
        engine.run(1.5)?;
        ensure!(engine.is_asleep(stack[1]));
        let start = engine.position(stack[1]).x;
        engine.shape_mut(shape)?.set_surface_velocity(Vec3::X * 0.02, Vec3::ZERO)?;
        let late = engine.put(Vec3::new(0.0, 0.5, 3.0), body(cube()).with_sleeping(true))?;
        engine.run(3.0)?;
        ensure_near!(engine.position(stack[1]).x - start, 0.06, 0.005);
        ensure_near!(engine.position(late).x, 0.06, 0.005);
        for _ in 0..90 {
            engine.shape_mut(shape)?.set_surface_velocity(Vec3::ZERO, Vec3::ZERO)?;
            engine.step()?;
        }
        ensure!(engine.is_asleep(stack[1]) && engine.is_asleep(late));
    }
    Ok(())
}

fn treads_drive_their_own_body(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let treads =
        ColliderShape::cuboid(Vec3::new(2.0, 0.4, 1.0)).with_surface_velocity(Vec3::X * -1.5, Vec3::ZERO);
    let tank = engine.put(Vec3::Y * 0.2, body(treads))?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(tank), Vec3::X * 1.5, 0.01);
    Ok(())
}

fn it_adds_to_the_motion_of_its_collider_and_is_mirrored_with_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let moving = Collider::new_kinematic().with_shape(belt(Vec3::X * 2.0)).with_linear_velocity(Vec3::Z);
    let ground = engine.put(Vec3::ZERO, moving)?;
    let parcel = engine.put(Vec3::Y * 0.5, body(cube()))?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(parcel), Vec3::new(2.0, 0.0, 1.0), 0.01);
    engine.set_scale(ground, Vec3::new(-3.0, 1.0, 1.0))?;
    engine.run(1.5)?;
    ensure_near!(engine.velocity(parcel), Vec3::new(-2.0, 0.0, 1.0), 0.01);
    engine.set_enabled(ground, false)?;
    engine.set_enabled(ground, true)?;
    engine.run(0.5)?;
    ensure_near!(engine.velocity(parcel), Vec3::new(-2.0, 0.0, 1.0), 0.01);
    Ok(())
}

fn a_velocity_that_is_not_finite_is_refused(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, fixed(belt(Vec3::X)))?;
    let (shape, hash) = (first_shape(&engine, ground)?, engine.state_hash());
    ensure!(refusal(engine.put(Vec3::ZERO, fixed(belt(Vec3::NAN))))?.contains("surface_velocity"));
    let outcome = engine.shape_mut(shape)?.set_surface_velocity(Vec3::ZERO, Vec3::INFINITY);
    ensure!(refusal(outcome)?.contains("surface_angular_velocity"));
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}
