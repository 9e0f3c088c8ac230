//! A player walks up a kerb and jumps over a wall, on the small backend.

use physics_core::Character;
use physics_core::prelude::*;
use physics_lite::LitePhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(LitePhysics::new())?;
    let level = Collider::new_static()
        .with_shape(ColliderShape::plane())
        .with_shape(ColliderShape::cuboid(Vec3::new(10.0, 0.4, 4.0)).with_position(Vec3::X * 6.0))
        .with_shape(ColliderShape::cuboid(Vec3::new(0.3, 2.0, 4.0)).with_position(Vec3::X * 4.0));
    engine.spawn(Transform::IDENTITY, level)?;
    let player = engine.spawn_character(Transform::IDENTITY, Character::new(0.3, 1.8))?;

    for _ in 0..180 {
        engine.update_with(1.0 / 60.0, |engine| {
            let dt = engine.step_length();
            let mut player = engine.character_mut(player)?;
            if player.walk(Vec3::X * 3.0, dt)?.hit_wall() && player.jump(5.0)? {
                println!("a wall: jump!");
            }
            Ok(())
        })?;
    }
    println!("the player is drawn at {:.2}", engine.interpolated_transform(player)?.position);
    Ok(())
}
