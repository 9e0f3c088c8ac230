//! Searches of a height field. They start at the smallest block of cells that they can reach into, and go down
//! through the quarters whose boxes they meet. The field has the ranges of heights for that, so nothing is built.

use physics_design::cells::Block;
use physics_design::glam::{Vec3A, Vec4};
use physics_design::{Aabb, HeightField, TriangleId};

use super::triangles::Corners;
use crate::bvh::{Bounds, Probe};

/// Calls `visit` with the triangles of each cell whose box meets `bounds`, until it returns `false`. Returns whether
/// it never did.
pub(super) fn overlapping(
    field: &HeightField,
    bounds: Bounds,
    visit: &mut dyn FnMut(TriangleId, Corners) -> bool,
) -> bool {
    overlapping_in(&block_around(field, bounds), &bounds, visit)
}

/// Calls `visit` with the triangles of each cell whose box is within the limit, which it returns anew. `reach` holds
/// all that `probe` can come to.
pub(super) fn nearest_first(
    field: &HeightField,
    probe: &impl Probe,
    reach: Bounds,
    limit: f32,
    visit: &mut dyn FnMut(TriangleId, Corners) -> f32,
) {
    nearest_first_in(&block_around(field, reach), probe, limit, visit);
}

fn block_around(field: &HeightField, Bounds { min, max }: Bounds) -> Block<'_> {
    Block::around(field, Aabb { min: min.into(), max: max.into() })
}

fn overlapping_in(
    block: &Block<'_>,
    bounds: &Bounds,
    visit: &mut dyn FnMut(TriangleId, Corners) -> bool,
) -> bool {
    if block.is_cell() {
        return block.triangles().is_none_or(|[(a, first), (b, second)]| visit(a, first) && visit(b, second));
    }
    let (faces, mut lanes) = block.quarter_boxes();
    for (axis, [low, high]) in faces.into_iter().enumerate() {
        lanes &=
            (low.cmple(Vec4::splat(bounds.max[axis])) & high.cmpge(Vec4::splat(bounds.min[axis]))).bitmask();
    }
    (0..4).all(|lane| lanes >> lane & 1 == 0 || overlapping_in(&block.quarter(lane), bounds, visit))
}

fn nearest_first_in(
    block: &Block<'_>,
    probe: &impl Probe,
    mut limit: f32,
    visit: &mut dyn FnMut(TriangleId, Corners) -> f32,
) -> f32 {
    if block.is_cell() {
        return block.triangles().map_or(limit, |[(a, first), (b, second)]| {
            visit(a, first);
            visit(b, second)
        });
    }
    let ([x, y, z], lanes) = block.quarter_boxes();
    // The bits of a distance order as it does, and a miss comes last.
    let mut marks = [0, 1, 2, 3].map(|lane: usize| {
        let corner = |side: usize| Vec3A::new(x[side][lane], y[side][lane], z[side][lane]);
        let distance = probe.distance_to(Bounds { min: corner(0), max: corner(1) }, limit);
        let distance = distance.filter(|_| lanes >> lane & 1 != 0);
        distance.map_or(u64::MAX, |distance| u64::from(distance.abs().to_bits()) << 32 | lane as u64)
    });
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (marks[a], marks[b]) = (marks[a].min(marks[b]), marks[a].max(marks[b]));
    }
    for mark in marks {
        if mark == u64::MAX || f32::from_bits((mark >> 32) as u32) > limit {
            break;
        }
        limit = nearest_first_in(&block.quarter(mark as usize & 3), probe, limit, visit);
    }
    limit
}
