//! Any shape as convex pieces: itself, or the triangles of a mesh, a height field or voxels.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose, ShapeKind};
use physics_lite::pieces::{Convex, Piece, triangles_in};

pub(crate) fn is_surface(geometry: &Geometry) -> bool {
    matches!(geometry.kind(), ShapeKind::TriangleMesh | ShapeKind::HeightField | ShapeKind::Voxels)
}

/// `bounds` with `margin` metres more on each side, and room for rounding.
pub(crate) fn grown(bounds: Aabb, margin: f32) -> Aabb {
    let margin = margin + 1e-6 * bounds.max.max(-bounds.min).max_element();
    Aabb { min: bounds.min - margin, max: bounds.max + margin }
}

/// Visits the triangles of a surface at `pose` that may reach into `bounds`. Both are in the same frame.
pub(super) fn for_each_triangle(
    surface: &Geometry,
    pose: Pose,
    bounds: Aabb,
    mut visit: impl FnMut([DVec3; 3]),
) {
    if pose == Pose::IDENTITY {
        return triangles_in(surface, bounds, &mut |corners| visit(corners.map(Vec3::as_dvec3)));
    }
    let (origin, rotation) = (pose.position.as_dvec3(), pose.rotation.as_dquat().normalize());
    triangles_in(surface, grown(bounds.transformed(pose.inverse()), 0.0), &mut |corners| {
        visit(corners.map(|corner| origin + rotation * corner.as_dvec3()));
    });
}

/// Visits the pieces of a shape at `pose` that may reach into `bounds`.
pub(crate) fn for_each_piece<'a>(
    geometry: &'a Geometry,
    pose: Pose,
    bounds: Aabb,
    mut visit: impl FnMut(Piece<'a>),
) {
    match Piece::solid(geometry, pose) {
        Some(piece) => visit(piece),
        None => for_each_triangle(geometry, pose, bounds, |corners| {
            visit(Piece::Convex(Convex::triangle(corners)))
        }),
    }
}
