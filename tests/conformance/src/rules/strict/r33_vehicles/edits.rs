//! A vehicle whose entity or collider is edited, or that carries a load.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 33:
        it_ends_with_its_entity_or_its_collider_and_drops_without_its_wheels,
        it_rests_while_kinematic_or_disabled_and_drives_again_afterwards,
        it_does_not_park_while_its_load_swings,
    );
}

fn it_ends_with_its_entity_or_its_collider_and_drops_without_its_wheels(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 0.0)?;
    let [a, b] = [(); 2].try_each(|()| spawn(&mut engine, Vehicle::car(), 0.0))?;
    engine.destroy_entity(a)?;
    engine.remove_collider(b)?;
    engine.run(1.0)?;
    ensure_eq!(engine.remove_vehicle(car)?, Vehicle::car());
    ensure_eq!((engine.vehicles().count(), engine.vehicle(b).err()), (0, Some(PhysicsError::NoVehicle(b))));
    engine.run(1.0)?;
    ensure_near!(pose(&engine, car).position.y, 0.175, 0.005);
    Ok(())
}

fn it_rests_while_kinematic_or_disabled_and_drives_again_afterwards(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    engine.collider_mut(car)?.set_kind(ColliderKind::Kinematic)?;
    engine.run(0.5)?;
    engine.set_enabled(car, false)?;
    engine.collider_mut(car)?.set_kind(ColliderKind::Dynamic)?;
    engine.run(0.5)?;
    ensure_eq!(pose(&engine, car).position, Vec3::Y * RIDE_HEIGHT);
    engine.set_enabled(car, true)?;
    engine.run(1.0)?;
    ensure_near!(engine.vehicle(car)?.speed(), 5.0 - 0.015 * G, 0.1);
    Ok(())
}

fn it_does_not_park_while_its_load_swings(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car(), 0.0)?;
    engine.vehicle_mut(car)?.set_brake(1.0)?;
    let hook = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.1)).with_mass(1.0);
    let hook = engine.spawn(Transform::from_xyz(0.1, 3.0, 0.0), hook)?;
    engine.add_joint(hook, Some(car), Joint::ball().with_anchor(Vec3::new(-0.1, 1.0, 0.0)))?;
    // It starts 0.1 rad out, so it passes the bottom at 0.3 m/s, which is six times the speed for sleep.
    for _ in 0..900 {
        engine.step()?;
        ensure!(!engine.collider(hook)?.is_sleeping());
    }
    Ok(())
}
