//! Hands soft bodies to the backend, takes them back, and follows edits of their entities and anchors.

use physics_design::SoftBodyDesc;
use physics_design::glam::Vec3;

use super::SoftBuffers;
use crate::check;
use crate::entity::Entity;
use crate::error::{Feature, PhysicsError, Result};
use crate::limits::MAX_COORDINATE;
use crate::manager::{PhysicsManager, World};
use crate::scene::Transform;
use crate::soft::{SoftBody, SoftRecord, fits};
use crate::usage;

impl PhysicsManager {
    pub(crate) fn add_soft_body(&mut self, entity: Entity, body: SoftBody) -> Result {
        self.backend.require(Feature::SoftBodies)?;
        if self.world.soft.place_of(entity).is_ok() {
            return Err(PhysicsError::HasSoftBody(entity));
        }
        let World { scene, colliders, .. } = &self.world;
        self.install_soft_body(SoftRecord::new(scene, colliders, entity, *scene.world(entity), body)?);
        Ok(())
    }

    pub(crate) fn spawn_soft_body(&mut self, transform: Transform, body: SoftBody) -> Result<Entity> {
        self.backend.require(Feature::SoftBodies)?;
        let World { scene, colliders, .. } = &self.world;
        let record = SoftRecord::new(scene, colliders, Entity::from_bits(0), transform.checked()?, body)?;
        let entity = self.world.scene.create(transform)?;
        self.install_soft_body(SoftRecord { entity, ..record });
        Ok(entity)
    }

    fn install_soft_body(&mut self, record: SoftRecord) {
        let entity = record.entity;
        let (Ok(place) | Err(place)) = self.world.soft.place_of(entity);
        self.world.soft.records.insert(place, record);
        self.relink_soft_body(entity);
    }

    /// Wakes the bodies that hang on a sleeping soft body, which is about to change. The backend would too, but it
    /// may be replaced before its next step.
    pub(crate) fn wake_soft_loads(&mut self, place: usize) {
        let World { colliders, soft, .. } = &mut self.world;
        if std::mem::take(&mut soft.records[place].is_sleeping) {
            let loads = soft.records[place].holds.iter().filter_map(|hold| hold.collider);
            loads.for_each(|load| colliders.wake(&mut self.backend, load));
        }
    }

    /// The one way by which a soft body ceases to exist. Does nothing if the entity has none.
    pub(crate) fn discard_soft_body(&mut self, entity: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        if let Ok(place) = self.world.soft.place_of(entity) {
            self.wake_soft_loads(place);
            self.world.soft.records.remove(place).unlink(&mut self.backend);
        }
    }

    /// Builds the backend's copy of an entity's soft body anew, or takes it away if it does not belong there.
    pub(crate) fn relink_soft_body(&mut self, entity: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        let Ok(place) = self.world.soft.place_of(entity) else { return };
        if self.world.soft.records[place].is_linked {
            self.wake_soft_loads(place);
        }
        let World { scene, colliders, soft, .. } = &mut self.world;
        let record = &mut soft.records[place];
        record.unlink(&mut self.backend);
        if scene.is_active(entity)
            && !record.is_frozen
            && record.scale == scene.world(entity).scale
            && let Some(backend) = self.backend.manager.soft_bodies_mut()
        {
            let mut settings = record.settings;
            settings.filter = colliders.narrowed(settings.filter);
            let desc = SoftBodyDesc::new(record.mesh.clone(), record.scale, settings);
            backend.add_soft_body(record.id(), &desc, &record.particles);
            record.is_linked = true;
        }
    }

    /// Hands every soft body to a backend that has none of them.
    pub(crate) fn link_soft_bodies_anew(&mut self) {
        for place in 0..self.world.soft.records.len() {
            let record = &mut self.world.soft.records[place];
            let (entity, kept) = (record.entity, (std::mem::take(&mut record.previous), record.is_sleeping));
            record.is_linked = false;
            self.relink_soft_body(entity);
            let record = &mut self.world.soft.records[place];
            (record.previous, record.is_sleeping) = kept;
        }
    }

    /// Builds anew the bodies whose filter `edit` changes by way of the layer matrix.
    pub(crate) fn refilter_soft_bodies(&mut self, edit: impl FnOnce(&mut Self)) {
        let filters = |world: &World| -> Vec<_> {
            let records = world.soft.records.iter();
            records.map(|record| (record.entity, world.colliders.narrowed(record.settings.filter))).collect()
        };
        let before = filters(&self.world);
        edit(self);
        for (before, after) in before.into_iter().zip(filters(&self.world)) {
            if before != after {
                self.relink_soft_body(after.0);
            }
        }
    }

    /// Follows a teleport or a change of scale of any entity.
    #[inline]
    pub(crate) fn soft_body_placed(&mut self, entity: Entity, before: &Transform) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        if !self.world.soft.records.is_empty() {
            self.move_soft_body(entity, before);
        }
    }

    fn move_soft_body(&mut self, entity: Entity, before: &Transform) {
        let after = *self.world.scene.world(entity);
        let Some(record) = self.world.soft.get_mut(entity).filter(|_| *before != after) else { return };
        let mut growth = Vec3::ONE;
        if after.scale != record.scale && fits(&record.mesh, after.scale) {
            // A flat sheet fits at any thickness, so the ratio could overflow.
            growth = check::clamped(after.scale / std::mem::replace(&mut record.scale, after.scale), 1e20);
        }
        for position in &mut record.particles.positions {
            let local = before.pose().inverse_transform_point(*position) * growth;
            *position = check::clamped(after.pose().transform_point(local), MAX_COORDINATE);
        }
        for pin in record.holds.iter_mut().filter(|hold| hold.collider.is_none()) {
            pin.point = check::clamped(pin.point * growth, MAX_COORDINATE);
        }
        record.previous.clear();
        if before.scale == after.scale {
            record.send_particles(&mut self.backend);
        } else {
            self.relink_soft_body(entity);
        }
    }

    /// Lets go of a collider that is about to leave the backend. The next step finds it again if it is back.
    #[inline]
    pub(crate) fn suspend_attachments(&mut self, collider: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for place in 0..self.world.soft.records.len() {
            if self.world.soft.records[place].holds.iter().any(|hold| hold.collider == Some(collider)) {
                self.send_attachments(place, Some(collider));
            }
        }
    }

    pub(crate) fn send_attachments(&mut self, place: usize, except: Option<Entity>) {
        let record = &self.world.soft.records[place];
        if let Some(backend) = record.linked(&mut self.backend) {
            let mut buffers = SoftBuffers::default();
            buffers.collect_holds(&self.world, record, except, 0.0);
            backend.set_attachments(record.id(), &buffers.attachments);
        }
    }

    /// Forgets the attachments to a collider that has left the backend for good.
    #[inline]
    pub(crate) fn drop_attachments(&mut self, collider: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for record in &mut self.world.soft.records {
            record.holds.retain(|hold| hold.collider != Some(collider));
        }
    }
}
