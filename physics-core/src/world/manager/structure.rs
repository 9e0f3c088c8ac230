//! Edits that add, remove or switch whole colliders.

use physics_design::ColliderKind;

use super::PhysicsManager;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::world::collider::{Collider, Prepared};
use crate::world::listener::Edit;
use crate::world::scene::{Transform, check_place};

/// What new entities become the children of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parent {
    None,
    Existing(Entity),
    /// One more new entity, which has no collider.
    New(Transform),
}

impl PhysicsManager {
    pub(crate) fn spawn(&mut self, transform: Transform, collider: Collider) -> Result<Entity> {
        let prepared = self.world.colliders.prepare(&self.backend, collider, transform.checked()?.scale)?;
        let entity = self.world.scene.create(transform)?;
        self.install(entity, prepared);
        Ok(entity)
    }

    /// Creates all of these entities, or none of them.
    pub(crate) fn spawn_all(
        &mut self,
        parent: Parent,
        bodies: Vec<(Transform, Collider)>,
    ) -> Result<Vec<Entity>> {
        let (scene, colliders) = (&self.world.scene, &self.world.colliders);
        let (frame, depth) = match parent {
            Parent::None => (None, 0),
            Parent::Existing(parent) => (Some(*scene.world(parent)), scene.depth(parent) + 1),
            Parent::New(transform) => (Some(transform.checked()?), 1),
        };
        scene.check_room(bodies.len() + usize::from(matches!(parent, Parent::New(_))))?;
        colliders.check_room(bodies.iter().map(|(_, collider)| collider.shapes.len()).sum())?;
        let mut prepared = Vec::new();
        for (local, collider) in bodies {
            let local = local.checked()?;
            let world = frame.map_or(local, |frame| frame * local);
            check_place(&world, depth)?;
            prepared.push((local, colliders.prepare(&self.backend, collider, world.scale)?));
        }
        let parent = match parent {
            Parent::None => None,
            Parent::Existing(parent) => Some(parent),
            Parent::New(transform) => Some(self.world.scene.create(transform)?),
        };
        let spawn = |(local, collider)| {
            let entity = self.world.scene.create(local)?;
            self.place_locally(entity, parent, local)?;
            self.install(entity, collider);
            Ok(entity)
        };
        prepared.into_iter().map(spawn).collect()
    }

    pub(crate) fn add_collider(&mut self, entity: Entity, collider: Collider) -> Result {
        self.checked(entity)?;
        if self.world.colliders.get(entity).is_some() {
            return Err(PhysicsError::HasCollider(entity));
        }
        let prepared =
            self.world.colliders.prepare(&self.backend, collider, self.world.scene.world(entity).scale)?;
        self.install(entity, prepared);
        Ok(())
    }

    pub(crate) fn remove_collider(&mut self, entity: Entity) -> Result<Collider> {
        let definition = self.collider(entity)?.definition();
        self.discard_collider(entity);
        self.refresh_carriers(entity);
        Ok(definition)
    }

    /// Destroys `root` and its descendants, calling `destroyed` with each.
    pub(crate) fn destroy(&mut self, root: Entity, mut destroyed: impl FnMut(Entity)) -> Result {
        self.checked(root)?;
        self.entities.extend(self.world.scene.subtree(root));
        // In reverse, children go before their parents.
        while let Some(entity) = self.entities.pop() {
            self.notify(Edit::DestroyingEntity(entity));
            self.discard_collider(entity);
            self.world.scene.remove(entity);
            self.notify(Edit::EntityDestroyed(entity));
            destroyed(entity);
        }
        Ok(())
    }

    pub(crate) fn set_enabled(&mut self, entity: Entity, is_enabled: bool) -> Result {
        self.checked(entity)?;
        self.world.scene.set_enabled(entity, is_enabled);
        self.refresh_active(entity);
        Ok(())
    }

    /// Whether a live collider could be given this kind.
    pub(crate) fn check_kind(&self, entity: Entity, kind: ColliderKind) -> Result {
        self.world.colliders.check_kind(&self.world.scene, &self.backend, entity, kind)
    }

    pub(in crate::world) fn set_kind(&mut self, entity: Entity, kind: ColliderKind) -> Result {
        if self.world.colliders.record(entity).kind != kind {
            self.check_kind(entity, kind)?;
            self.change_kind(entity, kind);
        }
        Ok(())
    }

    /// Stops a collider that has left the bounds of the world at its last good pose, as a kinematic one (rule 28).
    pub(super) fn freeze(&mut self, entity: Entity) {
        if let Some(bodies) = self.backend.bodies.filter(|_| self.world.colliders.is_dynamic(entity)) {
            bodies.freeze(self, entity);
        }
        self.world.colliders.halt(entity);
    }

    pub(super) fn refresh_active(&mut self, root: Entity) {
        self.world.scene.refresh_active(root, &mut self.entities);
        for index in 0..self.entities.len() {
            let entity = self.entities[index];
            if self.world.scene.is_active(entity) {
                self.upload(entity)
            } else {
                self.withdraw(entity)
            }
            self.notify(Edit::ActiveChanged(entity));
        }
        self.entities.clear();
    }

    pub(super) fn refresh_carriers(&mut self, root: Entity) {
        if let Some(bodies) = self.backend.bodies {
            bodies.refresh_carriers(self, root);
        }
    }

    pub(in crate::world) fn install(&mut self, entity: Entity, collider: Prepared) {
        let (colliders, cx) = self.parts();
        colliders.insert(&cx, entity, collider);
        self.upload(entity);
        self.refresh_carriers(entity);
    }

    pub(super) fn change_kind(&mut self, entity: Entity, kind: ColliderKind) {
        self.withdraw(entity);
        let (colliders, cx) = self.parts();
        colliders.set_kind(&cx, entity, kind);
        self.world.scene.outdate_previous_pose(entity);
        self.upload(entity);
        self.refresh_carriers(entity);
    }

    /// The one way by which a collider ceases to exist.
    fn discard_collider(&mut self, entity: Entity) {
        if self.world.colliders.get(entity).is_some() {
            self.notify(Edit::RemovingCollider(entity));
            self.withdraw(entity);
            if let Some(bodies) = self.backend.bodies {
                bodies.forget_carrier(&mut self.world.colliders, entity);
            }
            self.world.colliders.remove(entity);
            self.notify(Edit::ColliderRemoved(entity));
        }
    }

    /// The one way by which a collider enters the backend. Does nothing unless it belongs there and is absent.
    fn upload(&mut self, entity: Entity) {
        let (colliders, mut cx) = self.parts();
        if cx.scene.is_active(entity) && colliders.get(entity).is_some_and(|record| !record.in_backend) {
            colliders.upload(&mut cx, entity);
            self.notify(Edit::ColliderUploaded(entity));
        }
    }

    /// The one way by which a collider leaves the backend.
    fn withdraw(&mut self, entity: Entity) {
        if self.world.colliders.get(entity).is_some_and(|record| record.in_backend) {
            self.notify(Edit::WithdrawingCollider(entity));
            let (colliders, mut cx) = self.parts();
            colliders.withdraw(&mut cx, entity);
        }
    }
}
