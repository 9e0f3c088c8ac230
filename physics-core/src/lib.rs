//! One 3D physics API for games. The backend is chosen when the [`Engine`] is constructed, and nothing else in
//! the game depends on that choice.
//!
//! An [`Engine`] holds entities. An entity has a [`Transform`], and may have a parent, one [`Collider`] made of
//! [`ColliderShape`]s, and [`Script`]s. [`Engine::update`] advances in fixed steps, [`Engine::events`] tells what
//! touched what, and the [`PhysicsManager`] answers queries.
//!
//! Units are metres, kilograms, seconds and radians. Y is up, and axes are right-handed.
//!
//! # Errors
//!
//! No input panics. A call that is refused returns a [`PhysicsError`] that names the value and the cause, and
//! leaves the engine as it was. Every call that takes a handle refuses a stale one with
//! [`PhysicsError::StaleHandle`], and every call that takes a number refuses one that is not finite, or beyond
//! the [`limits`], with [`PhysicsError::InvalidValue`].

// From the bottom up. Each module uses only those before it in this list, which `tests/layers.rs` checks.
mod base;

mod stored;

mod world;

pub mod subsystem;

mod engine;

mod features;

mod format;

mod debug;

#[cfg(feature = "gltf")]
mod gltf;

pub mod prelude;

pub use physics_design as design;
pub use physics_design::{
    Aabb, Axis, AxisLocks, BodySettings, ColliderKind, CollisionFilter, CollisionGroup, Combine, CombineMode,
    ContactPoint, ConvexHull, DecompositionOptions, Geometry, HeightField, IPhysics, Impact, JointCoordinate,
    JointId, JointLimit, JointLoad, JointMotor, Layers, MassProperties, Material, MeshError,
    OrientationMotor, ParticleId, Particles, Pose, ShapeId, ShapeKind, ShapeKinds, SimulationSettings,
    SleepThresholds, SoftBodySettings, SoftMesh, Spring, SpringMode, TriangleId, TriangleMesh, Velocity,
    VoxelError, Voxels, glam,
};

pub use physics_design::{MaterialTable, TaggedMaterial};

pub use base::entity::Entity;
pub use base::error::{PhysicsError, ScriptError};
pub use base::feature::{Feature, Handle, Obstacle};
pub use base::limits;
pub use debug::{DebugKind, DebugLine, DebugOptions, Statistics};
pub use engine::Engine;
pub use engine::clock::FrameReport;
pub use engine::restore::Restored;
pub use engine::script::Script;
pub use engine::snapshot::Snapshot;
pub use features::character::{
    Character, CharacterHit, CharacterMove, CharacterMut, CharacterRef, CharacterShape, CharacterView,
    Surface,
};
pub use features::destruction::Destructible;
pub use features::explosion::{Explosion, Falloff};
pub use features::grab::Grab;
pub use features::history::Past;
pub use features::joint::{Joint, JointKind, JointMut, JointRef, JointView};
pub use features::prefab::Prefab;
pub use features::ragdoll::{Bone, Ragdoll, RagdollMode, RagdollMotors, RagdollMut, RagdollRef, RagdollView};
pub use features::soft::{ParticleAnchor, SoftBody, SoftBodyMut, SoftBodyRef, SoftBodyView, WithSoftBodies};
pub use features::vehicle::{
    Aerodynamics, AntiRollBar, Balance, Curve, Differential, DriveTrain, Gear, Gearbox, Tracks, TyreCurves,
    Vehicle, VehicleInput, VehicleMut, VehicleRef, VehicleView, Wheel, WheelShape, WheelState,
};
pub use features::volume::{GravityDirection, GravityZone, Submersion, Water, WaterSample, Wave, Wind};
#[cfg(feature = "serde")]
pub use format::{Level, SnapshotReader};
#[cfg(feature = "gltf")]
pub use gltf::{
    GltfCause, GltfCollider, GltfError, GltfImport, GltfNaming, GltfNode, GltfNodeInfo, GltfOptions,
    GltfRagdoll, GltfRagdollOptions, GltfWarning,
};
pub use world::PhysicsManager;
pub use world::collider::{Collider, MassOverrides};
pub use world::event::ImpactEvent;
pub use world::event::{BodyEvent, BodyEventKind, Event, EventKind, Events, EventsIter, ExitReason, Touch};
pub use world::prefab::Instance;
pub use world::query::{
    DepthRange, Hit, OneWayMode, Overlaps, Penetration, QueryFilter, QueryScope, Ray, TriggerMode,
};
pub use world::scene::{Identity, Transform};
pub use world::shape::{ColliderShape, Cooker, ShapeInfo};
pub use world::surface::SurfaceInfo;
pub use world::view::{ColliderMut, ColliderRef, ColliderView, ShapeMut, ShapeRef, ShapeView};

/// What [`stored!`] expands to. No part of the public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::stored::{Fields, Record, Stored, Value, Writer};
}
