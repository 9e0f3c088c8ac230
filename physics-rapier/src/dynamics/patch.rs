//! A patch of a height field, or an edit of voxels. Rapier wakes every body at a collider that changes, so it is not told of one: its
//! stand-in stays, and leads to the new geometry.

use physics_design::sort::Sort;
use physics_design::{Aabb, ColliderKind, Geometry, ShapeId};

use super::Simulation;
use crate::collide::grown;
use crate::corrections::stand_ins::has_room_for;
use crate::scene::Scene;

/// Bodies this near to a patch wake, in metres. It is more than the range of a contact.
const WAKING_REACH: f32 = 0.05;

impl Simulation {
    /// Takes in the `geometry` that a shape is about to get, if it is a patch of the present one. Returns whether it
    /// did.
    pub(crate) fn patch_shape(&mut self, scene: &Scene, id: ShapeId, geometry: &Geometry) -> bool {
        let Some(shape) = scene.shape(id.index()).filter(|shape| !shape.desc.is_trigger) else {
            return false;
        };
        let Some(changed) = differences(&shape.desc.geometry, geometry) else { return false };
        let collider = self.colliders.get(id.index()).and_then(|&handle| self.solver.colliders.get(handle));
        if collider.is_some_and(|it| !has_room_for(it.shape(), geometry)) {
            return false;
        }
        match collider {
            Some(collider) => {
                let form = collider.shared_shape().clone();
                self.dispatch.release(&mut self.solver.narrow_phase);
                self.forms.replace(&*form, geometry);
                self.journal.has_patch = true;
            }
            // It may have grown towards a body.
            None => self.note_stray(id),
        }
        let mut near = Vec::new();
        for changed in changed {
            let bounds = grown(changed.transformed(scene.pose_of(shape)), WAKING_REACH);
            scene.moving_near(bounds, ColliderKind::Dynamic, |shape| {
                near.extend((!shape.desc.is_trigger).then_some(shape.collider));
            });
            self.soft.wake_within(bounds);
            self.contacts.disturb();
        }
        near.total_sort();
        near.dedup();
        near.into_iter().for_each(|body| _ = self.edit(body));
        true
    }
}

/// Boxes in the shape's frame around all that differs, if `new` is a patch of `old`.
fn differences(old: &Geometry, new: &Geometry) -> Option<Vec<Aabb>> {
    match (old, new) {
        (Geometry::HeightField { field: old, scale: old_scale }, Geometry::HeightField { field, scale }) => {
            (old_scale == scale)
                .then(|| field.difference(old).into_iter().map(|it| it.scaled(*scale)).collect())
        }
        (Geometry::Voxels { voxels: old, scale: old_scale }, Geometry::Voxels { voxels, scale }) => {
            (old_scale == scale && old.size() == voxels.size()).then(|| {
                let mut boxes = Vec::new();
                voxels.for_each_difference(old, |it| boxes.push(it.scaled(*scale)));
                boxes
            })
        }
        _ => None,
    }
}
