//! The default car drives over a bump, makes a U-turn around a pylon, and brakes in a bay.

use std::f32::consts::FRAC_PI_2;

use physics_core::prelude::*;
use physics_core::{Vehicle, VehicleInput};

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("vehicle", "A car drives over a bump, turns around a pylon and stops", build)
        .with_autopilot(drive_to_bay);

/// The radius of the turn about the pylon at the origin, in metres.
const RADIUS: f32 = 6.0;
/// Where the car starts and ends along Z.
const START: f32 = 5.0;
const BAY: f32 = 2.5;
/// In m/s.
const SPEED: f32 = 7.2;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 400.0)?;
    let bump = ColliderShape::cylinder(1.5, 3.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    spawn(engine, "bump", Transform::from_xyz(-RADIUS, -1.42, 2.0), Collider::new_static().with_shape(bump))?;
    let pylon = Collider::new_static().with_shape(ColliderShape::cylinder(0.6, 2.5));
    spawn(engine, "pylon", Transform::from_xyz(0.0, 1.25, 0.0), pylon)?;

    let cone = Collider::new_dynamic().with_shape(ColliderShape::cone(0.25, 0.7)).with_mass(3.0);
    for index in 0..=8_u8 {
        let outward = Quat::from_scaled_axis(Vec3::Y * (FRAC_PI_2 * f32::from(index) / 4.0)) * Vec3::X;
        let place = Transform::from_position(outward * (RADIUS + 3.0) + Vec3::Y * 0.35);
        spawn(engine, format!("cone {}", index + 1), place, cone.clone())?;
    }
    let bay = ColliderShape::cuboid(Vec3::new(3.5, 0.6, 5.5)).with_trigger(true);
    spawn(engine, "bay", Transform::from_xyz(RADIUS, 0.3, BAY), Collider::new_static().with_shape(bay))?;

    let chassis = Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * SPEED);
    let car = engine.spawn_vehicle(Transform::from_xyz(-RADIUS, 0.52, START), chassis, Vehicle::car())?;
    engine.set_name(car, "car")
}

fn drive_to_bay(engine: &mut Engine) -> Result<(), PhysicsError> {
    let car = named(engine, "car")?;
    let pose = engine.world_transform(car)?.pose();
    // It steers for the point of the course that is nearest to a spot 3 m ahead.
    let ahead = pose.transform_point(Vec3::NEG_Z * 3.0).with_y(0.0);
    let target =
        if ahead.z < 0.0 { ahead.normalize() * RADIUS } else { ahead.with_x(RADIUS.copysign(ahead.x)) };
    let mut car = engine.vehicle_mut(car)?;

    let mut input = VehicleInput::default();
    input.steering = pose.inverse_transform_point(target).x.clamp(-1.0, 1.0);
    if pose.position.x > 0.0 && pose.position.z > BAY - 3.0 {
        input.brake = 1.0;
    } else {
        input.throttle = (SPEED - car.speed()).clamp(0.0, 1.0);
    }
    car.set_input(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_car_completes_its_turn_without_touching_anything_and_stops_in_the_bay() {
        let mut scene = Scene::open("vehicle", OpenOptions::default()).unwrap();
        let car = named(&scene.engine, "car").unwrap();
        for _ in 0..300 {
            scene.step().unwrap();
            assert_eq!(scene.engine.collider(car).unwrap().contacts(), []);
        }
        let end = scene.engine.world_transform(car).unwrap();
        assert!(end.position.distance(Vec3::new(RADIUS, 0.52, BAY)) < 1.0, "{end:?}");
        assert!((end.rotation * Vec3::NEG_Z).angle_between(Vec3::Z) < 0.2, "{end:?}");
        assert!(scene.engine.vehicle(car).unwrap().speed().abs() < 0.1);
    }
}
