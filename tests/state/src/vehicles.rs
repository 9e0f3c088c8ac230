//! Gears, spinning wheels, tracks and lean go wherever the state goes.

use physics_core::{
    Aerodynamics, Balance, Differential, DriveTrain, Gear, Gearbox, Tracks, TyreCurves, Vehicle, WheelShape,
};

use crate::support::*;

/// A manual car, an automatic one, a tank with cargo and a motorbike before a kerb. No field that can be stored has its default.
fn paddock() -> TestResult<(Engine, [Entity; 4])> {
    let mut engine = rapier();
    let kerb = ColliderShape::cuboid(Vec3::new(90.0, 0.2, 1.0)).with_position(Vec3::NEG_Z * 6.0);
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes([ColliderShape::plane(), kerb]))?;
    let gearbox = Gearbox::manual([3.0, 2.0], 4.0).with_reverse_ratio(2.5).with_shift_points(0.3, 0.8);
    let train = DriveTrain::car()
        .with_gearbox(gearbox.with_shift_time(0.4))
        .with_differential(Differential::limited_slip([2], [3], 2.5).with_preload(40.0))
        .with_differential(Differential::locked([0, 1], [2, 3]));
    let air =
        Aerodynamics::new(0.7).with_downforce(1.0).with_center_of_pressure(Vec3::Z).with_air_density(1.1);
    let mut manual =
        Vehicle::car().with_drive_train(train).with_tyres(TyreCurves::road()).with_aerodynamics(air);
    manual.wheels[0] = manual.wheels[0].with_inertia(1.5).with_width(0.3);
    let tracks = Tracks::new(0..5, 5..10).with_steering_speed(3.0).with_steering_strength(7.0);
    let entrants = [
        (Vehicle::car_chassis(), manual),
        (
            Vehicle::car_chassis(),
            Vehicle::car().with_drive_train(DriveTrain::car()).with_wheel_shape(WheelShape::Sphere),
        ),
        (Vehicle::tank_chassis(), Vehicle::tank().with_tracks(tracks)),
        (
            Vehicle::motorbike_chassis(),
            Vehicle::motorbike().with_balance(Balance::default().with_max_lean(0.6).with_frequency(2.5)),
        ),
    ];
    let mut entities = Vec::new();
    for ((chassis, vehicle), x) in entrants.into_iter().zip([-30.0, -10.0, 10.0, 30.0]) {
        let chassis = chassis.with_linear_velocity(Vec3::NEG_Z * 14.0);
        entities.push(engine.spawn_vehicle(Transform::from_xyz(x, 0.65, 0.0), chassis, vehicle)?);
    }
    let cargo = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.5))).with_mass(300.0);
    engine.spawn(Transform::from_xyz(10.0, 1.65, -1.6), cargo.with_linear_velocity(Vec3::NEG_Z * 14.0))?;
    Ok((engine, entities.try_into().unwrap()))
}

/// Drives by the step count, and returns the hash after each step.
fn drive(engine: &mut Engine, vehicles: [Entity; 4], count: usize) -> TestResult<Vec<u64>> {
    let mut hashes = Vec::new();
    for _ in 0..count {
        let step = engine.step_count();
        for entity in vehicles {
            let mut vehicle = engine.vehicle_mut(entity)?;
            vehicle.set_throttle(if step < 70 { 1.0 } else { 0.0 })?;
            vehicle.set_brake(if step < 70 { 0.0 } else { 1.0 })?;
            vehicle.set_steering(if step < 40 { 0.3 } else { -0.6 })?;
        }
        engine.vehicle_mut(vehicles[0])?.set_gear(Gear::Forward(if step < 20 { 1 } else { 2 }))?;
        engine.vehicle_mut(vehicles[0])?.set_clutch(if step < 50 { 0.2 } else { 0.0 })?;
        steps(engine, 1)?;
        hashes.push(engine.state_hash());
    }
    Ok(hashes)
}

#[test]
fn a_rollback_repeats_the_run_from_any_step() -> TestResult {
    for start in [0, 25, 75] {
        let (mut engine, vehicles) = paddock()?;
        drive(&mut engine, vehicles, start)?;
        assert_eq!(engine.vehicle(vehicles[0])?.is_shifting(), start == 25);
        let snapshot = engine.snapshot();
        let first = drive(&mut engine, vehicles, 30)?;
        engine.restore(&snapshot)?;
        assert_eq!(drive(&mut engine, vehicles, 30)?, first);
        assert_eq!(drive(&mut restored(rapier(), &through_bytes(&snapshot)?)?, vehicles, 30)?, first);
    }
    Ok(())
}

#[test]
fn a_scene_file_keeps_every_part_and_plays_on() -> TestResult {
    let (mut engine, vehicles) = paddock()?;
    drive(&mut engine, vehicles, 25)?;
    let mut copy = restored(rapier(), &through_json(&engine.snapshot())?)?;
    assert_eq!(copy.state_hash(), engine.state_hash());
    for entity in vehicles {
        let (read, kept) = (copy.vehicle(entity)?, engine.vehicle(entity)?);
        assert_eq!(
            (read.definition(), read.input(), read.wheels()),
            (kept.definition(), kept.input(), kept.wheels())
        );
        assert_eq!((read.gear(), read.engine_rpm()), (kept.gear(), kept.engine_rpm()));
    }
    // Neither a new backend nor a new origin changes the course.
    let shift = Vec3::new(64.0, 0.0, -32.0);
    copy.switch_backend(RapierPhysics::new())?;
    copy.shift_origin(shift)?;
    drive(&mut engine, vehicles, 30)?;
    drive(&mut copy, vehicles, 30)?;
    for entity in vehicles {
        let gap = copy.world_transform(entity)?.position + shift - engine.world_transform(entity)?.position;
        assert!(gap.length() < 0.01, "{gap}");
    }
    Ok(())
}

#[test]
fn a_file_with_a_gear_or_a_curve_that_cannot_be_is_refused_by_name() -> TestResult {
    let text = paddock()?.0.snapshot().to_json();
    for (field, value, expected) in [
        ("/gear", serde_json::json!({"forward": 3}), "gear is 3"),
        ("/gear", serde_json::json!({"forward": 0}), "gear is 0"),
        ("/drive_train/gearbox/ratios", serde_json::json!([]), "ratios is empty"),
        ("/drive_train/torque_curve/points", serde_json::json!([[2, 9], [1, 9]]), "sorted"),
        ("/tyres", serde_json::json!([]), "wheel tyre is 0"),
    ] {
        let mut scene: serde_json::Value = serde_json::from_str(&text).unwrap();
        let car = &mut scene["subsystems"]["vehicles"]["list"][0];
        car["gear"] = "neutral".into();
        *car.pointer_mut(field).unwrap() = value;
        let error = Snapshot::from_json(scene.to_string()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    Ok(())
}
