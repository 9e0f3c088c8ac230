//! Lite's narrow phase, lent to `physics-rapier` so that contacts and sweeps need no second one.
//!
//! This is not part of the crate's interface, and may change in any release.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry, Pose, TriangleId};

use crate::geometry::{Placed, Surface, Wanted};
pub use crate::narrow_phase::{Convex, Core, Cuboid, Lathe, Piece, Plane, Separation, separation};

/// Calls `visit` with the corners of each triangle of a mesh or height field whose box meets `bounds`. Both are in
/// the shape's frame, after its scale. The order depends on the mesh alone.
///
/// The faces of voxels come merged, and counter-clockwise from outside under any scale.
pub fn triangles_in(geometry: &Geometry, bounds: Aabb, visit: &mut dyn FnMut([Vec3; 3])) {
    let Geometry::Voxels { voxels, scale } = geometry else {
        return for_each_triangle(geometry, bounds, |_, corners| visit(corners));
    };
    let is_mirrored = scale.is_negative_bitmask().count_ones() % 2 == 1;
    voxels.rectangles_in(bounds.scaled(scale.recip()), &mut |corners| {
        let [a, b, c, d] = corners.map(|corner| corner * *scale);
        let (b, d) = if is_mirrored { (d, b) } else { (b, d) };
        if Aabb::from_points([a, c]).intersects(bounds) {
            visit([a, b, c]);
            visit([a, c, d]);
        }
    });
}

/// The way out of `geometry`, which is at the origin, for a `shape` that overlaps it. The distance is minus the depth.
#[must_use]
pub fn way_out(shape: &Convex<'_>, geometry: &Geometry) -> Option<Separation> {
    let contact = Placed { geometry, pose: Pose::IDENTITY }.penetration(shape, Wanted::ALL)?.contact;
    Some(Separation {
        distance: -contact.distance,
        normal: contact.normal.as_dvec3(),
        point: contact.point.as_dvec3(),
    })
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
