//! Lite's narrow phase, lent to `physics-rapier` so that contacts and sweeps need no second one.
//!
//! This is not part of the crate's interface, and may change in any release.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry, TriangleId};

use crate::geometry::Surface;
pub use crate::narrow_phase::{Convex, Core, Cuboid, Lathe, Piece, Plane, Separation, separation};

/// Calls `visit` with the corners of each triangle of a mesh or height field whose box meets `bounds`. Both are in
/// the shape's frame, after its scale. The order depends on the mesh alone.
pub fn triangles_in(geometry: &Geometry, bounds: Aabb, visit: &mut dyn FnMut([Vec3; 3])) {
    for_each_triangle(geometry, bounds, |_, corners| visit(corners));
}

/// As [`triangles_in`], with the id of each.
pub fn numbered_triangles_in(
    geometry: &Geometry,
    bounds: Aabb,
    visit: &mut dyn FnMut(TriangleId, [Vec3; 3]),
) {
    for_each_triangle(geometry, bounds, visit);
}

fn for_each_triangle(geometry: &Geometry, bounds: Aabb, mut visit: impl FnMut(TriangleId, [Vec3; 3])) {
    if let Some(surface) = Surface::of(geometry) {
        surface.overlapping(bounds.scaled(surface.scale.recip()), &mut |id, corners| {
            visit(id, corners.map(|corner| corner * surface.scale));
            true
        });
    }
}
