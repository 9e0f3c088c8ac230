//! The game of `pickup` on rapier, which adds dynamics: a crate falls through a second coin onto the floor.

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;

    let volume = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::ONE).with_trigger(true));
    engine.spawn(Transform::from_xyz(0.0, 1.0, 5.0), volume.clone())?;
    let runner =
        Collider::new_kinematic().with_shape(ColliderShape::sphere(0.5)).with_linear_velocity(Vec3::Z * 3.0);
    let player = engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), runner)?;
    engine.set_name(player, "the player")?;

    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    engine.spawn(Transform::from_xyz(3.0, 3.0, 0.0), volume)?;
    let body = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_mass(20.0);
    let cargo = engine.spawn(Transform::from_xyz(3.0, 6.0, 0.0), body)?;
    engine.set_name(cargo, "the crate")?;

    for _ in 0..180 {
        engine.update(1.0 / 60.0)?;
        for event in engine.events() {
            if event.kind == EventKind::TriggerEnter {
                println!("{} picks up a coin", engine.name(event.second.entity)?);
                engine.destroy_entity(event.first.entity)?;
            } else if let Some(impact) = event.impact {
                println!("the crate lands at {:.1} m/s", impact.closing_speed);
            }
        }
    }
    println!("it rests {:.2} m up", engine.world_transform(cargo)?.position.y);
    Ok(())
}
