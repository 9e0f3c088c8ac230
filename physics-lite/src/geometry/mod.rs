//! Whole shapes: their boxes, and the triangles of meshes and height fields that a query comes near.

mod bounds;
mod pieces;
mod screen;
mod surface;
mod triangles;

pub(crate) use bounds::world_bounds;
pub(crate) use pieces::{Found, Placed};
pub(crate) use surface::Surface;
