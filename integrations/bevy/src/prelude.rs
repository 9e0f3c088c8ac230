//! What nearly every game needs: `use physics_bevy::prelude::*;`. No name in it is also in Bevy's prelude.

pub use physics_core::{Explosion, TriggerMode};

pub use crate::{
    AxisLocks, BodySettings, BrokeOff, Character, CharacterInput, CharacterState, Collider, ColliderShape,
    CollisionEnter, CollisionExit, CollisionFilter, ConstantForce, Continuous, Destructible,
    FollowsTransform, GravityZone, Hit, Impact, ImpactThreshold, Joint, JointBodies, JointBroke, Layers,
    Mass, NoCollisionEvents, NoInterpolation, Physics, PhysicsError, PhysicsMaterial, PhysicsMut,
    PhysicsPlugin, PhysicsSettings, PhysicsSnapshot, PhysicsSystems, PhysicsWorld, Shattered, SpatialFilter,
    Spring, TriggerEnter, TriggerExit, Vehicle, VehicleInput, VehicleWheel, Velocity, Water, Wheel, Wind,
    sync_physics,
};
#[cfg(feature = "mesh")]
pub use crate::{HierarchyShapes, MeshForm};
#[cfg(feature = "gizmos")]
pub use crate::{PhysicsDebugPlugin, PhysicsGizmos};
#[cfg(feature = "picking")]
pub use crate::{PhysicsPickable, PhysicsPickingPlugin, PhysicsPickingSettings};
