use physics_design::glam::Vec3;
use physics_design::{Layers, SimulationSettings};

use super::PhysicsManager;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::collider::Exclusion;
use crate::world::listener::Edit;

/// Settings. Every backend accepts them, with or without dynamics.
impl PhysicsManager {
    /// Gravity, in m/s².
    #[must_use]
    pub fn gravity(&self) -> Vec3 {
        self.world.settings.gravity
    }

    /// Sets gravity, in m/s². A change wakes every body.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: Vec3) -> Result<(), PhysicsError> {
        let mut settings = self.settings();
        settings.gravity = gravity;
        self.set_settings(settings)
    }

    /// Sets into how many parts the solver cuts a step: 4 by default. More make stacks and chains stiffer.
    ///
    /// # Errors
    /// Unless it is from 1 to 256.
    pub fn set_substeps(&mut self, substeps: u32) -> Result<(), PhysicsError> {
        let mut settings = self.settings();
        settings.substeps = substeps;
        self.set_settings(settings)
    }

    /// Sets how many passes over contacts and joints each substep makes: 1 by default.
    ///
    /// # Errors
    /// Unless it is from 1 to 256.
    pub fn set_solver_iterations(&mut self, iterations: u32) -> Result<(), PhysicsError> {
        let mut settings = self.settings();
        settings.solver_iterations = iterations;
        self.set_settings(settings)
    }

    /// Gravity, substeps and solver iterations.
    #[must_use]
    pub fn settings(&self) -> SimulationSettings {
        self.world.settings
    }

    pub(crate) fn set_settings(&mut self, settings: SimulationSettings) -> Result<(), PhysicsError> {
        let settings = check_settings(settings)?;
        let before = std::mem::replace(&mut self.world.settings, settings);
        if let Some(dynamics) = self.backend.dynamics() {
            dynamics.set_settings(&settings);
            if before.gravity != settings.gravity {
                for entity in self.world.scene.entities() {
                    self.world.colliders.wake(&mut self.backend, entity);
                }
            }
        }
        Ok(())
    }

    /// Whether the layer matrix lets any layer of `a` meet any layer of `b`.
    #[must_use]
    pub fn layers_meet(&self, a: impl Into<Layers>, b: impl Into<Layers>) -> bool {
        self.world.colliders.layers_meet(a.into(), b.into())
    }

    /// Allows or forbids every layer of `a` to meet every layer of `b`. All are allowed at first.
    ///
    /// The matrix narrows each shape's mask to what one of its layers may meet. Like masks, it gives way to a
    /// shared group, and does not affect queries. A call visits every shape.
    pub fn set_layers_meet(&mut self, a: impl Into<Layers>, b: impl Into<Layers>, meet: bool) {
        let (colliders, mut cx) = self.parts();
        colliders.set_layers_meet(&mut cx, a.into(), b.into(), meet);
        self.notify(Edit::LayersChanged);
    }

    /// Whether two colliders have been told to ignore each other.
    #[must_use]
    pub fn is_pair_ignored(&self, a: Entity, b: Entity) -> bool {
        self.world.colliders.is_excluded(a, b, Exclusion::Ignored)
    }

    /// Has two colliders pass through each other without events, whatever their filters say, or undoes that.
    /// It lasts until either is removed.
    ///
    /// # Errors
    /// If either entity has no collider, or they are the same.
    pub fn set_pair_ignored(&mut self, a: Entity, b: Entity, is_ignored: bool) -> Result<(), PhysicsError> {
        let (colliders, cx) = self.parts();
        colliders.checked(cx.scene, a)?;
        colliders.checked(cx.scene, b)?;
        if a == b {
            return Err(PhysicsError::invalid(
                "the second entity of an ignored pair",
                b,
                "other than the first",
            ));
        }
        colliders.set_excluded(cx.backend, a, b, Exclusion::Ignored, is_ignored);
        self.world.touches.review(a);
        Ok(())
    }
}

pub(in crate::world) fn check_settings(
    settings: SimulationSettings,
) -> Result<SimulationSettings, PhysicsError> {
    check::velocity("gravity", settings.gravity)?;
    check::count("substeps", settings.substeps, 1..=256)?;
    check::count("solver_iterations", settings.solver_iterations, 1..=256)?;
    Ok(settings)
}
