//! A game starts on lite, moves to rapier when it needs a falling crate, and moves back. The player stands in a
//! trigger throughout, and enters it once.

use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn run_a_second(engine: &mut Engine) -> Result<(), PhysicsError> {
    for _ in 0..60 {
        engine.step()?;
        for event in engine.events() {
            println!("step {} on {}: {:?}", event.step, engine.physics().backend_name(), event.kind);
        }
    }
    Ok(())
}

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(LitePhysics::new())?;
    let zone = ColliderShape::sphere(2.0).with_trigger(true);
    engine.spawn(
        Transform::IDENTITY,
        Collider::new_static().with_shape(ColliderShape::plane()).with_shape(zone),
    )?;
    let player = Collider::new_kinematic().with_shape(ColliderShape::capsule(0.3, 1.0));
    engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), player)?;
    run_a_second(&mut engine)?;

    engine.switch_backend(RapierPhysics::new())?;
    let falling = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE));
    let falling = engine.spawn(Transform::from_xyz(5.0, 2.0, 0.0), falling)?;
    run_a_second(&mut engine)?;

    // Lite has no dynamics, so this is refused and changes nothing.
    if let Err(error) = engine.switch_backend(LitePhysics::new()) {
        println!("{error}");
    }
    engine.collider_mut(falling)?.set_kind(ColliderKind::Static)?;
    engine.switch_backend(LitePhysics::new())?;
    run_a_second(&mut engine)
}
