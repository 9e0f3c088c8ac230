//! A box, in closed form. It is mapped onto the unit cube with its deepest corner at the origin, where the water is
//! `rises.dot(point) <= depth`.

use physics_design::glam::DVec3;

use super::{HalfSpace, Portion};

/// An edge counts as rising by at least this share of the depth, which bounds what cancels in [`corner`].
const LEAST_RISE: f64 = 1e-5;

#[inline]
pub(super) fn submerged(half: DVec3, HalfSpace { normal, offset }: HalfSpace) -> Portion {
    let rises = 2.0 * half * normal.abs();
    let (height, whole) = (rises.element_sum(), 8.0 * half.element_product());
    // If more than half is wet, this is the dry part, which has the same form upside down.
    let depth = 0.5 * height - offset.abs();
    let lesser = if depth <= 0.0 {
        Portion::default()
    } else if depth >= height - rises.max_element() {
        prism(rises, depth)
    } else {
        corner(rises.max(DVec3::splat(LEAST_RISE * depth)), depth)
    };
    Portion {
        volume: whole * if offset > 0.0 { 1.0 - lesser.volume } else { lesser.volume },
        moment: (2.0 * lesser.moment - lesser.volume) * half.copysign(normal) * whole,
    }
}

/// The plane cuts the four steepest edges.
#[inline]
fn prism(rises: DVec3, depth: f64) -> Portion {
    let steepest = rises.max_position();
    let per_rise = rises[steepest].recip();
    let mut slopes = rises * per_rise;
    slopes[steepest] = 0.0;
    let volume = depth * per_rise - 0.5 * slopes.element_sum();
    let mut moment = 0.5 * volume - slopes * (1.0 / 12.0);
    moment[steepest] = 0.5 * volume * volume + slopes.length_squared() * (1.0 / 24.0);
    Portion { volume, moment }
}

/// The tetrahedron at the deepest corner, less its tips that stick out through the opposite faces.
#[inline]
fn corner(rises: DVec3, depth: f64) -> Portion {
    let tips = (depth - rises).max(DVec3::ZERO);
    let (cubes, cube, scale) =
        (tips * tips * tips, depth * depth * depth, (6.0 * rises.element_product()).recip());
    Portion {
        volume: (cube - cubes.element_sum()) * scale,
        moment: (0.25 * (cube * depth - cubes.dot(tips)) / rises - cubes) * scale,
    }
}
