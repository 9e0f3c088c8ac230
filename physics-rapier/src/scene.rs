//! The colliders and shapes as the engine last left them, in lite's world and as plain records.
//!
//! Every edit lands here at once, and queries and triggers read nothing else. Rapier's own world copies the
//! solids just before it steps. So a query is never stale, and cannot disturb the simulation.
//!
//! The order in which lite finds shapes depends on its history, which a snapshot does not keep. No result may
//! depend on that order.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::{
    Aabb, ColliderDesc, ColliderId, ColliderKind, ICollider, IPhysicsManager, Pose, ShapeDesc, ShapeId,
};
use physics_lite::LiteWorld;
use smallvec::SmallVec;

use crate::slots::Slots;

#[derive(Clone, Debug)]
pub(crate) struct Collider {
    pub(crate) id: ColliderId,
    pub(crate) kind: ColliderKind,
    pub(crate) pose: Pose,
    /// In the order of their ids.
    pub(crate) shapes: SmallVec<[ShapeId; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) id: ShapeId,
    pub(crate) collider: ColliderId,
    pub(crate) kind: ColliderKind,
    pub(crate) desc: ShapeDesc,
}

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub(crate) lite: LiteWorld,
    colliders: Slots<Collider>,
    shapes: Slots<Shape>,
    kinematic_count: u32,
    /// False promises that no shape has a moving surface or rolling resistance. No result depends on it.
    pub(crate) has_had_active_surface: bool,
    /// The bodies that drop through one-way shapes in the coming step, and the direction of those.
    pub(crate) drops: BTreeMap<ColliderId, Vec3>,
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

    pub(crate) fn solids_of(&self, collider: ColliderId) -> impl Iterator<Item = &Shape> {
        let ids = self.collider(collider.index()).map_or(&[][..], |collider| &collider.shapes);
        ids.iter().filter_map(|id| self.shapes.get(id.index())).filter(|shape| !shape.desc.is_trigger)
    }

    /// Where a shape is in the world.
    #[inline]
    pub(crate) fn pose_of(&self, shape: &Shape) -> Pose {
        self.collider(shape.collider.index()).map_or(Pose::IDENTITY, |owner| owner.pose)
            * shape.desc.local_pose
    }

    /// Visits the static and kinematic solids whose boxes meet `bounds`.
    pub(crate) fn ground_near<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Shape)) {
        self.lite
            .static_solids_near(bounds, &mut |id| self.shape(id.index()).into_iter().for_each(&mut visit));
        if self.kinematic_count > 0 {
            self.moving_near(bounds, ColliderKind::Kinematic, visit);
        }
    }

    /// Visits the solids of `kind`, which is not static, whose boxes meet `bounds`.
    pub(crate) fn moving_near<'a>(
        &'a self,
        bounds: Aabb,
        kind: ColliderKind,
        mut visit: impl FnMut(&'a Shape),
    ) {
        self.lite.moving_solids_near(bounds, &mut |id| {
            self.shape(id.index()).filter(|shape| shape.kind == kind).into_iter().for_each(&mut visit);
        });
    }

    pub(crate) fn add_collider(&mut self, id: ColliderId, desc: &ColliderDesc) {
        self.lite.add_collider(id, desc);
        self.kinematic_count += u32::from(desc.kind == ColliderKind::Kinematic);
        let collider = Collider { id, kind: desc.kind, pose: desc.pose, shapes: SmallVec::new() };
        self.colliders.insert(id.index(), collider);
    }

    pub(crate) fn remove_collider(&mut self, id: ColliderId) {
        if let Some(collider) = self.colliders.remove(id.index()) {
            self.lite.remove_collider(id);
            self.kinematic_count -= u32::from(collider.kind == ColliderKind::Kinematic);
        }
    }

    #[inline]
    pub(crate) fn set_pose(&mut self, id: ColliderId, pose: Pose) {
        if let Some(collider) = self.colliders.get_mut(id.index()) {
            collider.pose = pose;
            self.lite.set_world_transform(id, pose);
        }
    }

    pub(crate) fn add_shape(&mut self, collider: ColliderId, id: ShapeId, desc: &ShapeDesc) {
        let Some(owner) = self.colliders.get_mut(collider.index()) else { return };
        self.lite.add_shape(collider, id, desc);
        self.has_had_active_surface |= crate::surface::is_active(desc);
        owner.shapes.insert(owner.shapes.partition_point(|&other| other < id), id);
        self.shapes.insert(id.index(), Shape { id, collider, kind: owner.kind, desc: desc.clone() });
    }

    pub(crate) fn remove_shape(&mut self, id: ShapeId) {
        let Some(shape) = self.shapes.remove(id.index()) else { return };
        self.lite.remove_shape(shape.collider, id);
        if let Some(owner) = self.colliders.get_mut(shape.collider.index())
            && let Ok(position) = owner.shapes.binary_search(&id)
        {
            owner.shapes.remove(position);
        }
    }

    /// For an edit that the caller also makes in [`lite`](Self::lite).
    pub(crate) fn desc_mut(&mut self, id: ShapeId) -> Option<&mut ShapeDesc> {
        Some(&mut self.shapes.get_mut(id.index())?.desc)
    }
}
