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

mod backend;
mod check;
mod collider;
mod control;
mod debug;
mod engine;
mod entity;
mod error;
mod event;
mod explosion;
mod io;
mod joint;
pub mod limits;
mod manager;
pub mod prelude;
mod query;
mod scene;
mod script;
mod shape;
mod shown;
mod slots;
mod soft;
mod sort;
mod state;
mod time;
mod usage;
mod view;

pub use physics_design as design;
pub use physics_design::{
    Aabb, Axis, AxisLocks, BodySettings, ColliderKind, CollisionFilter, CollisionGroup, Combine, CombineMode,
    ContactPoint, ConvexHull, DecompositionOptions, Geometry, HeightField, IPhysics, Impact, JointCoordinate,
    JointId, JointLimit, JointLoad, JointMotor, Layers, MassProperties, Material, MeshError,
    OrientationMotor, ParticleId, Particles, Pose, ShapeId, ShapeKind, ShapeKinds, SimulationSettings,
    SleepThresholds, SoftBodySettings, SoftMesh, Spring, SpringMode, TriangleId, TriangleMesh, Velocity,
    glam,
};

pub use collider::{Collider, MassOverrides};
pub use control::character::{
    Character, CharacterHit, CharacterMove, CharacterMut, CharacterRef, CharacterView, Surface,
};
pub use control::vehicle::{
    AntiRollBar, Vehicle, VehicleInput, VehicleMut, VehicleRef, VehicleView, Wheel, WheelState,
};
pub use control::{
    Bone, DepthRange, Destructible, Grab, Ragdoll, RagdollMode, RagdollMotors, RagdollMut, RagdollRef,
    RagdollView,
};
pub use debug::{DebugKind, DebugLine, DebugOptions, Statistics};
pub use engine::Engine;
pub use entity::Entity;
pub use error::{Feature, Handle, Obstacle, PhysicsError, ScriptError};
pub use event::{BodyEvent, BodyEventKind, Event, EventKind, Events, EventsIter, ExitReason, Touch};
pub use explosion::{Explosion, Falloff};
#[cfg(feature = "gltf")]
pub use io::gltf::{GltfCause, GltfError, GltfImport, GltfNode, GltfOptions, GltfWarning};
pub use joint::{Joint, JointKind};
pub use manager::PhysicsManager;
pub use query::{Hit, Penetration, QueryFilter, QueryScope, Ray, TriggerMode};
pub use scene::Transform;
pub use script::Script;
pub use shape::{ColliderShape, ShapeInfo};
pub use soft::{ParticleAnchor, SoftBody};
pub use state::{Restored, Snapshot};
pub use time::FrameReport;
pub use view::{
    ColliderMut, ColliderRef, ColliderView, JointMut, JointRef, JointView, ShapeMut, ShapeRef, ShapeView,
    SoftBodyMut, SoftBodyRef, SoftBodyView,
};
