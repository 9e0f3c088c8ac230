//! Rapier's world, made cloneable.

use std::ops::{Deref, DerefMut};

use physics_design::BodySettings;
use rapier3d::prelude::PhysicsWorld;

use crate::corrections::recycling::RECYCLE_DISTANCE;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Solver(PhysicsWorld);

impl Default for Solver {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        let parameters = &mut world.integration_parameters;
        // Rapier has one speed limit for all bodies. It is raised to the highest that any of them asks for.
        parameters.normalized_max_linear_velocity = BodySettings::default().max_linear_speed;
        parameters.normalized_contact_recycle_distance = RECYCLE_DISTANCE;
        // We sweep fast bodies, and merge the manifolds of a mesh, ourselves.
        (parameters.max_ccd_substeps, parameters.contact_clustering) = (0, false);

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
