use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Mat3A, Quat, Vec3A, Vec3Swizzles};
use physics_design::{Geometry, Pose};

use crate::bvh::Bounds;

/// Half the size of the box that stands in for a plane: far beyond any coordinate, while sums of its area
/// stay finite.
const PLANE_REACH: f32 = 1e12;

/// A box around `geometry` at `pose`, with room for rounding.
#[inline]
pub(crate) fn world_bounds(geometry: &Geometry, pose: Pose) -> Bounds {
    // The fourth number keeps the compiler from reading 16 bytes where the caller has just written 12, which stalls.
    let position = Vec3A::from_vec4(pose.position.extend(0.0));
    match geometry.view() {
        GeometryView::Sphere { radius } => Bounds::around(position, Vec3A::splat(radius)).padded(),
        GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. }
        | GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => turned_bounds(geometry, position, pose.rotation),
    }
}

fn turned_bounds(geometry: &Geometry, position: Vec3A, rotation: Quat) -> Bounds {
    let turn = Mat3A::from_quat(rotation);
    let up = turn.y_axis;
    // The sine of each world axis against `up`. From 1 - cos² it would lose half its digits when upright.
    let disc = |radius: f32| ((up * up).yzx() + (up * up).zxy()).sqrt() * radius;
    let about_origin = match geometry.view() {
        GeometryView::Cuboid { half_extents } => {
            Bounds::around(Vec3A::ZERO, turn.abs() * Vec3A::from(half_extents))
        }
        GeometryView::Capsule { radius, half_segment } => {
            Bounds::around(Vec3A::ZERO, up.abs() * half_segment + radius)
        }
        GeometryView::Cylinder { radius, half_height } => {
            Bounds::around(Vec3A::ZERO, up.abs() * half_height + disc(radius))
        }
        GeometryView::Cone { radius, half_height } => Bounds::around(up * -half_height, disc(radius))
            .union(Bounds::around(up * half_height, Vec3A::ZERO)),
        GeometryView::Sphere { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. }
        | GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => match geometry.local_bounds().map(Bounds::from) {
            Some(local) => Bounds::around(turn * local.center(), turn.abs() * (local.size() * 0.5)),
            None => return Bounds::around(Vec3A::ZERO, Vec3A::splat(PLANE_REACH)),
        },
    };
    // Turning rounds with the size of the shape, and placing with its distance from the origin.
    let turned = about_origin.padded();
    Bounds { min: turned.min + position, max: turned.max + position }.padded()
}
