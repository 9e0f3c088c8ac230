#![doc = include_str!("../README.md")]

mod actions;
mod components;
mod error;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "mesh")]
mod mesh;
mod params;
#[cfg(feature = "picking")]
mod picking;
mod plugin;
pub mod prelude;
mod query;
mod settings;
mod snapshot;
mod state;
mod step;
mod sync;

/// The engine underneath, for its views, its shapes and [`PhysicsWorld::engine`].
pub use physics_core;

pub use components::*;
pub use error::{PhysicsError, PhysicsFault};
pub use events::*;
#[cfg(feature = "gizmos")]
pub use gizmos::{PhysicsDebugPlugin, PhysicsGizmos};
#[cfg(feature = "mesh")]
pub use mesh::{HierarchyShapes, MeshForm};
pub use params::{Physics, PhysicsMut};
#[cfg(feature = "picking")]
pub use picking::{PhysicsPickable, PhysicsPickingPlugin, PhysicsPickingSettings};
pub use plugin::{PhysicsPlugin, PhysicsSystems};
pub use query::{Hit, Penetration, ShapeInfo, SpatialFilter, Touch};
pub use settings::PhysicsSettings;
pub use snapshot::{PhysicsSnapshot, Restored};
pub use state::PhysicsWorld;
pub use sync::sync_physics;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
