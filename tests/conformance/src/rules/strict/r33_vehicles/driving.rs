//! Throttle, brakes and steering.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 33:
        it_accelerates_in_a_straight_line_towards_its_top_speed,
        the_stopping_distance_follows_from_the_grounds_friction,
        a_gentle_brake_gives_its_share_of_the_braking,
        on_ice_the_wheels_spin_and_dynamic_friction_sets_the_acceleration,
        a_slow_turn_has_the_radius_of_its_wheelbase_and_steering_angle,
        the_default_car_neither_rolls_over_nor_spins_in_a_hard_slalom,
        the_handbrake_locks_the_rear_wheels_and_swings_the_tail_out,
        it_has_a_top_speed_each_way,
        the_wheels_turn_at_the_steering_rate,
        a_wheel_without_a_brake_rolls_on_while_the_others_lock,
    );
}

fn it_accelerates_in_a_straight_line_towards_its_top_speed(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car().with_rolling_resistance(0.0), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    for seconds in [5.0_f32, 10.0, 15.0] {
        engine.run(5.0)?;
        // The solution of v' = a (1 - v² / top²).
        ensure_near!(engine.vehicle(car)?.speed(), 45.0 * (5.0 * seconds / 45.0).tanh(), 0.3);
    }
    ensure_near!(pose(&engine, car).position.x, 0.0, 0.05);
    Ok(())
}

fn the_stopping_distance_follows_from_the_grounds_friction(subject: &Subject) -> Check {
    for (friction, has_anti_lock) in [(0.6, true), (0.6, false), (0.15, true)] {
        let mut engine = subject.engine()?;
        road(&mut engine, Material::new(friction, 0.0))?;
        let car =
            spawn(&mut engine, car_with(|wheel| wheel.with_grip(1.0)).with_anti_lock(has_anti_lock), 20.0)?;
        engine.vehicle_mut(car)?.set_brake(1.0)?;
        engine.run(1.0)?;
        let wheel = engine.vehicle(car)?.wheels()[0];
        ensure!(wheel.is_sliding && (wheel.roll_speed > 0.0) == has_anti_lock);
        engine.run(15.0)?;
        ensure_near!(-pose(&engine, car).position.z / (400.0 / (2.0 * friction * G)), 1.0, 0.02);
        ensure!(engine.collider(car)?.is_sleeping());
    }
    Ok(())
}

fn a_gentle_brake_gives_its_share_of_the_braking(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 20.0)?;
    engine.vehicle_mut(car)?.set_brake(0.2)?;
    engine.run(2.0)?;
    ensure_near!(engine.vehicle(car)?.speed(), 20.0 - 2.0 * (3.0 + 0.015 * G), 0.05);
    Ok(())
}

fn on_ice_the_wheels_spin_and_dynamic_friction_sets_the_acceleration(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    road(&mut engine, Material::new(0.05, 0.0).with_static_friction(0.2))?;
    let car = spawn(&mut engine, car_with(|wheel| wheel.with_grip(1.0)), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    engine.run(2.0)?;
    ensure_near!(engine.vehicle(car)?.speed(), 2.0 * 0.05 * G, 0.04);
    ensure!(engine.vehicle(car)?.wheels().iter().all(|wheel| wheel.is_sliding && wheel.slip_speed > 10.0));
    Ok(())
}

fn a_slow_turn_has_the_radius_of_its_wheelbase_and_steering_angle(subject: &Subject) -> Check {
    for (steering, speed) in [(1.0_f32, 2.0), (-0.4, 2.0), (1.0, -2.0)] {
        let (mut engine, car) = on_road(subject, Vehicle::car().with_rolling_resistance(0.0), speed)?;
        engine.vehicle_mut(car)?.set_steering(steering)?;
        engine.run(2.0)?;
        let (chassis, body) = (pose(&engine, car), engine.collider(car)?);
        let rear = body.velocity_at_point(chassis.transform_point(Vec3::Z * 1.35));
        let radius = rear.dot(chassis.rotation * Vec3::NEG_Z) / -body.angular_velocity().y;
        ensure_near!(radius * (0.55 * steering).tan() / 2.7, 1.0, 0.02);
    }
    Ok(())
}

fn the_default_car_neither_rolls_over_nor_spins_in_a_hard_slalom(subject: &Subject) -> Check {
    for (speed, throttle, brake) in [(15.0, 1.0, 0.0), (40.0, 0.0, 0.0), (40.0, 1.0, 0.0), (40.0, 0.0, 0.4)] {
        let (mut engine, car) = on_road(subject, Vehicle::car(), speed)?;
        engine.vehicle_mut(car)?.set_throttle(throttle)?;
        engine.vehicle_mut(car)?.set_brake(brake)?;
        for step in 0..300 {
            engine.vehicle_mut(car)?.set_steering(if step / 75 % 2 == 0 { 1.0 } else { -1.0 })?;
            let before = engine.collider(car)?.linear_velocity();
            engine.step()?;
            let (rotation, velocity) = (pose(&engine, car).rotation, engine.collider(car)?.linear_velocity());
            let context = format!("at {speed} m/s, throttle {throttle}, brake {brake}, step {step}");
            ensure!((rotation * Vec3::Y).y > 0.98, "it leans {context}");
            ensure!(
                velocity.length() < 3.0 || velocity.angle_between(rotation * Vec3::NEG_Z) < 0.6,
                "it spins {context}"
            );
            ensure!((velocity - before).with_y(0.0).length() * 60.0 < 1.2 * G, "it grips too well {context}");
        }
    }
    Ok(())
}

fn the_handbrake_locks_the_rear_wheels_and_swings_the_tail_out(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 20.0)?;
    engine.vehicle_mut(car)?.set_steering(0.5)?;
    engine.vehicle_mut(car)?.set_handbrake(true)?;
    engine.run(1.0)?;
    let locked: Vec<_> = engine.vehicle(car)?.wheels().iter().map(|wheel| wheel.roll_speed == 0.0).collect();
    ensure_eq!(locked, [false, false, true, true]);
    let heading = pose(&engine, car).rotation * Vec3::NEG_Z;
    ensure!(engine.collider(car)?.linear_velocity().angle_between(heading) > 0.6);
    Ok(())
}

fn it_has_a_top_speed_each_way(subject: &Subject) -> Check {
    for (throttle, expected) in [(1.0, 6.0), (-1.0, -2.0)] {
        let (mut engine, car) =
            on_road(subject, Vehicle::car().with_rolling_resistance(0.0).with_top_speeds(6.0, 2.0), 0.0)?;
        engine.vehicle_mut(car)?.set_throttle(throttle)?;
        engine.run(6.0)?;
        ensure_near!(engine.vehicle(car)?.speed(), expected, 0.02);
    }
    Ok(())
}

fn the_wheels_turn_at_the_steering_rate(subject: &Subject) -> Check {
    let angle_after = |rate: f32, steering: f32| -> Check<f32> {
        let (mut engine, car) = on_road(subject, Vehicle::car().with_steering_rate(rate), 2.0)?;
        engine.vehicle_mut(car)?.set_steering(steering)?;
        engine.run(0.5)?;
        Ok(engine.vehicle(car)?.wheels().iter().map(|wheel| wheel.steering_angle.abs()).fold(0.0, f32::max))
    };
    // Half a second at 0.4 locks a second is a fifth of the way.
    ensure_near!(angle_after(0.4, 1.0)?, angle_after(100.0, 0.2)?, 1e-4);
    ensure!(angle_after(100.0, 0.2)? > 0.1);
    Ok(())
}

fn a_wheel_without_a_brake_rolls_on_while_the_others_lock(subject: &Subject) -> Check {
    let front_braked = car_with(|wheel| wheel.with_brake(if wheel.position.z < 0.0 { 1.0 } else { 0.0 }));
    let (mut engine, car) = on_road(subject, front_braked.clone().with_anti_lock(false), 20.0)?;
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    engine.run(0.5)?;
    let vehicle = engine.vehicle(car)?;
    for (wheel, state) in front_braked.wheels.iter().zip(vehicle.wheels()) {
        ensure_near!(state.roll_speed * wheel.radius, (1.0 - wheel.brake) * vehicle.speed(), 0.3);
    }
    Ok(())
}
