//! One world: it applies the engine's edits to the shapes, and tells the index and the triggers what changed.

mod colliders;
mod deferred;
mod shape_queries;
#[cfg(test)]
mod tests;

use physics_design::{
    Aabb, Capabilities, ColliderDesc, ColliderId, CollisionFilter, Geometry, ICollider, IColliderShape,
    IPhysicsManager, IShapeQueries, PairChanges, Pose, RayCast, ShapeDesc, ShapeFilter, ShapeHit, ShapeId,
    ShapeKind, ShapeKinds,
};

use colliders::{Colliders, Compound, Members};
use deferred::Deferred;

use crate::broad_phase::{Class, Classes, Index, Shapes};
use crate::geometry::Surface;
use crate::query::Scene;
use crate::trigger::Triggers;

/// Lite's world, for a backend to embed: triggers, rays and shape queries on every kind of shape.
///
/// A full backend is this world plus a simulator. Pass on every edit, every query and
/// [`update`](IPhysicsManager::update), and teleport each body here once it has been simulated. The backend then
/// raises the same trigger events as lite, and answers queries with the same bits.
///
/// No result depends on the order of past edits, so a snapshot need not store this world. A clone shares meshes
/// with the original.
///
/// ```
/// use physics_design::glam::Vec3;
/// use physics_design::*;
/// use physics_lite::LiteWorld;
///
/// let (mut world, body, ball) = (LiteWorld::new(), ColliderId::new(0, 0), ShapeId::new(0, 0));
/// world.add_collider(body, &ColliderDesc::new(ColliderKind::Dynamic, Pose::IDENTITY));
/// world.add_shape(body, ball, &ShapeDesc::new(Geometry::Sphere { radius: 1.0 }));
///
/// // The simulator has moved the body.
/// world.set_world_transform(body, Pose::from(Vec3::X * 5.0));
///
/// let hit = world.raycast(&RayCast::new(Vec3::ZERO, Vec3::X, 10.0), &ShapeFilter::new(Layers::ALL));
/// assert_eq!(hit.map(|hit| (hit.shape, hit.distance)), Some((ball, 4.0)));
/// ```
#[derive(Clone, Default)]
pub struct LiteWorld {
    colliders: Colliders,
    space: Space,
}

/// The shapes, and all that must hear of a change to one.
#[derive(Default)]
struct Space {
    shapes: Shapes,
    index: Deferred<Index>,
    triggers: Triggers,
}

impl Clone for Space {
    fn clone(&self) -> Self {
        let index = Deferred::fresh(self.index.get(|index| index.refresh(&self.shapes)).clone());
        Self { shapes: self.shapes.clone(), index, triggers: self.triggers.clone() }
    }
}

impl Space {
    #[inline(always)]
    fn move_shape(&mut self, shape: usize, pose: Pose) {
        if self.shapes.move_to(shape, pose) {
            self.triggers.moved_within_leaf(shape);
        } else {
            self.request_leaf(shape);
        }
    }

    #[inline(never)]
    fn move_compound(&mut self, compound: &mut Compound, pose: Pose) {
        compound.pose = pose;
        for part in &compound.parts {
            self.move_shape(part.shape, part.world_pose(pose));
        }
    }

    #[inline(never)]
    fn request_leaf(&mut self, shape: usize) {
        self.index.invalidate().request(shape);
        self.triggers.changed(shape);
    }

    /// Files a new or edited shape under `class`.
    fn refile(&mut self, shape: usize, class: Class) {
        if let Some(old) = self.shapes.refile(shape, class).filter(|&old| old != class) {
            self.index.get_mut().remove(shape, old);
        }
        self.request_leaf(shape);
    }
}

impl std::fmt::Debug for LiteWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LiteWorld").finish_non_exhaustive()
    }
}

impl LiteWorld {
    /// An empty world.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `found` with every solid shape of a static collider whose bounding box meets `bounds`, whatever its
    /// filter. The order is not defined.
    pub fn static_solids_near(&self, bounds: Aabb, found: &mut dyn FnMut(ShapeId)) {
        self.scene().boxes_meeting(Classes::STATIC_SOLIDS, bounds.into(), found);
    }

    /// As [`static_solids_near`](Self::static_solids_near), for kinematic and dynamic colliders.
    pub fn moving_solids_near(&self, bounds: Aabb, found: &mut dyn FnMut(ShapeId)) {
        self.scene().boxes_meeting(Classes::MOVING_SOLIDS, bounds.into(), found);
    }

    /// What queries see, with every edit applied.
    #[inline]
    pub(crate) fn scene(&self) -> Scene<'_> {
        let shapes = &self.space.shapes;
        Scene { shapes, index: self.space.index.get(|index| index.refresh(shapes)) }
    }

    fn refile(&mut self, shape: usize, is_trigger: bool) {
        let shapes = &self.space.shapes;
        let is_static = self.colliders.is_static(shapes.details(shape).collider as usize);
        self.space.refile(shape, Class::new(is_static, is_trigger, &shapes[shape].geometry));
    }

    fn is_trigger(&self, shape: usize) -> bool {
        self.space.shapes[shape].class.is_some_and(Class::is_trigger)
    }
}

/// Builds the tree of a mesh now, so that no step or query pays for it.
pub(crate) fn cook(geometry: &Geometry) {
    Surface::of(geometry);
}

impl ICollider for LiteWorld {
    #[inline(always)]
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose) {
        match self.colliders.members(collider.index()) {
            Some(Members::Single(shape)) => self.space.move_shape(shape, pose),
            Some(Members::Compound(compound)) => self.space.move_compound(compound, pose),
            None => {}
        }
    }

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        cook(&desc.geometry);
        let shapes = &mut self.space.shapes;
        shapes.insert(shape, desc, collider.index());
        let pose = self.colliders.attach(shapes, shape.index(), desc.local_pose);
        shapes[shape.index()].set_pose(pose);
        self.refile(shape.index(), desc.is_trigger);
    }

    fn remove_shape(&mut self, _: ColliderId, shape: ShapeId) {
        let (Space { shapes, index, triggers }, shape) = (&mut self.space, shape.index());
        if let Some(class) = shapes[shape].class {
            triggers.remove(shapes, shape);
            index.get_mut().remove(shape, class);
            self.colliders.detach(shapes, shape);
            shapes.remove(shape);
        }
    }
}

impl IColliderShape for LiteWorld {
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose) {
        self.colliders.detach(&mut self.space.shapes, shape.index());
        let world_pose = self.colliders.attach(&mut self.space.shapes, shape.index(), pose);
        self.space.move_shape(shape.index(), world_pose);
    }

    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry) {
        cook(geometry);
        self.space.shapes[shape.index()].geometry = geometry.clone();
        self.refile(shape.index(), self.is_trigger(shape.index()));
    }

    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool) {
        self.refile(shape.index(), is_trigger);
    }

    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter) {
        self.space.shapes.set_filter(shape.index(), filter);
        self.refile(shape.index(), self.is_trigger(shape.index()));
    }
}

impl IPhysicsManager for LiteWorld {
    fn capabilities(&self) -> Capabilities {
        Capabilities::new(ShapeKinds::STANDARD.with(ShapeKind::Voxels))
            .with_height_field_holes()
            .with_surfaces()
    }

    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc) {
        self.colliders.insert(collider.index(), desc);
    }

    fn remove_collider(&mut self, collider: ColliderId) {
        self.colliders.remove(collider.index());
    }

    fn update(&mut self, changes: &mut PairChanges) {
        let Space { shapes, index, triggers } = &mut self.space;
        triggers.update(shapes, index.get_mut(), changes);
    }

    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.scene().raycast(ray, filter)
    }

    // It would be linked into every game, and those on the web count their bytes.
    #[cfg(not(target_family = "wasm"))]
    fn raycast_batch(&self, rays: &[RayCast], filter: &ShapeFilter<'_>, hits: &mut [Option<ShapeHit>]) {
        self.scene().raycast_batch(rays, filter, hits);
    }

    fn raycast_any(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
        self.scene().raycast_any(ray, filter)
    }

    fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.scene().raycast_all(ray, filter, hits);
    }

    fn shape_queries(&self) -> Option<&dyn IShapeQueries> {
        Some(self)
    }
}
