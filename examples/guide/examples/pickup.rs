//! A player runs through a coin. Swap `LitePhysics` for `RapierPhysics`, and nothing else changes.

use physics_core::prelude::*;
use physics_lite::LitePhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(LitePhysics::new())?;

    let volume = ColliderShape::cuboid(Vec3::ONE).with_trigger(true);
    let coin = engine.spawn(Transform::from_xyz(0.0, 1.0, 5.0), Collider::new_static().with_shape(volume))?;
    let runner =
        Collider::new_kinematic().with_shape(ColliderShape::sphere(0.5)).with_linear_velocity(Vec3::Z * 3.0);
    let player = engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), runner)?;

    while engine.is_alive(coin) {
        engine.update(1.0 / 60.0)?;
        for event in engine.events() {
            if event.kind == EventKind::TriggerEnter && event.other(coin) == Some(player) {
                println!("picked up at {}", engine.world_transform(player)?.position);
                engine.destroy_entity(coin)?;
            }
        }
    }
    Ok(())
}
