//! Hands a soft body to the backend, takes it back, and follows edits of its entity.

use physics_design::glam::Vec3;
use physics_design::{ISoftBodies, SoftBodyDesc};

use super::SoftState;
use super::check::fits;
use super::step::Holds;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::limits::MAX_COORDINATE;
use crate::world::PhysicsManager;
use crate::world::scene::{Scene, Transform};

impl SoftState {
    /// The backend, if it has this body.
    pub(super) fn backend<'a>(&self, physics: &'a mut PhysicsManager) -> Option<&'a mut dyn ISoftBodies> {
        physics.world_and_backend().1.manager.soft_bodies_mut().filter(|_| self.in_backend)
    }

    pub(super) fn belongs_in_backend(&self, scene: &Scene) -> bool {
        scene.is_active(self.entity) && !self.is_frozen && self.scale == scene.world(self.entity).scale
    }

    /// Builds the backend's copy anew, or takes it away if it does not belong there.
    pub(super) fn upload(&mut self, physics: &mut PhysicsManager) {
        if self.in_backend {
            self.wake_loads(physics);
        }
        self.withdraw(physics);
        let (world, backend) = physics.world_and_backend();
        if let Some(backend) =
            backend.manager.soft_bodies_mut().filter(|_| self.belongs_in_backend(world.scene()))
        {
            let mut settings = self.settings;
            settings.filter = world.colliders().narrowed(settings.filter);
            backend.add_soft_body(
                self.id(),
                &SoftBodyDesc::new(self.mesh.clone(), self.scale, settings),
                &self.particles,
            );
            (self.in_backend, self.backend_filter) = (true, settings.filter);
        }
    }

    /// The same for a new backend. Nothing changes that a game could see.
    pub(super) fn upload_unnoticed(&mut self, physics: &mut PhysicsManager) {
        let kept = (std::mem::take(&mut self.previous), self.is_sleeping);
        self.in_backend = false;
        self.upload(physics);
        (self.previous, self.is_sleeping) = kept;
    }

    pub(super) fn withdraw(&mut self, physics: &mut PhysicsManager) {
        if let Some(backend) = self.backend(physics) {
            backend.remove_soft_body(self.id());
        }
        (self.in_backend, self.is_sleeping) = (false, false);
        self.previous.clear();
    }

    /// If it sleeps, wakes it and the bodies that hang on it, since it is about to change. The backend would wake those
    /// too, but it may be replaced before its next step.
    pub(super) fn wake_loads(&mut self, physics: &mut PhysicsManager) {
        if std::mem::take(&mut self.is_sleeping) {
            self.holds.iter().filter_map(|hold| hold.collider).for_each(|load| physics.wake(load));
        }
    }

    pub(super) fn send_particles(&mut self, physics: &mut PhysicsManager) {
        self.is_sleeping = false;
        if let Some(backend) = self.backend(physics) {
            backend.set_particles(self.id(), &self.particles);
        }
    }

    /// Sends all attachments but those to the collider `except`.
    pub(super) fn send_attachments(&self, physics: &mut PhysicsManager, except: Option<Entity>) {
        let mut holds = Holds::default();
        holds.collect(physics, self, except, 0.0);
        if let Some(backend) = self.backend(physics) {
            backend.set_attachments(self.id(), &holds.attachments);
        }
    }

    /// Follows a teleport or a change of scale of its entity.
    pub(super) fn follow_entity(&mut self, physics: &mut PhysicsManager, before: &Transform) {
        let after = *physics.scene().world(self.entity);
        if *before == after {
            return;
        }
        let mut growth = Vec3::ONE;
        if after.scale != self.scale && fits(&self.mesh, after.scale) {
            // A flat sheet fits at any thickness, so the ratio could overflow.
            growth = check::clamped(after.scale / std::mem::replace(&mut self.scale, after.scale), 1e20);
        }
        for position in &mut self.particles.positions {
            let local = before.pose().inverse_transform_point(*position) * growth;
            *position = check::clamped(after.pose().transform_point(local), MAX_COORDINATE);
        }
        for pin in self.holds.iter_mut().filter(|hold| hold.collider.is_none()) {
            pin.point = check::clamped(pin.point * growth, MAX_COORDINATE);
        }
        self.previous.clear();
        // It may only now have taken a scale that its entity had before.
        let is_current = self.in_backend == self.belongs_in_backend(physics.scene());
        if before.scale == after.scale && is_current {
            self.send_particles(physics)
        } else {
            self.upload(physics)
        }
    }
}
