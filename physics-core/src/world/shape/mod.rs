//! Shapes as a game defines them, and the geometry that follows from a definition: scaled forms, hulls, volumes.

mod cooker;
mod definition;
mod fragments;
mod hull;
mod mesh_volume;
mod scale;
mod stored;
mod validate;
mod volume;

use physics_design::ShapeId;

pub use cooker::Cooker;
pub use definition::ColliderShape;

pub(crate) use mesh_volume::solid_surface;
pub(crate) use validate::check_material;
pub(crate) use volume::Moments;

use crate::base::entity::Entity;

/// A shape and its entity, with the numbers that the game attached to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeInfo {
    /// The entity whose collider has the shape.
    pub entity: Entity,
    /// The shape.
    pub shape: ShapeId,
    /// The entity's user data.
    pub user_data: u64,
    /// The shape's tag.
    pub tag: u64,
}
