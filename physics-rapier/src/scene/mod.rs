//! The colliders and shapes as the engine last left them, with trees over their bounds.
//!
//! Every edit lands here at once, and queries and triggers read nothing else. Rapier's own world copies the
//! solids just before it steps. So a query is never stale, and cannot disturb the simulation.

mod index;
mod sweep;
mod tree;

use physics_design::glam::Vec3;
use physics_design::{Aabb, ColliderDesc, ColliderId, ColliderKind, Geometry, Pose, ShapeDesc, ShapeId};
use smallvec::SmallVec;

pub(crate) use index::{Classes, Index};
pub(crate) use sweep::{Sweep, nearest_leaves};

use crate::slots::{SlotQueue, Slots};

#[derive(Clone, Debug)]
pub(crate) struct Collider {
    pub(crate) id: ColliderId,
    pub(crate) kind: ColliderKind,
    pub(crate) pose: Pose,
    pub(crate) shapes: SmallVec<[ShapeId; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) id: ShapeId,
    pub(crate) collider: ColliderId,
    pub(crate) is_static: bool,
    /// In world space.
    pub(crate) pose: Pose,
    pub(crate) desc: ShapeDesc,
}

impl Shape {
    /// A box around the shape in world space. A plane has none.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        bounds_at(&self.desc.geometry, self.pose)
    }
}

/// A box around `geometry` at `pose`. A plane has none.
#[inline]
pub(crate) fn bounds_at(geometry: &Geometry, pose: Pose) -> Option<Aabb> {
    match *geometry {
        Geometry::Sphere { radius } => Some(Aabb::around(pose.position, Vec3::splat(radius))),
        _ => Some(geometry.local_bounds()?.transformed(pose)),
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scene {
    colliders: Slots<Collider>,
    shapes: Slots<Shape>,
    index: Index,
    /// The shapes added, moved or edited since the trigger pairs were last brought up to date.
    pub(crate) changed: SlotQueue,
}

impl Scene {
    #[inline]
    pub(crate) fn collider(&self, slot: usize) -> Option<&Collider> {
        self.colliders.get(slot)
    }

    #[inline]
    pub(crate) fn shape(&self, slot: usize) -> Option<&Shape> {
        self.shapes.get(slot)
    }

    pub(crate) fn shapes_of<'a>(&'a self, collider: &'a Collider) -> impl Iterator<Item = &'a Shape> {
        collider.shapes.iter().filter_map(|id| self.shapes.get(id.index()))
    }

    #[inline]
    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn add_collider(&mut self, id: ColliderId, desc: &ColliderDesc) {
        let collider = Collider { id, kind: desc.kind, pose: desc.pose, shapes: SmallVec::new() };
        self.colliders.insert(id.index(), collider);
    }

    pub(crate) fn remove_collider(&mut self, id: ColliderId) {
        self.colliders.remove(id.index());
    }

    pub(crate) fn set_pose(&mut self, id: ColliderId, pose: Pose) {
        let Some(collider) = self.colliders.get_mut(id.index()) else { return };
        collider.pose = pose;
        for id in &collider.shapes {
            if let Some(shape) = self.shapes.get_mut(id.index()) {
                shape.pose = pose * shape.desc.local_pose;
                self.index.place(shape);
                self.changed.push(id.index());
            }
        }
    }

    pub(crate) fn add_shape(&mut self, collider: ColliderId, id: ShapeId, desc: &ShapeDesc) {
        let Some(owner) = self.colliders.get_mut(collider.index()) else { return };
        owner.shapes.push(id);
        let is_static = owner.kind == ColliderKind::Static;
        let shape = Shape { id, collider, is_static, pose: owner.pose * desc.local_pose, desc: desc.clone() };
        self.index.place(self.shapes.insert(id.index(), shape));
        self.changed.push(id.index());
    }

    pub(crate) fn remove_shape(&mut self, id: ShapeId) {
        let Some(shape) = self.shapes.remove(id.index()) else { return };
        self.index.remove(&shape);
        if let Some(owner) = self.colliders.get_mut(shape.collider.index())
            && let Some(position) = owner.shapes.iter().position(|&other| other == id)
        {
            owner.shapes.swap_remove(position);
        }
    }

    pub(crate) fn edit_shape(&mut self, id: ShapeId, edit: impl FnOnce(&mut ShapeDesc)) {
        let Some(shape) = self.shapes.get_mut(id.index()) else { return };
        let Some(owner) = self.colliders.get(shape.collider.index()) else { return };
        self.index.remove(shape);
        edit(&mut shape.desc);
        shape.pose = owner.pose * shape.desc.local_pose;
        self.index.place(shape);
        self.changed.push(id.index());
    }

    /// Restores the quality of the trees after a step's worth of edits.
    pub(crate) fn tidy(&mut self) {
        self.index.tidy();
    }
}

/// What depends on a scene's history, and decides in which order the simulation meets its shapes.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Arrangement {
    index: Index,
    shapes_by_collider: Vec<Vec<ShapeId>>,
}

#[cfg(feature = "serde")]
impl Scene {
    pub(crate) fn arrangement(&self) -> Arrangement {
        let shapes_by_collider = self.colliders.values().map(|collider| collider.shapes.to_vec()).collect();
        Arrangement { index: self.index.clone(), shapes_by_collider }
    }

    /// Takes over the arrangement of a scene with the same shapes.
    pub(crate) fn arrange(
        &mut self,
        Arrangement { index, shapes_by_collider }: Arrangement,
    ) -> Result<(), &'static str> {
        let sorted = |lists: &[Vec<ShapeId>]| -> Vec<_> {
            lists
                .iter()
                .cloned()
                .map(|mut list| {
                    list.sort_unstable();
                    list
                })
                .collect()
        };
        if sorted(&shapes_by_collider) != sorted(&self.arrangement().shapes_by_collider) {
            return Err("it has other shapes");
        }
        let slots: Vec<usize> = self.colliders.iter().map(|(slot, _)| slot).collect();
        for (slot, shapes) in slots.into_iter().zip(shapes_by_collider) {
            if let Some(collider) = self.colliders.get_mut(slot) {
                collider.shapes = shapes.into();
            }
        }
        self.index = index;
        Ok(())
    }
}
