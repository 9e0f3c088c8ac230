//! One world: colliders and shapes by id, and the three traits through which the engine reaches them.
//!
//! The engine only names ids that it has added, so a lookup cannot fail.

use std::collections::BTreeMap;

use physics_design::{
    Capabilities, ColliderDesc, ColliderId, ColliderKind, CollisionFilter, Geometry, ICollider,
    IColliderShape, IPhysicsManager, PairChanges, PairTracker, Pose, RayCast, ShapeDesc, ShapeFilter,
    ShapeHit, ShapeId, ShapeKind, ShapeKinds,
};

use crate::sweep::{Placed, trigger_pairs};

#[derive(Default)]
pub(crate) struct World {
    colliders: BTreeMap<ColliderId, ColliderDesc>,
    shapes: BTreeMap<ShapeId, (ColliderId, ShapeDesc)>,
    tracker: PairTracker,
}

impl World {
    /// Every shape where it is now. Nothing is cached, so a query always sees the latest edit.
    fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.shapes.iter().map(|(&id, (collider, desc))| {
            let owner = &self.colliders[collider];
            let is_static = owner.kind == ColliderKind::Static;
            Placed { id, collider: *collider, is_static, desc, pose: owner.pose * desc.local_pose }
        })
    }

    fn hits(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> impl Iterator<Item = ShapeHit> {
        self.placed()
            .filter(|shape| filter.accepts(shape.id, shape.desc.filter.layers, shape.desc.is_trigger))
            .filter_map(|shape| {
                let hit = shape.desc.geometry.raycast_solid(shape.pose, ray)?;
                Some(ShapeHit::new(shape.id, hit.distance, ray.point_at(hit.distance), hit.normal))
            })
    }

    fn edit(&mut self, shape: ShapeId, edit: impl FnOnce(&mut ShapeDesc)) {
        self.shapes.entry(shape).and_modify(|(_, desc)| edit(desc));
    }
}

impl IPhysicsManager for World {
    fn capabilities(&self) -> Capabilities {
        Capabilities::new(ShapeKinds::of(&[ShapeKind::Sphere, ShapeKind::Cuboid]))
    }

    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc) {
        self.colliders.insert(collider, *desc);
    }

    fn remove_collider(&mut self, collider: ColliderId) {
        self.colliders.remove(&collider);
    }

    fn update(&mut self, triggers: &mut PairChanges) {
        let overlapping = trigger_pairs(self.placed());
        self.tracker.report(overlapping, triggers);
    }

    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.hits(ray, filter).min_by(ShapeHit::nearest_first)
    }

    /// Optional: the default calls `raycast` once per hit.
    fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        hits.extend(self.hits(ray, filter));
    }
}

impl ICollider for World {
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose) {
        self.colliders.entry(collider).and_modify(|desc| desc.pose = pose);
    }

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        self.shapes.insert(shape, (collider, desc.clone()));
    }

    fn remove_shape(&mut self, _: ColliderId, shape: ShapeId) {
        self.shapes.remove(&shape);
    }
}

impl IColliderShape for World {
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose) {
        self.edit(shape, |desc| desc.local_pose = pose);
    }

    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry) {
        self.edit(shape, |desc| desc.geometry = geometry.clone());
    }

    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool) {
        self.edit(shape, |desc| desc.is_trigger = is_trigger);
    }

    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter) {
        self.edit(shape, |desc| desc.filter = filter);
    }
}
