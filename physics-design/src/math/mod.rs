//! The few geometric types that glam lacks.

mod aabb;
mod pose;

pub use aabb::Aabb;
pub use pose::Pose;
