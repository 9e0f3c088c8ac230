//! Rule 54: rolling resistance. A torque of `c m g r` slows what rolls by `c g / (1 + I / m r²)`.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 54:
        a_round_body_stops_where_its_torque_says_and_sleeps,
        a_ball_stays_on_a_gradient_below_its_resistance_and_rolls_down_a_steeper_one,
        it_stops_a_ball_that_spins_on_the_spot_and_leaves_a_flying_one_alone,
        a_ball_comes_to_rest_on_a_belt,
        a_patch_of_sand_stops_a_ball,
        a_heap_of_balls_sleeps,
        a_resistance_out_of_range_is_refused,
    );
}

fn resisting(resistance: f32) -> Material {
    Material::default().with_rolling_resistance(resistance)
}

fn rolling(shape: ColliderShape, radius: f32, speed: f32) -> Collider {
    body(shape).with_linear_velocity(Vec3::X * speed).with_angular_velocity(Vec3::Z * (-speed / radius))
}

fn a_round_body_stops_where_its_torque_says_and_sleeps(subject: &Subject) -> Check {
    let lying = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    for (index, ground) in grounds(40.0).into_iter().enumerate() {
        // Either material may bring it.
        let [own, of_ground] = if index % 2 == 0 { [0.1, 0.02] } else { [0.0, 0.1] }.map(resisting);
        let (mut engine, mut rollers) = (subject.engine()?, Vec::new());
        engine.put(Vec3::ZERO, fixed(ground.with_material(of_ground)))?;
        for radius in [0.03, 0.15, 0.6] {
            // A capsule is a cylinder and a ball, whose volumes are as 3 to 1 here.
            for (shape, inertia) in [
                (ColliderShape::sphere(radius), 0.4),
                (ColliderShape::cylinder(radius, 2.0 * radius), 0.5),
                (ColliderShape::capsule(radius, 4.0 * radius), 0.475),
            ] {
                let start = Vec3::new(0.0, radius, 4.0 * rollers.len() as f32 - 16.7);
                let roller = rolling(shape.with_rotation(lying).with_material(own), radius, 2.0);
                rollers.push((engine.put(start, roller)?, start, 4.0 * (1.0 + inertia) / (2.0 * 0.1 * G)));
            }
        }
        engine.run(4.5)?;
        for (roller, start, distance) in rollers {
            ensure_near!(engine.position(roller), start + Vec3::X * distance, 0.03 * distance);
            ensure!(engine.is_asleep(roller), "the one from {start} is awake");
        }
    }
    Ok(())
}

fn a_ball_stays_on_a_gradient_below_its_resistance_and_rolls_down_a_steeper_one(subject: &Subject) -> Check {
    for (radius, angle) in [(0.03, 0.17), (0.5, 0.17), (0.03, 0.3), (0.5, 0.3)] {
        let (mut engine, slope) = (subject.engine()?, Quat::from_rotation_z(-angle));
        engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(resisting(0.2)))?;
        let ball = engine.put(slope * Vec3::Y * radius, body(ColliderShape::sphere(radius)))?;
        engine.run(1.0)?;
        let before = engine.velocity(ball);
        engine.run(2.0)?;
        let gain = 2.0 * (5.0 / 7.0) * G * (f32::sin(angle) - 0.2 * f32::cos(angle)).max(0.0);
        ensure_near!(engine.velocity(ball) - before, slope * Vec3::X * gain, 0.04);
        if gain == 0.0 {
            ensure!(engine.is_asleep(ball));
            ensure_near!(engine.position(ball), slope * Vec3::Y * radius, 0.01);
        }
    }
    Ok(())
}

fn it_stops_a_ball_that_spins_on_the_spot_and_leaves_a_flying_one_alone(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let top = body(ball().with_material(resisting(0.1))).with_angular_velocity(Vec3::Y * 8.0);
    let [standing, flying] = [0.5, 50.0].try_each(|y| engine.put(Vec3::Y * y, top.clone()))?;
    engine.run(1.0)?;
    ensure_near!(engine.spin(standing), Vec3::Y * (8.0 - 0.1 * G / (0.4 * 0.5)), 0.15);
    ensure_near!(engine.spin(flying), Vec3::Y * 8.0, 1e-3);
    engine.run(1.5)?;
    ensure!(engine.is_asleep(standing));
    Ok(())
}

fn a_ball_comes_to_rest_on_a_belt(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(slab(60.0, 0.5).with_surface_velocity(Vec3::X * 2.0, Vec3::ZERO)))?;
    let ball = engine.put(Vec3::Y * 0.5, body(ball().with_material(resisting(0.2))))?;
    engine.run(2.0)?;
    ensure_near!(engine.velocity(ball), Vec3::X * 2.0, 0.01);
    ensure_near!(engine.spin(ball), Vec3::ZERO, 0.02);
    Ok(())
}

fn a_patch_of_sand_stops_a_ball(subject: &Subject) -> Check {
    for ground in halved(Material::default(), resisting(0.3)) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground))?;
        let ball = engine.put(Vec3::new(-3.0, 0.1, 0.3), rolling(ColliderShape::sphere(0.1), 0.1, 3.0))?;
        engine.run(3.0)?;
        ensure_near!(engine.position(ball).x, 9.0 * 1.4 / (2.0 * 0.3 * G), 0.12);
    }
    Ok(())
}

fn a_heap_of_balls_sleeps(subject: &Subject) -> Check {
    let (mut engine, mut rng) = (subject.engine()?, fastrand::Rng::with_seed(54));
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let mut balls = Vec::new();
    for index in 0..40_u8 {
        let place =
            Vec3::new(f32::from(index % 2), f32::from(index / 4) + 0.5, f32::from(index / 2 % 2)) * 0.5;
        let jitter = Vec3::new(rng.f32(), 0.0, rng.f32()) * 0.08;
        balls.push(
            engine.put(place + jitter, body(ColliderShape::sphere(0.2).with_material(resisting(0.3))))?,
        );
    }
    engine.run(7.0)?;
    ensure_eq!(balls.iter().filter(|&&ball| !engine.is_asleep(ball)).count(), 0);
    Ok(())
}

fn a_resistance_out_of_range_is_refused(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    for resistance in [-0.1, 1.5, f32::NAN] {
        let outcome = engine.put(Vec3::ZERO, fixed(ball().with_material(resisting(resistance))));
        ensure!(refusal(outcome)?.contains("rolling_resistance"));
    }
    ensure_eq!(engine.entity_count(), 0);
    Ok(())
}
