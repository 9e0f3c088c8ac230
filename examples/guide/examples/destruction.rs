//! A stone goes through a window.

use physics_core::prelude::*;
use physics_core::{BodyEventKind, Destructible};
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    let shards = ColliderShape::cuboid(Vec3::new(2.0, 2.0, 0.02)).fragments(30, 1)?;
    let window = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes(shards))?;
    engine.set_destructible(window, Some(Destructible::new(20.0)))?;

    let stone =
        Collider::new_dynamic().with_shape(ColliderShape::sphere(0.15)).with_linear_velocity(Vec3::Z * 12.0);
    let stone = engine.spawn(Transform::from_xyz(0.0, 0.5, -2.0), stone)?;

    for _ in 0..30 {
        engine.step()?;
        for event in engine.body_events().iter().filter(|event| event.kind == BodyEventKind::Shattered) {
            println!("the window broke in step {}", event.step);
            engine.destroy_entity(event.entity)?;
        }
    }
    let speed = engine.collider(stone)?.linear_velocity().z;
    println!("{} shards; the stone flies on at {speed:.1} m/s", engine.entity_count() - 1);
    Ok(())
}
