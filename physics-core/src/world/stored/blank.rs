//! A backend that holds nothing, on which stored data is built by the engine's own calls.

use physics_design::{
    BackendError, Capabilities, ColliderDesc, ColliderId, CollisionFilter, Geometry, ICollider,
    IColliderShape, IPhysics, IPhysicsManager, PairChanges, Pose, RayCast, ShapeDesc, ShapeFilter, ShapeHit,
    ShapeId, ShapeKinds,
};

pub(super) struct Blank;

impl IPhysics for Blank {
    fn name(&self) -> &'static str {
        "blank"
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        Ok(Box::new(Self))
    }
}

impl ICollider for Blank {
    fn set_world_transform(&mut self, _: ColliderId, _: Pose) {}
    fn add_shape(&mut self, _: ColliderId, _: ShapeId, _: &ShapeDesc) {}
    fn remove_shape(&mut self, _: ColliderId, _: ShapeId) {}
}

impl IColliderShape for Blank {
    fn set_local_pose(&mut self, _: ShapeId, _: Pose) {}
    fn set_geometry(&mut self, _: ShapeId, _: &Geometry) {}
    fn set_trigger(&mut self, _: ShapeId, _: bool) {}
    fn set_filter(&mut self, _: ShapeId, _: CollisionFilter) {}
}

impl IPhysicsManager for Blank {
    fn capabilities(&self) -> Capabilities {
        Capabilities::new(ShapeKinds::STANDARD).with_height_field_holes()
    }

    fn add_collider(&mut self, _: ColliderId, _: &ColliderDesc) {}
    fn remove_collider(&mut self, _: ColliderId) {}
    fn update(&mut self, _: &mut PairChanges) {}

    fn raycast(&self, _: &RayCast, _: &ShapeFilter<'_>) -> Option<ShapeHit> {
        None
    }
}
