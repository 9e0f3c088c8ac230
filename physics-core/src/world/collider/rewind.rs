//! After a restore in place, edits the backend's colliders and shapes until it has those of the record.
//!
//! It hands over geometry only. A backend that simulates is given the rest with its solver's state.

use physics_design::{ColliderDesc, ColliderKind, ShapeId};

use super::{Colliders, CollidersImage, EditContext};
use crate::base::entity::Entity;
use crate::stored::Stored;
use crate::world::scene::{SceneImage, Transform};

/// A collider as the backend has it.
struct Uploaded {
    entity: Entity,
    kind: ColliderKind,
    world: Transform,
}

impl Uploaded {
    /// Whether a teleport is all that it takes to make this into `other`.
    fn has_form_of(&self, other: &Self) -> bool {
        (self.entity, self.kind) == (other.entity, other.kind) && self.world.scale.is_same(&other.world.scale)
    }
}

impl Colliders {
    /// The backend has what the two images say. Of those, the colliders and shapes at these sorted indices may differ
    /// from the record.
    pub(crate) fn upload_differences(
        &self,
        cx: &mut EditContext<'_>,
        (scene_before, before): (&SceneImage, &CollidersImage),
        colliders: &[usize],
        shapes: &[usize],
    ) {
        let manager = &mut cx.backend.manager;
        // A backend that keeps the shapes in a list by id then only edits its end.
        for (id, entity) in shapes.iter().rev().filter_map(|&index| before.shape_in_backend(index)) {
            manager.remove_shape(entity.collider_id(), id);
        }
        let is_unchanged = |id: &&ShapeId| shapes.binary_search(&id.index()).is_err();
        let mut added = Vec::new();
        for &index in colliders {
            let old = before.collider_in_backend(index).zip(scene_before.entity_at(index));
            let old = old.map(|(record, (entity, &world))| Uploaded { entity, kind: record.kind, world });
            let new = cx.scene.entity_at(index as u32).and_then(|entity| {
                let record = self.get(entity).filter(|record| record.in_backend)?;
                Some(Uploaded { entity, kind: record.kind, world: *cx.scene.world(entity) })
            });
            if let Some((old, new)) = old.as_ref().zip(new.as_ref()).filter(|(old, new)| old.has_form_of(new))
            {
                if !old.world.is_same(&new.world) {
                    manager.set_world_transform(new.entity.collider_id(), new.world.pose());
                }
                continue;
            }
            if let Some((Uploaded { entity, .. }, record)) = old.zip(before.collider_in_backend(index)) {
                for &id in
                    record.shapes.iter().rev().filter(is_unchanged).filter(|&&id| self.shape(id).in_backend)
                {
                    manager.remove_shape(entity.collider_id(), id);
                }
                manager.remove_collider(entity.collider_id());
            }
            if let Some(Uploaded { entity, kind, world }) = new {
                manager.add_collider(entity.collider_id(), &ColliderDesc::new(kind, world.pose()));
                added.extend(self.record(entity).shapes.iter().filter(is_unchanged));
            }
        }
        let present = |&index: &usize| Some(ShapeId::new(index as u32, self.shapes.generation(index)?));
        for id in added.into_iter().chain(shapes.iter().filter_map(present)) {
            let shape = self.get_shape(id).filter(|shape| shape.in_backend);
            if let Some((entity, desc)) = shape.and_then(|shape| Some((shape.entity, self.describe(cx, id)?)))
            {
                cx.backend.manager.add_shape(entity.collider_id(), id, &desc);
            }
        }
    }
}
