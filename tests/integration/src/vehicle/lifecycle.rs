//! Bad input, and a vehicle whose entity or collider is edited.

use physics_core::{AntiRollBar, Spring};

use super::*;

#[test]
fn a_bad_definition_is_named_and_builds_nothing() -> TestResult {
    let mut flat = Vehicle::car();
    flat.wheels[2].radius = 0.0;
    let cases = [
        (Vehicle::new([]), "the number of a vehicle's wheels is 0"),
        (flat, "wheel radius is 0.0 on wheel 2"),
        (car_with(|wheel| wheel.with_suspension(Spring::new(f32::NAN, 0.0))), "stiffness is NaN on wheel 0"),
        (Vehicle::car().with_anti_roll_bar(AntiRollBar::new(1, 4, 0.5)), "wheels is [1, 4] on bar 2"),
        (Vehicle::car().with_braking(-1.0), "braking is -1.0"),
    ];
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    let bare = engine.spawn(Transform::IDENTITY, Vehicle::car_chassis())?;
    for (bad, message) in cases {
        let errors = [
            engine.spawn_vehicle(Transform::IDENTITY, Vehicle::car_chassis(), bad.clone()).map(drop),
            engine.add_vehicle(bare, bad.clone()),
            engine.vehicle_mut(car)?.set_definition(bad),
        ];
        errors.into_iter().for_each(|error| assert!(error.unwrap_err().to_string().contains(message)));
    }
    assert!(engine.spawn_vehicle(Transform::IDENTITY, Collider::new_static(), Vehicle::car()).is_err());
    assert_eq!(engine.add_vehicle(car, Vehicle::car()), Err(PhysicsError::HasVehicle(car)));
    assert!(engine.vehicle_mut(car)?.set_throttle(1.5).is_err());
    assert!(engine.vehicle_mut(car)?.set_steering(f32::NAN).is_err());
    assert_eq!((engine.entity_count(), engine.vehicles().collect()), (3, vec![car]));
    assert_eq!(engine.vehicle(car)?.definition(), &Vehicle::car());

    let refused = lite().spawn_vehicle(Transform::IDENTITY, Vehicle::car_chassis(), Vehicle::car());
    assert!(matches!(refused, Err(PhysicsError::Unsupported { .. })));
    Ok(())
}

#[test]
fn it_ends_with_its_entity_or_its_collider_and_drops_without_its_wheels() -> TestResult {
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    let [a, b] = [(); 2].map(|()| spawn(&mut engine, Vehicle::car(), 0.0));
    engine.destroy_entity(a)?;
    engine.remove_collider(b)?;
    run(&mut engine, 1.0);
    assert_eq!(engine.remove_vehicle(car)?, Vehicle::car());
    assert_eq!((engine.vehicles().count(), engine.vehicle(b).err()), (0, Some(PhysicsError::NoVehicle(b))));
    run(&mut engine, 1.0);
    assert_near(pose(&engine, car).position.y, 0.175, 0.005);
    Ok(())
}

#[test]
fn it_rests_while_kinematic_or_disabled_and_drives_again_afterwards() -> TestResult {
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    engine.collider_mut(car)?.set_kind(ColliderKind::Kinematic)?;
    run(&mut engine, 0.5);
    engine.set_enabled(car, false)?;
    engine.collider_mut(car)?.set_kind(ColliderKind::Dynamic)?;
    run(&mut engine, 0.5);
    assert_eq!(pose(&engine, car).position, Vec3::Y * RIDE_HEIGHT);
    engine.set_enabled(car, true)?;
    run(&mut engine, 1.0);
    assert_near(engine.vehicle(car)?.speed(), 5.0 - 0.015 * G, 0.1);
    Ok(())
}

#[test]
fn extreme_definitions_keep_every_number_finite() -> TestResult {
    let mut random = fastrand::Rng::with_seed(5);
    let mut pick = |low: f32, usual: f32, high: f32| [low, usual, high][random.usize(..3)];
    for _ in 0..100 {
        let wheel = Wheel::new(Vec3::ZERO, pick(1e-3, 0.33, 1e3))
            .with_travel(pick(1e-3, 0.6, 1e3))
            .with_suspension(Spring::new(pick(0.0, 1e4, 1e12), pick(0.0, 1e3, 1e12)))
            .with_grip(pick(0.0, 1.0, 1e3))
            .with_max_steering(pick(-1.5, 0.0, 1.5))
            .with_cornering_stiffness(pick(1e-3, 10.0, 1e6));
        let wheels = Vehicle::car().wheels.into_iter().map(|usual| {
            let mut placed = wheel;
            placed.position = usual.position;
            placed
        });
        let vehicle =
            Vehicle::new(wheels).with_acceleration(pick(0.0, 5.0, 1e6)).with_braking(pick(0.0, 5.0, 1e6));
        let (mut engine, car) = on_road(vehicle, pick(0.0, 10.0, 900.0));
        engine.collider_mut(car)?.set_mass(pick(1e-6, 1e3, 1e15))?;
        engine.vehicle_mut(car)?.set_throttle(pick(-1.0, 0.0, 1.0))?;
        engine.vehicle_mut(car)?.set_brake(pick(0.0, 0.5, 1.0))?;
        engine.vehicle_mut(car)?.set_steering(1.0)?;
        run(&mut engine, 0.2);
        assert!(
            engine
                .vehicle(car)?
                .wheel_poses()
                .all(|wheel| wheel.position.is_finite() && wheel.rotation.is_finite())
        );
    }
    Ok(())
}

#[test]
fn it_does_not_park_while_its_load_swings() -> TestResult {
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    let hook = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.1)).with_mass(1.0);
    let hook = engine.spawn(Transform::from_xyz(0.1, 3.0, 0.0), hook)?;
    engine.add_joint(hook, Some(car), Joint::ball().with_anchor(Vec3::new(-0.1, 1.0, 0.0)))?;
    // It starts 0.1 rad out, so it passes the bottom at 0.3 m/s, which is six times the speed for sleep.
    for _ in 0..900 {
        engine.step()?;
        assert!(!engine.collider(hook)?.is_sleeping());
    }
    Ok(())
}
