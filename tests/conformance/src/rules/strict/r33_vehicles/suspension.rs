//! Springs, dampers, anti-roll bars and wheel poses.

use physics_core::{AntiRollBar, Spring};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 33:
        the_ride_height_follows_from_the_spring_rate_at_any_stiffness_and_step,
        it_bounces_at_its_frequency,
        a_hard_landing_ends_at_the_bump_stop,
        anti_roll_bars_add_their_stiffness_against_leaning,
        any_number_of_wheels_bears_any_mass_and_drives,
        wheels_are_drawn_on_the_ground_rolling_and_steered,
    );
}

fn the_ride_height_follows_from_the_spring_rate_at_any_stiffness_and_step(subject: &Subject) -> Check {
    for (rate, step) in [(15_000.0, 1.0 / 60.0), (40_000.0, 1.0 / 240.0), (5e6, 1.0 / 60.0), (40_000.0, 0.05)]
    {
        let (mut engine, car) =
            on_road(subject, car_with(|wheel| wheel.with_suspension(Spring::new(rate, 3000.0))), 0.0)?;
        engine.set_step_length(step)?;
        engine.collider_mut(car)?.set_mass(1000.0)?;
        engine.run(3.0)?;
        ensure_near!(pose(&engine, car).position.y, 0.63 - 250.0 * G / rate, 0.001);
        for wheel in engine.vehicle(car)?.wheels() {
            ensure_near!(wheel.force.y, 250.0 * G, 25.0);
        }
    }
    Ok(())
}

fn it_bounces_at_its_frequency(subject: &Subject) -> Check {
    let (mut engine, car) =
        on_road(subject, car_with(|wheel| wheel.with_suspension(Spring::from_frequency(1.5, 0.0))), 0.0)?;
    engine.collider_mut(car)?.set_linear_velocity(Vec3::NEG_Y * 0.8)?;
    let mut rises = Vec::new();
    for step in 0..150 {
        let before = engine.collider(car)?.linear_velocity().y;
        engine.step()?;
        rises.extend((before < 0.0 && engine.collider(car)?.linear_velocity().y >= 0.0).then_some(step));
    }
    ensure_near!((rises[3] - rises[0]) as f32 / 180.0, 1.0 / 1.5, 0.015);
    Ok(())
}

fn a_hard_landing_ends_at_the_bump_stop(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 0.0)?;
    engine.set_position(car, Vec3::Y * 5.0)?;
    for _ in 0..240 {
        engine.step()?;
        ensure!(engine.collider(car)?.contacts().is_empty() && pose(&engine, car).position.y > 0.33 - 0.07);
    }
    ensure_near!(pose(&engine, car).position.y, RIDE_HEIGHT, 0.002);
    Ok(())
}

fn anti_roll_bars_add_their_stiffness_against_leaning(subject: &Subject) -> Check {
    for ratio in [0.0, 0.5, 4.0] {
        let mut vehicle = car_with(|wheel| wheel.with_suspension(Spring::new(30_000.0, 3000.0)));
        vehicle.anti_roll_bars = vec![AntiRollBar::new(0, 1, ratio), AntiRollBar::new(2, 3, ratio)];
        let (mut engine, car) = on_road(subject, vehicle, 0.0)?;
        engine.collider_mut(car)?.set_constant_torque(Vec3::Z * 1500.0)?;
        engine.run(4.0)?;
        // Four springs 0.8 m from the middle, less the toppling of a weight 0.48 m above the ground.
        let stiffness = 4.0 * 30_000.0 * (1.0 + 2.0 * ratio) * 0.64 - 1200.0 * G * 0.48;
        ensure_near!(pose(&engine, car).rotation.to_scaled_axis().z * stiffness / 1500.0, 1.0, 0.03);
    }
    Ok(())
}

fn any_number_of_wheels_bears_any_mass_and_drives(subject: &Subject) -> Check {
    let corner = |x, z| Wheel::new(Vec3::new(x, 0.0, z), 0.33);
    let tricycle = vec![corner(0.0, -1.6), corner(-0.8, 0.8), corner(0.8, 0.8)];
    let lorry =
        [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().flat_map(|z| [corner(-0.8, z), corner(0.8, z)]).collect();
    for (wheels, mass) in [(tricycle, 5.0), (lorry, 40_000.0)] {
        let (mut engine, car) = on_road(subject, Vehicle::new(wheels), 0.0)?;
        engine.collider_mut(car)?.set_mass(mass)?;
        engine.run(1.0)?;
        ensure_near!(pose(&engine, car).position.y, RIDE_HEIGHT, 0.002);
        engine.vehicle_mut(car)?.set_throttle(0.5)?;
        engine.run(1.0)?;
        ensure_near!(engine.vehicle(car)?.speed(), 2.5 - 0.015 * G, 0.05);
    }
    Ok(())
}

fn wheels_are_drawn_on_the_ground_rolling_and_steered(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car().with_rolling_resistance(0.0), 0.33)?;
    engine.run(1.0)?;
    // It has rolled one radius, so the top of each wheel has gone one radian forwards.
    for wheel in engine.vehicle(car)?.wheel_poses() {
        ensure_near!(wheel.position.y, 0.33, 0.001);
        ensure_near!(wheel.rotation * Vec3::Y, Vec3::new(0.0, 1_f32.cos(), -1_f32.sin()), 0.005);
    }
    engine.update(1.5 / 60.0)?;
    let drawn = engine.vehicle(car)?.interpolated_wheel_poses().next().unwrap().position;
    ensure_near!(drawn.z, engine.interpolated_transform(car)?.position.z - 1.35, 1e-3);

    engine.vehicle_mut(car)?.set_steering(1.0)?;
    engine.run(0.5)?;
    let (chassis, radius) = (pose(&engine, car), 2.7 / 0.55_f32.tan());
    for (wheel, offset) in engine.vehicle(car)?.wheel_poses().zip([0.8, -0.8]) {
        let axle = wheel.relative_to(chassis).rotation * Vec3::X;
        ensure_near!(axle.z / axle.x, 2.7 / (radius + offset), 1e-3);
    }
    Ok(())
}
