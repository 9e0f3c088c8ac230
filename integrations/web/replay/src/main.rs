//! Plays the replay of `test/package/game/games.js` natively, and prints its two hashes as JSON.
//!
//! Every number in it is exact in both languages.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{Character, Ragdoll, SoftBody, Vehicle, Water};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

const STEPS: u16 = 300;

type Outcome<T = ()> = Result<T, PhysicsError>;

fn still(engine: &mut Engine, position: [f32; 3], shape: ColliderShape) -> Outcome<Entity> {
    engine.spawn(Transform::from_position(position.into()), Collider::new_static().with_shape(shape))
}

fn add_level(engine: &mut Engine) -> Outcome {
    let heights = (0..81_u8).map(|sample| f32::from(sample % 7) / 32.0).collect();
    still(engine, [0.0; 3], ColliderShape::height_field(9, 9, heights, Vec3::new(64.0, 1.0, 64.0))?)?;
    for coin in 1..=8_u8 {
        still(engine, [coin.into(), 1.0, 0.0], ColliderShape::sphere(0.25).with_trigger(true))?;
    }
    let rock = ColliderShape::convex_hull([Vec3::NEG_X, Vec3::X, Vec3::Z, Vec3::new(0.0, 2.0, 0.5)])?;
    still(engine, [10.0, 0.0, 0.0], rock)?;
    let beam = ColliderShape::cuboid(Vec3::new(8.0, 0.25, 0.25)).with_trigger(true);
    let beam = Collider::new_kinematic().with_shape(beam).with_angular_velocity(Vec3::Y * 1.5);
    engine.spawn(Transform::from_xyz(4.0, 1.0, 2.0), beam).map(drop)
}

fn add_bodies(engine: &mut Engine) -> Outcome {
    let body = |shape| Collider::new_dynamic().with_shape(shape);
    for level in 1..=6_u8 {
        let place = Transform::from_xyz(f32::from(level) / 8.0, f32::from(level) * 1.25, 8.0);
        engine.spawn(place, body(ColliderShape::cuboid(Vec3::ONE)))?;
    }
    // Rapier would pass their inertia, and the limits of the ragdoll, through the platform's own trigonometry.
    for size in 1..=12_u8 {
        let offset = Vec3::new(f32::from(size) / 16.0, 0.25, 0.5);
        let lump = body(ColliderShape::sphere(0.5))
            .with_shape(ColliderShape::cuboid(Vec3::ONE).with_position(offset));
        engine.spawn(Transform::from_xyz(f32::from(size) * -2.0, 2.0, -24.0), lump)?;
    }
    engine.spawn_soft_body(Transform::from_xyz(-16.0, 2.0, 0.0), SoftBody::cuboid(Vec3::ONE, 2)?)?;
    let bob = engine.spawn(Transform::from_xyz(2.0, 4.0, -8.0), body(ColliderShape::sphere(0.5)))?;
    engine.add_joint(bob, None, Joint::hinge(Vec3::Z).with_anchor(Vec3::new(-2.0, 0.0, 0.0)))?;
    let car =
        engine.spawn_vehicle(Transform::from_xyz(-8.0, 1.0, 20.0), Vehicle::car_chassis(), Vehicle::car())?;
    engine.vehicle_mut(car)?.set_throttle(0.5)?;
    engine.vehicle_mut(car)?.set_steering(-0.25)?;
    engine.spawn_ragdoll(Transform::from_xyz(16.0, 1.0, 16.0), Ragdoll::humanoid(1.75, 70.0))?;
    let flag = SoftBody::cloth_grid(Vec2::ONE, 4, 4)?.with_pin(0).with_wind(Vec3::X * 4.0);
    engine.spawn_soft_body(Transform::from_xyz(-16.0, 4.0, -16.0), flag)?;
    let pool = still(engine, [16.0, 2.0, -16.0], ColliderShape::cuboid(Vec3::splat(4.0)).with_trigger(true))?;
    engine.set_water(pool, Water::default())?;
    let float = body(ColliderShape::cylinder(0.5, 0.5).with_density(500.0));
    engine.spawn(Transform::from_xyz(16.0, 5.0, -16.0), float).map(drop)
}

fn replay(backend: impl IPhysics, has_bodies: bool) -> Outcome<u64> {
    let mut engine = Engine::new(backend)?;
    add_level(&mut engine)?;
    let player = engine.spawn_character(Transform::from_xyz(0.0, 1.0, 0.0), Character::new(0.25, 1.75))?;
    if has_bodies {
        add_bodies(&mut engine)?;
    }
    for step in 0..STEPS {
        let dt = engine.step_length();
        let mut walker = engine.character_mut(player)?;
        if step % 100 == 50 {
            walker.jump(3.0)?;
        }
        walker.walk(Vec3::X * 2.5, dt)?;
        engine.step()?;
        for event in engine.events() {
            let is_coin = event.kind == EventKind::TriggerEnter && event.second.entity == player;
            if is_coin && engine.collider(event.first.entity)?.kind() == ColliderKind::Static {
                engine.destroy_entity(event.first.entity)?;
            }
        }
    }
    Ok(engine.state_hash())
}

fn main() -> Outcome {
    let (lite, full) = (replay(LitePhysics::new(), false)?, replay(RapierPhysics::new(), true)?);
    println!(r#"{{"withoutBodies": "{lite:016x}", "withBodies": "{full:016x}"}}"#);
    Ok(())
}
