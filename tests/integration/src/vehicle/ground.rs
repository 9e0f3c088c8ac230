//! Slopes, ground that moves or yields, and sleep.

use physics_core::AxisLocks;

use super::*;

fn deck(kind: ColliderKind) -> Collider {
    Collider::new(kind)
        .with_shape(ColliderShape::cuboid(Vec3::new(10.0, 0.2, 40.0)).with_position(Vec3::Y * -0.1))
}

#[test]
fn it_holds_a_slope_without_sleeping_and_rolls_when_released() -> TestResult {
    let (mut engine, tilt) = (rapier(), Quat::from_rotation_x(15_f32.to_radians()));
    engine.spawn(Transform::IDENTITY.with_rotation(tilt), deck(ColliderKind::Static))?;
    let start = Transform::from_position(tilt * Vec3::Y * RIDE_HEIGHT).with_rotation(tilt);
    let car =
        engine.spawn_vehicle(start, Vehicle::car_chassis().with_sleep_thresholds(None), Vehicle::car())?;
    engine.vehicle_mut(car)?.set_handbrake(true)?;
    run(&mut engine, 3.0);
    let parked = pose(&engine, car).position;
    run(&mut engine, 20.0);
    assert_near_vec(pose(&engine, car).position, parked, 0.001);

    engine.vehicle_mut(car)?.set_handbrake(false)?;
    run(&mut engine, 1.0);
    let (sin, cos) = 15_f32.to_radians().sin_cos();
    assert_near(engine.vehicle(car)?.speed(), -G * (sin - 0.015 * cos), 0.03);
    Ok(())
}

#[test]
fn a_sleeping_car_wakes_and_rides_when_its_platform_moves() -> TestResult {
    let mut engine = rapier();
    let ferry = engine.spawn(Transform::IDENTITY, deck(ColliderKind::Kinematic))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0);
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    run(&mut engine, 1.0);
    assert!(engine.collider(car)?.is_sleeping());
    engine.collider_mut(ferry)?.set_linear_velocity(Vec3::X)?;
    engine.collider_mut(ferry)?.set_angular_velocity(Vec3::Y * 0.2)?;
    run(&mut engine, 5.0);
    let aboard = pose(&engine, car).relative_to(pose(&engine, ferry));
    // It skids v² / 2 mu g = 5 cm while it catches up.
    assert_near_vec(aboard.position, Vec3::new(-0.05, RIDE_HEIGHT, 0.0), 0.03);
    assert!(aboard.rotation.angle_between(Quat::IDENTITY) < 0.02);
    Ok(())
}

#[test]
fn a_sleeping_car_falls_when_its_ground_goes() -> TestResult {
    let mut engine = rapier();
    let ground = road(&mut engine, Material::default());
    let car = spawn(&mut engine, Vehicle::car(), 0.0);
    run(&mut engine, 1.0);
    assert!(engine.collider(car)?.is_sleeping());
    engine.destroy_entity(ground)?;
    run(&mut engine, 1.0);
    assert_near(engine.collider(car)?.linear_velocity().y, -G, 0.01);
    Ok(())
}

#[test]
fn driving_on_a_free_raft_keeps_their_momentum() -> TestResult {
    let mut engine = rapier();
    let mut locks = AxisLocks::ROTATION;
    locks.linear.y = true;
    let raft =
        engine.spawn(Transform::IDENTITY, deck(ColliderKind::Dynamic).with_mass(600.0).with_locks(locks))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0);
    engine.vehicle_mut(car)?.set_throttle(0.4)?;
    run(&mut engine, 1.0);
    let speeds = |engine: &Engine| [car, raft].map(|body| engine.collider(body).unwrap().linear_velocity().z);
    assert_near(speeds(&engine)[0], -1.85, 0.05);
    assert_near(speeds(&engine)[1], -2.0 * speeds(&engine)[0], 0.01);

    engine.vehicle_mut(car)?.set_throttle(0.0)?;
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    run(&mut engine, 2.0);
    speeds(&engine).into_iter().for_each(|speed| assert_near(speed, 0.0, 0.01));
    Ok(())
}

#[test]
fn it_sleeps_at_its_ride_height_on_a_light_board_and_under_cargo() -> TestResult {
    let mut engine = rapier();
    let ground = road(&mut engine, Material::default());
    engine.set_position(ground, Vec3::Y * -0.2)?;
    let board = engine.spawn(Transform::IDENTITY, deck(ColliderKind::Dynamic).with_mass(20.0))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0);
    let cargo = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.5))).with_mass(120.0);
    let cargo = engine.spawn(Transform::from_xyz(0.0, RIDE_HEIGHT + 1.13, 0.0), cargo)?;
    run(&mut engine, 3.0);
    for _ in 0..60 {
        engine.step()?;
        assert!([board, car, cargo].iter().all(|&body| engine.collider(body).unwrap().is_sleeping()));
    }
    assert_near(pose(&engine, car).position.y, 0.63 - 1.1 * (0.63 - RIDE_HEIGHT), 0.005);
    Ok(())
}

#[test]
fn a_wheel_does_not_shoot_a_pebble_away() -> TestResult {
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    let pebble =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::new(0.3, 0.05, 0.3))).with_mass(0.05);
    let pebble = engine.spawn(Transform::from_xyz(0.8, 0.025, -2.0), pebble)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    let mut was_trodden = false;
    for _ in 0..90 {
        engine.step()?;
        was_trodden |= engine.vehicle(car)?.wheels()[1].contact.is_some_and(|hit| hit.entity == pebble);
        assert!(engine.collider(pebble)?.linear_velocity().length() < 2.0);
    }
    assert!(was_trodden);
    Ok(())
}
