//! What a game puts on its entities. All of it is plain data, which is checked when it reaches the engine.
//!
//! A saved scene names types by their paths, so each reflected type has a `type_path` that no move of a file changes.

mod body;
mod character;
mod collider;
mod drive_train;
mod geometry;
mod joint;
mod mirror;
mod shape;
mod surface;
mod vehicle;
mod volume;

pub use body::{AxisLocks, BodySettings, ConstantForce, Destructible, Mass, SleepThresholds, Velocity};
pub use character::{Character, CharacterHit, CharacterInput, CharacterShape, CharacterState};
pub use collider::{
    Collider, Continuous, FollowsTransform, ImpactThreshold, NoCollisionEvents, NoInterpolation,
};
pub use drive_train::{Curve, Differential, DriveTrain, Gear, Gearbox, TyreCurves};
pub(crate) use geometry::Parts;
pub use geometry::{Geometry, SharedGeometry};
pub use joint::{
    Joint, JointAxis, JointBodies, JointCoordinate, JointKind, JointLimit, JointMotor, OrientationMotor,
    Spring, SpringMode,
};
pub(crate) use mirror::Mirror;
pub use shape::ColliderShape;
pub use surface::{CollisionFilter, CollisionGroup, Combine, CombineMode, Layers, PhysicsMaterial};
pub use vehicle::{
    Aerodynamics, AntiRollBar, Balance, Tracks, Vehicle, VehicleInput, VehicleWheel, Wheel, WheelShape,
};
pub use volume::{GravityDirection, GravityZone, Water, Wave, Wind};

/// What every file here needs.
mod imports {
    pub(super) use bevy_ecs::prelude::*;
    pub(super) use bevy_math::prelude::*;
    pub(super) use bevy_reflect::prelude::*;
    pub(super) use bevy_transform::components::Transform;

    pub(super) use super::mirror::{Mirror, mirror_enum, mirror_struct};
}
