//! `validate`, which the programs rely on, does notice a backend that has strayed from the record.

use physics_core::design::*;
use physics_core::prelude::*;
use physics_lite::LitePhysics;

use crate::support::*;

/// Lite, but it ignores moves and removals.
struct Deaf(Box<dyn IPhysicsManager>);

struct DeafPhysics;

impl IPhysics for DeafPhysics {
    fn name(&self) -> &'static str {
        "deaf"
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        Ok(Box::new(Deaf(LitePhysics::new().create_manager()?)))
    }
}

impl ICollider for Deaf {
    fn set_world_transform(&mut self, _: ColliderId, _: Pose) {}
    fn remove_shape(&mut self, _: ColliderId, _: ShapeId) {}

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        self.0.add_shape(collider, shape, desc);
    }
}

impl IColliderShape for Deaf {
    fn set_local_pose(&mut self, _: ShapeId, _: Pose) {}
    fn set_geometry(&mut self, _: ShapeId, _: &Geometry) {}
    fn set_trigger(&mut self, _: ShapeId, _: bool) {}
    fn set_filter(&mut self, _: ShapeId, _: CollisionFilter) {}
}

impl IPhysicsManager for Deaf {
    fn remove_collider(&mut self, _: ColliderId) {}
    fn update(&mut self, _: &mut PairChanges) {}

    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc) {
        self.0.add_collider(collider, desc);
    }

    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.0.raycast(ray, filter)
    }

    fn shape_queries(&self) -> Option<&dyn IShapeQueries> {
        self.0.shape_queries()
    }
}

#[test]
fn a_backend_that_missed_an_edit_is_found() -> TestResult {
    type Edit = fn(&mut Engine, Entity) -> TestResult;
    let edits: [Edit; 3] = [
        |engine, it| engine.set_position(it, Vec3::X * 3.0),
        |engine, it| engine.shape_mut(engine.collider(it)?.shapes()[0])?.set_trigger(true),
        |engine, it| engine.destroy_entity(it),
    ];
    for edit in edits {
        let mut engine = Engine::new(DeafPhysics)?;
        let ball = engine
            .spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::sphere(1.0)))?;
        engine.validate()?;
        edit(&mut engine, ball)?;
        assert!(
            matches!(engine.validate(), Err(PhysicsError::Inconsistent(text)) if text.contains("the backend"))
        );
    }
    Ok(())
}
