//! What nearly every game needs: `use physics_core::prelude::*;`.

pub use crate::glam::{Quat, Vec3};
pub use crate::{
    Collider, ColliderKind, ColliderShape, CollisionFilter, Engine, Entity, Event, EventKind, Hit, IPhysics,
    Joint, JointId, Layers, Material, PhysicsError, PhysicsManager, Pose, QueryFilter, Ray, Script, ShapeId,
    Touch, Transform,
};
