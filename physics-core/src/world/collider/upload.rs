//! Hands colliders and shapes to the backend, and takes them back.

use physics_design::{BodyDesc, ColliderDesc, Pose, ShapeDesc, ShapeId, Velocity};

use super::{ColliderState, Colliders, EditContext};
use crate::base::entity::Entity;
use crate::world::backend::Backend;

/// The part of a shape that an edit changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    /// Geometry, offset or scale, each of which can affect the others.
    Form,
    /// Some heights or holes of a height field.
    Patch,
    /// Some voxels.
    Cells,
    Trigger,
    Filter,
    Material,
    /// Its one-way direction, surface velocity or material table.
    Surface,
    Density,
    Tag,
}

impl Colliders {
    pub(crate) fn upload(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        self.send_mass(cx, entity);
        let (id, record) = (entity.collider_id(), self.record_mut(entity));
        debug_assert!(!record.in_backend && cx.scene.is_active(entity), "{entity:?} must not be uploaded");
        record.in_backend = true;
        cx.backend.manager.add_collider(id, &ColliderDesc::new(record.kind, cx.scene.world(entity).pose()));
        self.sync_shapes(cx, entity);
        self.send_body(cx.backend, entity);
        self.send_exclusions(cx.backend, entity, false);
        let record = self.record(entity);
        if let Some(dynamics) = cx.backend.dynamics().filter(|_| record.is_simulated()) {
            if record.body().is_sleeping {
                dynamics.set_sleeping(id, true);
            } else if record.body().velocity != Velocity::ZERO {
                dynamics.set_velocity(id, record.body().velocity);
            }
        }
    }

    /// Gives a new backend all that the old one had.
    pub(crate) fn upload_all(&mut self, cx: &mut EditContext<'_>) {
        let mut uploaded: Vec<Entity> = cx.scene.entities().collect();
        uploaded.retain(|&entity| self.get(entity).is_some_and(|record| record.in_backend));
        for &entity in &uploaded {
            self.record_mut(entity).in_backend = false;
            for position in 0..self.record(entity).shapes.len() {
                self.set_shape_in_backend(self.record(entity).shapes[position], false);
            }
        }
        uploaded.into_iter().for_each(|entity| self.upload(cx, entity));
    }

    pub(crate) fn withdraw(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        self.send_exclusions(cx.backend, entity, true);
        self.record_mut(entity).in_backend = false;
        self.sync_shapes(cx, entity);
        cx.backend.manager.remove_collider(entity.collider_id());
        // It wakes, since what it rests on may be gone when it is uploaded again.
        self.note_sleep(entity, false);
    }

    /// Follows a teleport of any entity. A jump to another position cancels a pending `move_to`, which would
    /// otherwise drag the collider straight back.
    #[inline]
    pub(crate) fn teleported(
        &mut self,
        backend: &mut Backend,
        entity: Entity,
        has_shifted: bool,
        after: Pose,
    ) {
        let Some(record) = self.get(entity) else { return };
        let minds = record.minds_teleports();
        if record.in_backend {
            backend.manager.set_world_transform(entity.collider_id(), after);
        }
        if minds {
            self.disturb(backend, entity, has_shifted);
        }
    }

    #[inline(never)]
    fn disturb(&mut self, backend: &mut Backend, entity: Entity, has_shifted: bool) {
        if has_shifted {
            self.record_mut(entity).body_mut().target = None;
        }
        self.wake(backend, entity);
    }

    /// Follows a change of any entity's world scale.
    pub(crate) fn rescaled(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        if self.get(entity).is_some() {
            self.sync_shapes(cx, entity);
            self.body_changed(cx, entity);
        }
    }

    fn sync_shapes(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        // A backend that keeps the shapes in a list by id then only edits its end. Reused ids come in falling order.
        let ColliderState { shapes, in_backend, .. } = self.record(entity);
        let (count, is_forwards) = (shapes.len(), *in_backend == (shapes.first() <= shapes.last()));
        for turn in 0..count {
            let position = if is_forwards { turn } else { count - 1 - turn };
            self.sync_shape(cx, self.record(entity).shapes[position], Aspect::Form);
        }
    }

    /// Adds, removes or updates the backend's copy of a shape, whichever its record calls for.
    pub(super) fn sync_shape(&mut self, cx: &mut EditContext<'_>, id: ShapeId, aspect: Aspect) {
        let entity = self.shape(id).entity;
        let desc = self.record(entity).in_backend.then(|| self.describe(cx, id)).flatten();
        let was_in_backend = self.set_shape_in_backend(id, desc.is_some());
        let manager = &mut cx.backend.manager;
        match (was_in_backend, desc) {
            (false, None) => {}
            (false, Some(desc)) => manager.add_shape(entity.collider_id(), id, &desc),
            (true, None) => manager.remove_shape(entity.collider_id(), id),
            (true, Some(desc)) => match aspect {
                Aspect::Form => {
                    manager.set_geometry(id, &desc.geometry);
                    manager.set_local_pose(id, desc.local_pose);
                    // A scale may have mirrored it.
                    if desc.surface.is_some() {
                        manager.set_surface(id, desc.surface.as_ref());
                    }
                }
                Aspect::Patch | Aspect::Cells => manager.set_geometry(id, &desc.geometry),
                Aspect::Trigger => manager.set_trigger(id, desc.is_trigger),
                Aspect::Filter => manager.set_filter(id, desc.filter),
                Aspect::Material => manager.set_material(id, desc.material),
                Aspect::Surface => manager.set_surface(id, desc.surface.as_ref()),
                Aspect::Density | Aspect::Tag => {}
            },
        }
    }

    pub(super) fn describe(&self, cx: &EditContext<'_>, id: ShapeId) -> Option<ShapeDesc> {
        let record = self.shape(id);
        let scale = cx.scene.world(record.entity).scale;
        let (geometry, local_pose) = record.definition.scaled(scale)?;
        let mut desc = ShapeDesc::new(geometry);
        desc.local_pose = local_pose;
        desc.is_trigger = record.definition.is_trigger;
        desc.filter = self.effective_filter(&record.definition);
        desc.material = record.definition.material;
        desc.surface = record.definition.scaled_surface(scale);
        Some(desc)
    }

    pub(crate) fn send_body(&self, backend: &mut Backend, entity: Entity) {
        let record = self.record(entity);
        if let Some(dynamics) = backend.dynamics().filter(|_| record.is_simulated()) {
            let body = record.body();
            dynamics.set_body(
                entity.collider_id(),
                &BodyDesc::new(body.sent_mass, body.settings, record.is_continuous),
            );
        }
    }
}
