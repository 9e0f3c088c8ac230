//! Two boxes, by the fifteen axes that can separate them.

use physics_design::glam::DVec3;

use super::convex::{Cuboid, side};
use super::pair::Pair;

/// Whether the boxes share a point.
pub(super) fn touch(pair: &Pair<'_>, a: &Cuboid, b: &Cuboid) -> bool {
    all_axes(pair.offset, a, b, |axis, depth| depth >= -pair.tolerance * axis.abs().element_sum())
}

/// The unit direction in which `a` leaves `b` soonest.
pub(super) fn way_out(pair: &Pair<'_>, a: &Cuboid, b: &Cuboid) -> DVec3 {
    let (mut least, mut best) = (f64::INFINITY, DVec3::Y);
    all_axes(pair.offset, a, b, |axis, depth| {
        let length = axis.length();
        // Parallel edges give no axis, and a later axis has to be better by more than rounding.
        if length > 1e-9 && depth < (least - pair.tolerance) * length {
            (least, best) = (depth / length, axis / length);
        }
        true
    });
    let direction = b.axes * best;
    direction * side(direction.dot(pair.offset))
}

/// Gives `visit` each axis, in `b`'s frame, and the overlap along it times its length, while it returns true.
#[inline]
fn all_axes(offset: DVec3, a: &Cuboid, b: &Cuboid, mut visit: impl FnMut(DVec3, f64) -> bool) -> bool {
    let (turn, offset) = (b.axes.transpose() * a.axes, b.axes.mul_transpose_vec3(offset));
    let mut test = |axis: DVec3| {
        let reach = axis.abs().dot(b.half) + turn.mul_transpose_vec3(axis).abs().dot(a.half);
        visit(axis, reach - axis.dot(offset).abs())
    };
    let (own, other) = ([DVec3::Y, DVec3::X, DVec3::Z], [turn.y_axis, turn.x_axis, turn.z_axis]);
    own.iter().chain(&other).all(|&axis| test(axis))
        && own.iter().all(|first| other.iter().all(|&second| test(first.cross(second))))
}
