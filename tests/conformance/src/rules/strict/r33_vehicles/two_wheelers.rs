//! Rule 66: balance and lean.

use physics_core::{Curve, DriveTrain, Gearbox, TyreCurves, WheelShape};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 66:
        it_stands_upright_and_sleeps_even_across_a_slope_and_falls_without_its_rider,
        it_leans_by_the_angle_that_balances_its_turn,
        it_stays_up_through_a_slalom_at_any_speed,
        it_recovers_from_a_shove_and_stays_down_once_it_has_fallen,
    );
}

fn ride(subject: &Subject, vehicle: Vehicle, speed: f32, roll: f32) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    road(&mut engine, Material::default())?;
    let chassis = Vehicle::motorbike_chassis().with_linear_velocity(Vec3::NEG_Z * speed);
    let start = Transform::from_xyz(0.0, 0.5, 0.0).with_rotation(Quat::from_rotation_z(roll));
    let bike = engine.spawn_vehicle(start, chassis, vehicle)?;
    Ok((engine, bike))
}

fn it_stands_upright_and_sleeps_even_across_a_slope_and_falls_without_its_rider(subject: &Subject) -> Check {
    for slope in [0.0, 0.25] {
        let (mut engine, bike) = ride(subject, Vehicle::motorbike(), 0.0, -0.2)?;
        let up = Quat::from_rotation_z(slope) * Vec3::Y;
        engine.physics_mut().set_gravity(-G * up)?;
        engine.run(3.0)?;
        ensure!(engine.is_asleep(bike));
        ensure_near!(engine.rotation(bike) * Vec3::Y, up, 0.01);

        let mut riderless = Vehicle::motorbike();
        riderless.balance = None;
        engine.vehicle_mut(bike)?.set_definition(riderless)?;
        engine.edit(bike).set_angular_velocity(Vec3::Z * 0.5)?;
        engine.run(3.0)?;
        ensure!((engine.rotation(bike) * Vec3::Y).y < 0.4);
    }
    Ok(())
}

fn it_leans_by_the_angle_that_balances_its_turn(subject: &Subject) -> Check {
    for shape in [WheelShape::Cylinder, WheelShape::Sphere, WheelShape::Ray] {
        for (speed, steering) in [(3.0, 1.0_f32), (10.0, -1.0), (20.0, 0.5), (30.0, 1.0)] {
            let vehicle = Vehicle::motorbike().with_wheel_shape(shape).with_top_speeds(1e3, 1e3);
            let (mut engine, bike) = ride(subject, vehicle, speed, 0.0)?;
            engine.vehicle_mut(bike)?.set_steering(steering)?;
            (0..240).try_for_each(|_| hold_speed(&mut engine, bike, speed))?;
            let (lean, speed) = (engine.vehicle(bike)?.lean(), engine.vehicle(bike)?.speed());
            let balanced = (-engine.spin(bike).y * speed / G).atan();
            near(format_args!("the lean of a {shape:?} at {speed} m/s"), lean, balanced, 0.04)?;
            if speed > 9.0 {
                ensure_near!(lean, (steering * 0.7_f32.tan()).atan(), 0.03);
            }
        }
    }
    Ok(())
}

fn it_stays_up_through_a_slalom_at_any_speed(subject: &Subject) -> Check {
    let torque = Curve::new([(1500.0, 35.0), (7000.0, 60.0), (10_000.0, 45.0)]);
    let train = DriveTrain::new(torque, Gearbox::automatic([2.6, 1.8, 1.4, 1.1], 4.0)).with_inertia(0.02);
    let geared = Vehicle::motorbike().with_drive_train(train).with_tyres(TyreCurves::road());
    for vehicle in [Vehicle::motorbike(), geared] {
        for (speed, throttle, brake) in
            [(0.0, 1.0, 0.0), (15.0, 0.3, 0.0), (40.0, 1.0, 0.0), (40.0, 0.0, 0.5), (40.0, 0.0, 1.0)]
        {
            let (mut engine, bike) = ride(subject, vehicle.clone(), speed, 0.0)?;
            engine.vehicle_mut(bike)?.set_throttle(throttle)?;
            engine.vehicle_mut(bike)?.set_brake(brake)?;
            for step in 0..360 {
                engine.vehicle_mut(bike)?.set_steering(if step / 90 % 2 == 0 { 1.0 } else { -1.0 })?;
                engine.step()?;
                let (lean, velocity) = (engine.vehicle(bike)?.lean(), engine.velocity(bike));
                let drift = velocity.angle_between(engine.rotation(bike) * Vec3::NEG_Z);
                ensure!(
                    lean.abs() < 0.8 && (velocity.length() < 5.0 || drift < 0.4),
                    "a lean of {lean} and a drift of {drift} from {speed} m/s, throttle {throttle}, at step {step}"
                );
            }
        }
    }
    Ok(())
}

fn it_recovers_from_a_shove_and_stays_down_once_it_has_fallen(subject: &Subject) -> Check {
    let (mut engine, bike) = ride(subject, Vehicle::motorbike(), 10.0, 0.0)?;
    let shoulder = engine.position(bike) + Vec3::Y * 0.8;
    engine.edit(bike).apply_impulse_at_point(Vec3::X * 200.0, shoulder)?;
    let (_, most) = extent(engine.record(2.0, |engine| engine.vehicle(bike).unwrap().lean())?);
    ensure!(most > 0.03);
    ensure_near!(engine.vehicle(bike)?.lean(), 0.0, 0.005);

    let (mut engine, bike) = ride(subject, Vehicle::motorbike(), 0.0, 1.5)?;
    engine.run(3.0)?;
    ensure!(engine.vehicle(bike)?.lean() < -1.3 && engine.is_asleep(bike));
    Ok(())
}
