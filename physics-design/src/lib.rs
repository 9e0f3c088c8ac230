//! The contract between the engine and a physics backend: traits, and the plain data they exchange.
//!
//! A backend implements [`IPhysics`], which makes worlds, and [`IPhysicsManager`] (with its supertraits
//! [`ICollider`] and [`IColliderShape`]), which is one world. That gives a game triggers and rays. Each
//! further ability, such as [`IShapeQueries`] or [`IDynamics`], is a trait of its own.
//!
//! The engine validates once, so a backend may rely on all of this:
//!
//! - Numbers are finite and within [`limits`], sizes are positive, and directions and rotations have unit
//!   length. Only a query's maximum distance may be infinite.
//! - An id is live from the call that adds it to the call that removes it. Indices are small and dense, so
//!   a backend can keep its objects in vectors.
//! - Hierarchy, scale, disabling and kinematic motion are resolved: a backend sees world poses, and only
//!   the objects that are switched on.
//!
//! Units are metres, kilograms, seconds and radians. Y is up, and axes are right-handed.

mod ability;
mod backend;
mod error;
#[doc(hidden)]
pub mod exhaustive;
mod filter;
mod geometry;
mod id;
pub mod limits;
mod material;
mod math;
mod pairs;
mod query;
#[doc(hidden)]
pub mod sort;
mod surface;

/// The cells of height fields and voxels, lent to the other crates of this project. This is not part of the crate's interface.
#[doc(hidden)]
pub mod cells {
    pub use crate::geometry::height_field::Block;
    pub use crate::geometry::voxels::{INSIDE, Part, Search, Sums};
}

pub use glam;

pub use ability::*;
pub use backend::*;
pub use error::{BackendError, MeshError};
pub use filter::{CollisionFilter, CollisionGroup, Layers};
pub use geometry::*;
pub use id::*;
pub use material::{Combine, CombineMode, Material, MixedMaterial};
pub use math::*;
pub use pairs::{PairChanges, PairTracker, ShapePair};
pub use query::{RayCast, ShapeFilter, ShapeHit};
pub use surface::{MaterialTable, SurfaceDesc, TaggedMaterial};
