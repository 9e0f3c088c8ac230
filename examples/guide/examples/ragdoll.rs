//! A runner follows an animation, then goes limp and tumbles on with the speed that it had.

use physics_core::prelude::*;
use physics_core::{Ragdoll, RagdollMode};
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let runner =
        engine.spawn(Transform::IDENTITY, Collider::new_kinematic().with_linear_velocity(Vec3::Z * 5.0))?;
    engine.add_ragdoll(runner, Ragdoll::humanoid(1.8, 75.0).with_mode(RagdollMode::Animated))?;

    let mut pose = engine.ragdoll(runner)?.target_pose();
    for step in 0..60 {
        pose[3].rotation = Quat::from_rotation_y(0.01 * step as f32); // the head turns
        engine.ragdoll_mut(runner)?.set_target_pose(&pose)?;
        engine.step()?;
    }

    engine.remove_collider(runner)?;
    engine.ragdoll_mut(runner)?.set_mode(RagdollMode::Simulated)?;
    while !engine.ragdoll(runner)?.is_sleeping() && engine.step_count() < 1000 {
        engine.step()?;
    }
    println!(
        "at rest after step {}, {:.1} m farther on",
        engine.step_count(),
        engine.ragdoll(runner)?.pose()[0].position.z
    );
    Ok(())
}
