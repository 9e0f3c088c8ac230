//! A patch of a height field. Rapier wakes every body at a collider that changes, so it is not told of one: its
//! stand-in stays, and leads to the new field.

use physics_design::{ColliderKind, Geometry, ShapeId};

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
        let (Geometry::HeightField { field: old, scale: old_scale }, Geometry::HeightField { field, scale }) =
            (&shape.desc.geometry, geometry)
        else {
            return false;
        };
        let collider = self.colliders.get(id.index()).and_then(|&handle| self.solver.colliders.get(handle));
        if old_scale != scale || collider.is_some_and(|it| !has_room_for(it.shape(), geometry)) {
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
        if let Some(changed) = field.difference(old) {
            let bounds = grown(changed.scaled(*scale).transformed(scene.pose_of(shape)), WAKING_REACH);
            let mut near = Vec::new();
            scene.moving_near(bounds, ColliderKind::Dynamic, |shape| {
                near.extend((!shape.desc.is_trigger).then_some(shape.collider));
            });
            near.sort_unstable();
            near.into_iter().for_each(|body| _ = self.edit(body));
            self.soft.wake_within(bounds);
            self.contacts.disturb();
        }
        true
    }
}
