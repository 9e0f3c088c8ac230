//! Rule 33: the raycast vehicle, against mechanics.

mod driving;
mod edits;
mod ground;
mod suspension;

use physics_core::{Vehicle, Wheel};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    driving::register(suite);
    edits::register(suite);
    ground::register(suite);
    suspension::register(suite);
}

/// The default car's wheel radius and travel, less the sag `g / (2 pi f)²` at 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);

fn road(engine: &mut Engine, material: Material) -> Result<Entity, PhysicsError> {
    engine.put(Vec3::ZERO, fixed(ColliderShape::plane().with_material(material)))
}

fn spawn(engine: &mut Engine, vehicle: Vehicle, speed: f32) -> Result<Entity, PhysicsError> {
    let chassis = Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * speed);
    engine.spawn_vehicle(Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0), chassis, vehicle)
}

/// `vehicle` on the default chassis and on default ground, going ahead at `speed`.
fn on_road(subject: &Subject, vehicle: Vehicle, speed: f32) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    road(&mut engine, Material::default())?;
    let car = spawn(&mut engine, vehicle, speed)?;
    Ok((engine, car))
}

fn car_with(edit: impl Fn(Wheel) -> Wheel) -> Vehicle {
    let mut car = Vehicle::car();
    car.wheels.iter_mut().for_each(|wheel| *wheel = edit(*wheel));
    car
}

fn pose(engine: &Engine, entity: Entity) -> Pose {
    engine.world_transform(entity).unwrap().pose()
}
