//! Rule 33: a parked car.

use physics_core::Vehicle;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 33:
        a_braked_car_stays_put_on_15_degrees,
        a_sleeping_car_wakes_for_throttle_in_either_direction,
        a_car_keeps_its_ride_height_inside_a_trigger,
    );
}

/// Wheel radius and travel, less the sag `g / (2 pi f)²` of a spring of 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);

fn car(engine: &mut Engine, rotation: Quat) -> Check<Entity> {
    let start = Transform::from_position(rotation * Vec3::Y * 0.55).with_rotation(rotation);
    Ok(engine.spawn_vehicle(start, Vehicle::car_chassis(), Vehicle::car())?)
}

fn a_braked_car_stays_put_on_15_degrees(subject: &Subject) -> Check {
    for heading in [0.0_f32, 45.0, 90.0, 180.0] {
        let (mut engine, tilt) = (subject.engine()?, Quat::from_rotation_x(15_f32.to_radians()));
        let slab = ColliderShape::cuboid(Vec3::new(50.0, 1.0, 50.0)).with_position(Vec3::Y * -0.5);
        engine.spawn(Transform::IDENTITY.with_rotation(tilt), fixed(slab))?;
        let car = car(&mut engine, tilt * Quat::from_rotation_y(heading.to_radians()))?;
        engine.vehicle_mut(car)?.set_brake(1.0)?;
        engine.steps(120)?;
        let parked = engine.position(car)?;
        near("where it settles", parked, tilt * Vec3::Y * RIDE_HEIGHT, 0.03)?;
        engine.steps(300)?;
        near(format_args!("the position at a heading of {heading}"), engine.position(car)?, parked, 0.001)?;
    }
    Ok(())
}

fn a_sleeping_car_wakes_for_throttle_in_either_direction(subject: &Subject) -> Check {
    for throttle in [1.0, -1.0] {
        let mut engine = subject.engine()?;
        engine.ground()?;
        let car = car(&mut engine, Quat::IDENTITY)?;
        engine.steps(120)?;
        holds("it is asleep", engine.collider(car)?.is_sleeping())?;
        engine.vehicle_mut(car)?.set_throttle(throttle)?;
        engine.steps(30)?;
        near("the velocity after 0.5 s at 5 m/s²", engine.velocity(car)?, Vec3::NEG_Z * throttle * 2.5, 0.2)?;
    }
    Ok(())
}

fn a_car_keeps_its_ride_height_inside_a_trigger(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    // One holds the whole car, and the top of the other lies between its wheels' mounts and the ground.
    for height in [6.0, 0.5] {
        engine.spawn(
            at(0.0, 0.0, 0.0),
            fixed(ColliderShape::cuboid(Vec3::new(9.0, height, 9.0)).with_trigger(true)),
        )?;
    }
    let car = car(&mut engine, Quat::IDENTITY)?;
    engine.steps(120)?;
    holds("it is in a trigger", !engine.collider(car)?.overlaps().is_empty())?;
    near("the ride height", engine.position(car)?.y, RIDE_HEIGHT, 0.002)
}
