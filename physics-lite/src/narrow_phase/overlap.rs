//! Whether two shapes share a point.

use physics_design::glam::{Vec3, Vec3A};
use physics_design::{Geometry, Pose};

use super::convex::{Convex, Core};
use super::pair::{Pair, TOUCH};
use super::simplex::area_normal;
use super::{Piece, boxes, gjk};

/// Whether two solids share a point, in either order. False unless one is convex and the other is convex or a
/// plane.
#[inline]
pub(crate) fn solids_overlap(a: &Geometry, a_pose: Pose, b: &Geometry, b_pose: Pose) -> bool {
    // The commonest trigger pairs are exact enough in `f32`, and need no preparing.
    if let (Geometry::Sphere { radius: first }, Geometry::Sphere { radius: second }) = (a, b) {
        a_pose.position.distance_squared(b_pose.position) <= (first + second) * (first + second)
    } else if let (&Geometry::Sphere { radius }, &Geometry::Cuboid { half_extents }) = (a, b) {
        ball_meets_box(a_pose.position, radius, b_pose, half_extents)
    } else if let (&Geometry::Cuboid { half_extents }, &Geometry::Sphere { radius }) = (a, b) {
        ball_meets_box(b_pose.position, radius, a_pose, half_extents)
    } else {
        other_solids_overlap(a, a_pose, b, b_pose)
    }
}

#[inline]
fn ball_meets_box(center: Vec3, radius: f32, pose: Pose, half_extents: Vec3) -> bool {
    let local = pose.rotation.conjugate() * Vec3A::from(center - pose.position);
    (local.abs() - Vec3A::from(half_extents)).max(Vec3A::ZERO).length_squared() <= radius * radius
}

fn other_solids_overlap(a: &Geometry, a_pose: Pose, b: &Geometry, b_pose: Pose) -> bool {
    match (&Piece::solid(a, a_pose), &Piece::solid(b, b_pose)) {
        (Some(Piece::Convex(shape)), Some(piece)) | (Some(piece), Some(Piece::Convex(shape))) => {
            overlap(shape, piece)
        }
        _ => false,
    }
}

/// Whether `shape` shares a point with `piece`. Two convex shapes give the same answer in either order.
pub(crate) fn overlap(shape: &Convex<'_>, piece: &Piece<'_>) -> bool {
    let other = match piece {
        Piece::Plane(plane) => return plane.clearance(shape).0 <= TOUCH,
        Piece::Convex(other) => other,
    };
    if let Core::Triangle(corners) = other.core {
        let normal = area_normal(corners).normalize_or_zero();
        let height = normal.dot(shape.position - other.position);
        if height.abs() - shape.extent(normal * -height.signum()) > TOUCH {
            return false;
        }
    }
    // The formulas round differently when the shapes swap, so their order is fixed.
    let in_order = shape.position.to_array() <= other.position.to_array();
    let pair = if in_order { Pair::new(shape, other) } else { Pair::new(other, shape) };
    if let (Core::Cuboid(a), Core::Cuboid(b)) = (pair.a, pair.b) {
        return boxes::touch(&pair, a, b);
    }
    match pair.closed_form() {
        Some(gap) => gap.distance - pair.radius <= pair.tolerance,
        None => gjk::touches(&pair),
    }
}
