//! The four traits that every backend implements.

mod collider;
mod manager;
mod physics;
mod shape;

pub use collider::{ColliderDesc, ColliderKind, ICollider};
pub use manager::{Capabilities, IPhysicsManager};
pub use physics::IPhysics;
pub use shape::{IColliderShape, ShapeDesc};
