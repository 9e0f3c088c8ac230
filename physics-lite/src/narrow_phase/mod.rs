//! Exact tests between one convex shape and one piece of the world: a convex shape, a plane or a triangle.
//!
//! A convex shape is a core grown by a radius, so a sphere is a point and a capsule a segment, and no search
//! has to approximate their roundness. Common pairs have closed forms; the rest share one GJK and one EPA.
//! The work is in `f64`, so that a 1 cm shape stays exact beside a 1 km one. Shapes that touch overlap.
//! Every loop is bounded, and nothing allocates.

mod boxes;
mod cast;
mod convex;
mod epa;
mod gjk;
mod overlap;
mod pair;
mod penetration;
mod piece;
mod point;
mod separation;
mod simplex;
#[cfg(test)]
mod tests;

use physics_design::glam::{DVec3, Vec3};

pub(crate) use cast::cast;
pub use convex::{Convex, Core, Cuboid, Lathe};
pub(crate) use overlap::{overlap, solids_overlap};
pub(crate) use penetration::{penetration, way_out_of_plane};
pub(crate) use piece::MeshFrame;
pub use piece::{Piece, Plane};
pub(crate) use point::{closest_point, contains_point};
pub use separation::{Separation, separation};

/// The answer of a query about one piece, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    /// The metres travelled, apart or deep. Compare triangles by this, before rounding: next to a seam, the
    /// neighbour's edge is only a hair farther than the face, and has another normal.
    pub(crate) distance: f64,
    /// The point on the piece.
    pub(crate) point: Vec3,
    /// The unit normal, from the piece towards the query.
    pub(crate) normal: Vec3,
}

impl Contact {
    #[inline]
    fn new(distance: f64, point: DVec3, normal: DVec3) -> Self {
        // Without the rounding noise, a level face gives exactly up.
        let normal = DVec3::select(normal.abs().cmplt(DVec3::splat(1e-9)), DVec3::ZERO, normal);
        Self { distance, point: point.as_vec3(), normal: normal.as_vec3() }
    }
}
