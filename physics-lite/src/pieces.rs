//! Lite's narrow phase, lent to `physics-rapier` so that contacts and sweeps need no second one.
//!
//! This is not part of the crate's interface, and may change in any release.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry};

use crate::geometry::Surface;
pub use crate::narrow_phase::{Convex, Core, Cuboid, Lathe, Piece, Plane, Separation, separation};

/// Calls `visit` with the corners of each triangle of a mesh or height field whose box meets `bounds`. Both are in
/// the shape's frame, after its scale. The order depends on the mesh alone.
pub fn triangles_in(geometry: &Geometry, bounds: Aabb, visit: &mut dyn FnMut([Vec3; 3])) {
    if let Some(surface) = Surface::of(geometry) {
        surface.overlapping(bounds.scaled(surface.scale.recip()), &mut |_, corners| {
            visit(corners.map(|corner| corner * surface.scale));
            true
        });
    }
}
