//! Rule 66: tyre curves and the air.

use physics_core::{Aerodynamics, AxisLocks, Curve, DriveTrain, TyreCurves};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 66:
        the_braking_distance_follows_from_the_curves_peak_or_its_tail,
        the_force_across_follows_its_curve,
        the_force_along_follows_its_curve,
        a_locked_tyre_opposes_its_slip,
        the_cornering_limit_is_the_grip_times_weight_and_downforce,
        drag_slows_a_coasting_car_by_the_square_of_its_speed,
        downforce_loads_the_axles_by_where_it_acts,
        a_spinning_wheel_holds_a_slope_without_creeping,
    );
}

/// With a coefficient of 0.6 on default ground.
fn shod() -> Vehicle {
    let car = car_with(|wheel| wheel.with_grip(1.0).with_inertia(WHEEL_INERTIA));
    car.with_rolling_resistance(0.0).with_tyres(TyreCurves::road())
}

/// A car that cannot turn, going at `velocity`.
fn on_rails(subject: &Subject, vehicle: Vehicle, velocity: Vec3) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    road(&mut engine, Material::default())?;
    let chassis = Vehicle::car_chassis().with_locks(AxisLocks::ROTATION).with_linear_velocity(velocity);
    let car = engine.spawn_vehicle(Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0), chassis, vehicle)?;
    Ok((engine, car))
}

fn the_braking_distance_follows_from_the_curves_peak_or_its_tail(subject: &Subject) -> Check {
    for (friction, speed) in [(0.6, 30.0), (0.2, 15.0)] {
        for (has_anti_lock, share, slip) in [(true, 1.0, -0.1), (false, 0.8, -1.0)] {
            let mut engine = subject.engine()?;
            road(&mut engine, Material::new(friction, 0.0))?;
            let vehicle =
                shod().with_anti_lock(has_anti_lock).with_braking(40.0).with_drive_train(DriveTrain::car());
            let car = spawn(&mut engine, vehicle, speed)?;
            engine.vehicle_mut(car)?.set_brake(1.0)?;
            engine.run(1.0)?;
            ensure_near!(engine.vehicle(car)?.wheels()[0].slip_ratio, slip, 0.005);
            engine.run(12.0)?;
            ensure_near!(-engine.position(car).z * 2.0 * share * friction * G / (speed * speed), 1.0, 0.015);
            ensure!(engine.is_asleep(car));
        }
    }
    Ok(())
}

fn the_force_across_follows_its_curve(subject: &Subject) -> Check {
    // Points on the straight pieces of the road tyre's curve.
    for (angle, share) in [(0.025_f32, 0.35), (-0.095, -0.85), (0.14, 1.0), (0.32, 0.925), (1.2, 0.8)] {
        let velocity = Vec3::new(angle.sin(), 0.0, -angle.cos()) * 40.0;
        let (mut engine, car) = on_rails(subject, shod(), velocity)?;
        engine.set_step_length(1e-3)?;
        engine.run(0.003)?;
        for wheel in engine.vehicle(car)?.wheels() {
            ensure_near!(wheel.slip_angle, angle, 1e-3);
            ensure_near!(-wheel.force.x / (0.6 * wheel.force.y), share, 0.01);
        }
    }
    Ok(())
}

fn the_force_along_follows_its_curve(subject: &Subject) -> Check {
    let along = Curve::new([(0.0, 0.0), (0.05, 0.5), (0.25, 1.0), (0.5, 0.6)]);
    let inverse = |share: f32| if share < 0.5 { 0.1 * share } else { 0.05 + 0.4 * (share - 0.5) };
    for throttle in [0.1, 0.3, 0.5, 1.0] {
        let mut vehicle = shod().with_acceleration(10.0).with_top_speeds(1e4, 1e4);
        vehicle.tyres[0].along = along.clone();
        let (mut engine, car) = on_rails(subject, vehicle, Vec3::NEG_Z * 10.0)?;
        engine.vehicle_mut(car)?.set_throttle(throttle)?;
        engine.run(1.0)?;
        let share = acceleration(&mut engine, car, 0.1)? / (0.6 * G);
        let wheel = engine.vehicle(car)?.wheels()[0];
        if throttle < 0.6 {
            ensure_near!(wheel.slip_ratio, inverse(share), 0.002);
            ensure!(!wheel.is_sliding && share > throttle);
        } else {
            ensure_near!(share, 0.6, 0.005);
            ensure!(wheel.is_sliding && wheel.slip_ratio > 0.5);
        }
    }
    Ok(())
}

fn a_locked_tyre_opposes_its_slip(subject: &Subject) -> Check {
    let vehicle =
        car_with(|wheel| wheel.with_grip(1.0).with_handbrake(true)).with_drive_train(DriveTrain::car());
    let velocity = Vec3::new(9.0, 0.0, -12.0);
    let (mut engine, car) = on_rails(subject, vehicle, velocity)?;
    engine.vehicle_mut(car)?.set_handbrake(true)?;
    engine.run(4.0)?;
    ensure_near!(engine.position(car).with_y(0.0), velocity * 15.0 / (2.0 * 0.6 * G), 0.2);
    Ok(())
}

fn the_cornering_limit_is_the_grip_times_weight_and_downforce(subject: &Subject) -> Check {
    for (speed, area, has_curves) in
        [(20.0, 0.0, false), (20.0, 0.0, true), (40.0, 4.0, false), (40.0, 4.0, true)]
    {
        // A little more grip behind makes the front axle set the limit.
        let mut vehicle = car_with(|wheel| wheel.with_grip(if wheel.position.z < 0.0 { 1.0 } else { 1.3 }))
            .with_rolling_resistance(0.0)
            .with_top_speeds(1e3, 1e3)
            .with_aerodynamics(Aerodynamics::new(0.0).with_downforce(area));
        if has_curves {
            vehicle = vehicle.with_tyres(TyreCurves::road());
        }
        let (mut engine, car) = on_road(subject, vehicle, speed)?;
        let mut most = 0.0_f32;
        for step in 0..600 {
            engine.vehicle_mut(car)?.set_steering(step as f32 / 2400.0)?;
            let before = engine.velocity(car);
            hold_speed(&mut engine, car, speed)?;
            most = most.max((engine.velocity(car) - before).with_y(0.0).length() / DT);
        }
        let limit = 0.6 * (G + 0.5 * 1.225 * area * speed * speed / MASS);
        within(
            format_args!("the share of the limit at {speed} m/s, curves {has_curves}"),
            most / limit,
            0.95..1.02,
        )?;
    }
    Ok(())
}

fn drag_slows_a_coasting_car_by_the_square_of_its_speed(subject: &Subject) -> Check {
    for (speed, density) in [(50.0, 1.225), (-20.0, 5.0)] {
        let air = Aerodynamics::new(0.8).with_air_density(density);
        let (mut engine, car) =
            on_road(subject, Vehicle::car().with_rolling_resistance(0.0).with_aerodynamics(air), speed)?;
        engine.run(8.0)?;
        // The solution of v' = -k v |v|.
        let k = 0.5 * density * 0.8 / MASS;
        ensure_near!(engine.vehicle(car)?.speed(), speed / (1.0 + k * speed.abs() * 8.0), 0.02);
    }
    Ok(())
}

fn downforce_loads_the_axles_by_where_it_acts(subject: &Subject) -> Check {
    for (area, z, on_rear) in [(2.0, 0.0, 0.5), (2.0, 0.675, 0.75), (-2.0, -1.35, 0.0)] {
        let air = Aerodynamics::new(0.0).with_downforce(area).with_center_of_pressure(Vec3::Z * z);
        let (mut engine, car) =
            on_road(subject, Vehicle::car().with_rolling_resistance(0.0).with_aerodynamics(air), 40.0)?;
        engine.run(2.0)?;
        let force = 0.5 * 1.225 * area * engine.vehicle(car)?.speed().powi(2);
        for (wheel, share) in [(0, 1.0 - on_rear), (3, on_rear)] {
            ensure_near!(
                engine.vehicle(car)?.wheels()[wheel].force.y,
                0.25 * MASS * G + 0.5 * share * force,
                30.0
            );
        }
    }
    Ok(())
}

fn a_spinning_wheel_holds_a_slope_without_creeping(subject: &Subject) -> Check {
    let car = Vehicle::car().with_drive_train(DriveTrain::car()).with_tyres(TyreCurves::road());
    for (chassis, vehicle) in [(Vehicle::car_chassis(), car), (Vehicle::tank_chassis(), Vehicle::tank())] {
        for heading in [0.0_f32, 40.0, 90.0] {
            let mut engine = subject.engine()?;
            road(&mut engine, Material::default())?;
            let tilt =
                Quat::from_rotation_y(heading.to_radians()) * Quat::from_rotation_x(25_f32.to_radians());
            engine.physics_mut().set_gravity(tilt * Vec3::NEG_Y * G)?;
            let awake = chassis.clone().with_sleep_thresholds(None);
            let car = engine.spawn_vehicle(Transform::from_xyz(0.0, 0.65, 0.0), awake, vehicle.clone())?;
            engine.vehicle_mut(car)?.set_brake(1.0)?;
            engine.run(4.0)?;
            let parked = engine.position(car);
            engine.run(4.0)?;
            near(format_args!("the position at {heading} degrees"), engine.position(car), parked, 0.001)?;
        }
    }
    Ok(())
}
