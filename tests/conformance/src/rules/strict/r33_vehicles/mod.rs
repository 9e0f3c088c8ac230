//! Rules 33, 65 and 66: vehicles, against mechanics.

mod casts;
mod drive_train;
mod driving;
mod edits;
mod ground;
mod suspension;
mod tracks;
mod two_wheelers;
mod tyres;

use physics_core::{Vehicle, Wheel};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    casts::register(suite);
    driving::register(suite);
    edits::register(suite);
    ground::register(suite);
    suspension::register(suite);
    drive_train::register(suite);
    tyres::register(suite);
    tracks::register(suite);
    two_wheelers::register(suite);
}

/// The default car's wheel radius and travel, less the sag `g / (2 pi f)²` at 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);

/// Of the default car: in kg, and its wheels' in metres.
const MASS: f32 = 1200.0;
const RADIUS: f32 = 0.33;
/// What a case gives each wheel when it must know it, in kg m².
const WHEEL_INERTIA: f32 = 1.2;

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

/// The mean forward acceleration over the next `seconds`.
fn acceleration(engine: &mut Engine, vehicle: Entity, seconds: f32) -> Result<f32, PhysicsError> {
    let before = engine.vehicle(vehicle)?.speed();
    engine.run(seconds)?;
    Ok((engine.vehicle(vehicle)?.speed() - before) / seconds)
}

/// One step in which the driver holds `speed` with the throttle.
fn hold_speed(engine: &mut Engine, vehicle: Entity, speed: f32) -> Result<(), PhysicsError> {
    let mut vehicle = engine.vehicle_mut(vehicle)?;
    vehicle.set_throttle((3.0 * (speed - vehicle.speed())).clamp(-1.0, 1.0))?;
    engine.step()
}
