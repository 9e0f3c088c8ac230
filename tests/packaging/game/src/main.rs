//! A small game that knows the crates only as a user gets them. `../check` gives it a manifest.

use physics_core::prelude::*;
use physics_core::{Character, Snapshot};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(LitePhysics::new())?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let coin = Collider::new_static().with_shape(ColliderShape::sphere(0.3).with_trigger(true));
    for x in [2.0, 4.0, 6.0] {
        engine.spawn(Transform::from_xyz(x, 1.0, 0.0), coin.clone())?;
    }
    let player = engine.spawn_character(Transform::IDENTITY, Character::new(0.3, 1.8))?;

    let mut coins = 0;
    for frame in 0..180 {
        if frame == 60 {
            engine.switch_backend(RapierPhysics::new())?;
            engine.restore(&Snapshot::from_json(engine.snapshot().to_json())?)?;
        }
        engine.update_with(1.0 / 60.0, |engine| {
            let dt = engine.step_length();
            engine.character_mut(player)?.walk(Vec3::X * 3.0, dt).map(drop)
        })?;
        for event in engine.events().iter().filter(|event| event.kind == EventKind::TriggerEnter) {
            engine.destroy_entity(event.first.entity)?;
            coins += 1;
        }
    }
    println!("{coins} coins, ending on {}", engine.physics().backend_name());
    Ok(())
}
