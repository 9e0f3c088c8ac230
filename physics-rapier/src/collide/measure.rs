//! Sizes and landmarks of a shape.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose};
use physics_lite::pieces::{Convex, Core};

use super::hull_faces::HullFaces;

/// A mesh has no inside. It counts as this thick, unless it is smaller, in metres.
const SURFACE_RADIUS: f32 = 0.04;

/// A box around `geometry` at `pose`. A plane's holds the whole world.
pub(crate) fn bounds_at(geometry: &Geometry, pose: Pose) -> Aabb {
    if let Geometry::Sphere { radius } = *geometry {
        return Aabb::around(pose.position, Vec3::splat(radius));
    }
    let everything = Aabb::around(Vec3::ZERO, Vec3::splat(1e12));
    geometry.local_bounds().map_or(everything, |bounds| bounds.transformed(pose))
}

/// Half the diagonal of the shape's own box, in metres; infinite for a plane.
pub(crate) fn reach_of(geometry: &Geometry) -> f32 {
    geometry.local_bounds().map_or(f32::INFINITY, |bounds| bounds.half_extents().length())
}

/// The centre and radius of a ball around a hull, with room for rounding; `None` for any other shape.
pub(crate) fn ball_around(geometry: &Geometry) -> Option<(Vec3, f32)> {
    let Geometry::ConvexHull { hull, scale } = geometry else { return None };
    let radius =
        |center: Vec3| hull.vertices().iter().map(|&it| center.distance(it * scale)).fold(0.0, f32::max);
    let balls = [Vec3::ZERO, hull.bounds().center() * scale].map(|center| (center, radius(center)));
    let (center, radius) = if balls[0].1 <= balls[1].1 { balls[0] } else { balls[1] };
    Some((center, radius + 1e-5 * (radius + center.length())))
}

/// The radius of a ball that the shape holds, in metres: half of how thick it is. A plane's is infinite.
pub(crate) fn inner_radius(geometry: &Geometry) -> f32 {
    match geometry.view() {
        GeometryView::Sphere { radius } | GeometryView::Capsule { radius, .. } => radius,
        GeometryView::Cuboid { half_extents } => half_extents.min_element(),
        GeometryView::Cylinder { radius, half_height } => radius.min(half_height),
        GeometryView::Cone { radius, half_height } => {
            half_height * (1.5 * radius / Vec3::new(radius, 2.0 * half_height, 0.0).length()).min(0.5)
        }
        GeometryView::ConvexHull { hull, scale } => {
            HullFaces::of(hull).inner_radius * scale.abs().min_element()
        }
        GeometryView::Plane => f32::INFINITY,
        GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => SURFACE_RADIUS.min(0.25 * reach_of(geometry)),
    }
}

/// A point well inside a convex shape.
pub(crate) fn center_of(shape: &Convex<'_>) -> DVec3 {
    match shape.core {
        Core::Hull(hull, matrix) => shape.position + matrix * HullFaces::of(hull).center.as_dvec3(),
        Core::Cone(cone) => shape.position - cone.axis * (0.5 * cone.half_height),
        Core::Point | Core::Segment(_) | Core::Triangle(_) | Core::Cuboid(_) | Core::Cylinder(_) => {
            shape.position
        }
    }
}

/// The point of `shape` that is lowest along the unit vector `up`.
#[inline]
pub(crate) fn lowest_point(shape: &Convex<'_>, up: DVec3) -> DVec3 {
    shape.position + shape.core.support(-up) - up * shape.radius
}
