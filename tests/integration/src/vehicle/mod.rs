//! The raycast vehicle against mechanics, beyond rule 33.

mod driving;
mod ground;
mod lifecycle;
mod suspension;

use physics_core::prelude::*;
use physics_core::{Vehicle, Wheel};

use crate::support::*;

const G: f32 = 9.81;

/// The default car's wheel radius and travel, less the sag `g / (2 pi f)²` at 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);

fn road(engine: &mut Engine, material: Material) -> Entity {
    let ground = Collider::new_static().with_shape(ColliderShape::plane().with_material(material));
    engine.spawn(Transform::IDENTITY, ground).unwrap()
}

fn spawn(engine: &mut Engine, vehicle: Vehicle, speed: f32) -> Entity {
    let chassis = Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * speed);
    engine.spawn_vehicle(Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0), chassis, vehicle).unwrap()
}

/// `vehicle` on the default chassis and on default ground, going ahead at `speed`.
fn on_road(vehicle: Vehicle, speed: f32) -> (Engine, Entity) {
    let mut engine = rapier();
    road(&mut engine, Material::default());
    let car = spawn(&mut engine, vehicle, speed);
    (engine, car)
}

fn car_with(edit: impl Fn(Wheel) -> Wheel) -> Vehicle {
    let mut car = Vehicle::car();
    car.wheels.iter_mut().for_each(|wheel| *wheel = edit(*wheel));
    car
}

fn run(engine: &mut Engine, seconds: f32) {
    (0..(seconds / engine.step_length()).round() as u32).for_each(|_| engine.step().unwrap());
}

fn pose(engine: &Engine, entity: Entity) -> Pose {
    engine.world_transform(entity).unwrap().pose()
}
