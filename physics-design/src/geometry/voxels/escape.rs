//! The way out for a box that is buried.
//!
//! The shortest move leaves the box, on each axis, where it was or with a face on a plane of the grid. The nearest of
//! those places are all tried. Farther off, only moves along one axis are.

use glam::DVec3;

use super::region::Region;
use super::tree::Tree;
use crate::Aabb;
use crate::sort::Sort;

/// How many cells each way all places are tried.
const REACH: usize = 12;
/// The room that is left around the box, in metres.
const ROOM: f64 = 2e-4;

/// A place along one axis: the move to it in metres, and the cells that the box then reaches into.
#[derive(Clone, Copy)]
struct Stop {
    shift: f64,
    low: i64,
    high: i64,
}

/// In metres, after `scale`.
pub(super) fn shortest(tree: &Tree, bounds: Aabb, scale: DVec3) -> DVec3 {
    let room = ROOM / scale.abs();
    let (min, max) = (bounds.min.as_dvec3() - room, bounds.max.as_dvec3() + room);
    // The `nth` place along an axis: forwards if that is positive, and backwards if it is negative.
    let stop = |axis: usize, nth: i64| {
        let (min, max, size) = (min[axis], max[axis], max[axis] - min[axis]);
        let (from, to) = match nth {
            0 => (min, max),
            1.. => (min.floor() + nth as f64, min.floor() + nth as f64 + size),
            _ => (max.ceil() + nth as f64 - size, max.ceil() + nth as f64),
        };
        Stop { shift: (from - min) * scale[axis], low: from.floor() as i64, high: to.ceil() as i64 }
    };
    let is_free = |stops: [Stop; 3]| {
        let cell = |at: i64| at.clamp(0, u32::MAX.into()) as u32;
        let region = Region { low: stops.map(|it| cell(it.low)), high: stops.map(|it| cell(it.high)) };
        let (branch, cube) = tree.branch_around(region);
        !branch.has_any_in(cube, region)
    };

    // Out of the grid along Y is always free. Up comes first, so that it wins a tie.
    let mut best = DVec3::Y * (f64::from(tree.size[1]) - min.y) * scale.y;
    for (axis, way) in [(1, 1), (1, -1), (0, 1), (0, -1), (2, 1), (2, -1)] {
        let mut stops = [0, 1, 2].map(|axis| stop(axis, 0));
        // Places before the first plane of the grid free nothing.
        let before = if way > 0 { -min[axis] } else { max[axis] - f64::from(tree.size[axis]) };
        for nth in 1..=i64::from(tree.size[axis]) + 1 {
            stops[axis] = stop(axis, way * (nth.saturating_add(before.max(0.0) as i64)));
            if stops[axis].shift.abs() >= best.length() {
                break;
            }
            if is_free(stops) {
                best = DVec3::AXES[axis] * stops[axis].shift;
            }
        }
    }

    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let mut stops: [Stop; 2 * REACH + 1] = std::array::from_fn(|at| stop(axis, at as i64 - REACH as i64));
        stops.stable_sort_by(|a, b| a.shift.abs().total_cmp(&b.shift.abs()).then(b.low.cmp(&a.low)));
        stops
    });
    for (x, y) in xs.into_iter().flat_map(|x| ys.map(|y| (x, y))) {
        for z in zs {
            let shift = DVec3::new(x.shift, y.shift, z.shift);
            if shift.length_squared() >= best.length_squared() {
                break;
            }
            if is_free([x, y, z]) {
                best = shift;
            }
        }
    }
    best
}
