//! Slopes, ground that moves or yields, and sleep.

use physics_core::AxisLocks;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 33:
        it_holds_a_slope_without_sleeping_and_rolls_when_released,
        a_sleeping_car_wakes_and_rides_when_its_platform_moves,
        a_sleeping_car_falls_when_its_ground_goes,
        driving_on_a_free_raft_keeps_their_momentum,
        it_sleeps_at_its_ride_height_on_a_light_board_and_under_cargo,
        a_wheel_does_not_shoot_a_pebble_away,
    );
}

fn deck(kind: ColliderKind) -> Collider {
    Collider::new(kind)
        .with_shape(ColliderShape::cuboid(Vec3::new(10.0, 0.2, 40.0)).with_position(Vec3::Y * -0.1))
}

fn it_holds_a_slope_without_sleeping_and_rolls_when_released(subject: &Subject) -> Check {
    let (mut engine, tilt) = (subject.engine()?, Quat::from_rotation_x(15_f32.to_radians()));
    engine.spawn(Transform::IDENTITY.with_rotation(tilt), deck(ColliderKind::Static))?;
    let start = Transform::from_position(tilt * Vec3::Y * RIDE_HEIGHT).with_rotation(tilt);
    let car =
        engine.spawn_vehicle(start, Vehicle::car_chassis().with_sleep_thresholds(None), Vehicle::car())?;
    engine.vehicle_mut(car)?.set_handbrake(true)?;
    engine.run(3.0)?;
    let parked = pose(&engine, car).position;
    engine.run(20.0)?;
    ensure_near!(pose(&engine, car).position, parked, 0.001);

    engine.vehicle_mut(car)?.set_handbrake(false)?;
    engine.run(1.0)?;
    let (sin, cos) = 15_f32.to_radians().sin_cos();
    ensure_near!(engine.vehicle(car)?.speed(), -G * (sin - 0.015 * cos), 0.03);
    Ok(())
}

fn a_sleeping_car_wakes_and_rides_when_its_platform_moves(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ferry = engine.spawn(Transform::IDENTITY, deck(ColliderKind::Kinematic))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0)?;
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    engine.run(1.0)?;
    ensure!(engine.collider(car)?.is_sleeping());
    engine.collider_mut(ferry)?.set_linear_velocity(Vec3::X)?;
    engine.collider_mut(ferry)?.set_angular_velocity(Vec3::Y * 0.2)?;
    engine.run(5.0)?;
    let aboard = pose(&engine, car).relative_to(pose(&engine, ferry));
    // It skids v² / 2 mu g = 5 cm while it catches up.
    ensure_near!(aboard.position, Vec3::new(-0.05, RIDE_HEIGHT, 0.0), 0.03);
    ensure!(aboard.rotation.angle_between(Quat::IDENTITY) < 0.02);
    Ok(())
}

fn a_sleeping_car_falls_when_its_ground_goes(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = road(&mut engine, Material::default())?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0)?;
    engine.run(1.0)?;
    ensure!(engine.collider(car)?.is_sleeping());
    engine.destroy_entity(ground)?;
    engine.run(1.0)?;
    ensure_near!(engine.collider(car)?.linear_velocity().y, -G, 0.01);
    Ok(())
}

fn driving_on_a_free_raft_keeps_their_momentum(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mut locks = AxisLocks::ROTATION;
    locks.linear.y = true;
    let raft =
        engine.spawn(Transform::IDENTITY, deck(ColliderKind::Dynamic).with_mass(600.0).with_locks(locks))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(0.4)?;
    engine.run(1.0)?;
    let speeds = |engine: &Engine| [car, raft].map(|body| engine.collider(body).unwrap().linear_velocity().z);
    ensure_near!(speeds(&engine)[0], -1.85, 0.05);
    ensure_near!(speeds(&engine)[1], -2.0 * speeds(&engine)[0], 0.01);

    engine.vehicle_mut(car)?.set_throttle(0.0)?;
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    engine.run(2.0)?;
    for speed in speeds(&engine) {
        ensure_near!(speed, 0.0, 0.01);
    }
    Ok(())
}

fn it_sleeps_at_its_ride_height_on_a_light_board_and_under_cargo(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = road(&mut engine, Material::default())?;
    engine.set_position(ground, Vec3::Y * -0.2)?;
    let board = engine.spawn(Transform::IDENTITY, deck(ColliderKind::Dynamic).with_mass(20.0))?;
    let car = spawn(&mut engine, Vehicle::car(), 0.0)?;
    let cargo = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.5))).with_mass(120.0);
    let cargo = engine.spawn(Transform::from_xyz(0.0, RIDE_HEIGHT + 1.13, 0.0), cargo)?;
    engine.run(3.0)?;
    for _ in 0..60 {
        engine.step()?;
        ensure!([board, car, cargo].iter().all(|&body| engine.collider(body).unwrap().is_sleeping()));
    }
    ensure_near!(pose(&engine, car).position.y, 0.63 - 1.1 * (0.63 - RIDE_HEIGHT), 0.005);
    Ok(())
}

fn a_wheel_does_not_shoot_a_pebble_away(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 0.0)?;
    let pebble =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::new(0.3, 0.05, 0.3))).with_mass(0.05);
    let pebble = engine.spawn(Transform::from_xyz(0.8, 0.025, -2.0), pebble)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    let mut was_trodden = false;
    for _ in 0..90 {
        engine.step()?;
        was_trodden |= engine.vehicle(car)?.wheels()[1].contact.is_some_and(|hit| hit.entity == pebble);
        ensure!(engine.collider(pebble)?.linear_velocity().length() < 2.0);
    }
    ensure!(was_trodden);
    Ok(())
}
