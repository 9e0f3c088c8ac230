//! Rapier's world, made cloneable.

use std::ops::{Deref, DerefMut};

use physics_design::BodySettings;
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Solver(PhysicsWorld);

impl Default for Solver {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        // Rapier has one speed limit for all bodies. It is raised to the highest that any of them asks for.
        world.integration_parameters.normalized_max_linear_velocity =
            BodySettings::default().max_linear_speed;

        // Rapier's first step rebuilds its islands, and would keep bodies that start asleep from sleeping.
        world.step();
        Self(world)
    }
}

impl Clone for Solver {
    /// The pipelines are scratch memory, and start afresh.
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            ccd_solver: Default::default(),
        })
    }
}

impl Deref for Solver {
    type Target = PhysicsWorld;

    #[inline]
    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Solver {
    #[inline]
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}

/// Makes rapier work out a body's contacts anew, where it would reuse them. Only a new shape does that.
pub(super) fn redo_contacts(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    for &handle in world.bodies.get(body).map_or(&[][..], RigidBody::colliders) {
        if let Some(collider) = world.colliders.get_mut(handle) {
            collider.set_shape(collider.shared_shape().clone());
        }
    }
}
