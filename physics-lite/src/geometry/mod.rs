//! Whole shapes: their boxes, and the triangles of meshes and height fields that a query comes near.

mod bounds;
mod cells;
mod early_out;
mod pieces;
mod surface;
mod triangles;
mod way_out;

pub(crate) use bounds::world_bounds;
pub(crate) use pieces::{Found, Placed};
pub(crate) use surface::Surface;
pub(crate) use triangles::Wanted;
