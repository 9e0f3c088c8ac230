//! Nearest-first walks of a tree that never skip a leaf by rounding or by a tie, as parry's own do.

use std::cell::{Cell, RefCell};

use physics_design::glam::{Vec3, Vec3A};
use rapier3d::parry::partitioning::{Bvh, BvhNode};

/// Stands for 1 / 0 in the slab test: no product of it with a coordinate is NaN.
const NEVER: f32 = 1e30;
/// The relative error allowed for in a distance.
const ROUNDING: f32 = 2e-6;

/// A box that travels in a straight line. A ray is one of no size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    upper: Vec3A,
    lower: Vec3A,
    inverse: Vec3A,
}

impl Sweep {
    /// Distances are in multiples of `direction`.
    #[inline]
    pub(crate) fn new(center: Vec3, half_extents: Vec3, direction: Vec3) -> Self {
        let center = Vec3A::from(center);
        let reach = Vec3A::from(half_extents) + center.abs() * ROUNDING + 1e-12;
        let inverse = Vec3A::from(direction).recip().clamp(Vec3A::splat(-NEVER), Vec3A::splat(NEVER));
        Self { upper: center + reach, lower: center - reach, inverse }
    }

    /// No more than the distance at which the box reaches `node`; infinite if it never does.
    #[inline]
    pub(crate) fn entry(&self, node: &BvhNode) -> f32 {
        let to_min = (Vec3A::from(node.mins()) - self.upper) * self.inverse;
        let to_max = (Vec3A::from(node.maxs()) - self.lower) * self.inverse;
        let entry = to_min.min(to_max).max(Vec3A::ZERO).max_element() * (1.0 - ROUNDING);
        if entry <= to_min.max(to_max).min_element() { entry } else { f32::INFINITY }
    }
}

/// Visits every leaf whose `distance` is finite and at most `limit`, which the visitor may lower.
#[inline]
pub(crate) fn nearest_leaves(
    bvh: &Bvh,
    distance: impl Fn(&BvhNode) -> f32,
    limit: &Cell<f32>,
    visit: impl FnMut(u32),
) {
    let visit = RefCell::new(visit);
    // Parry only orders the walk. It is never told of a hit, since it would drop the ties with it.
    bvh.find_best::<f32>(
        f32::MAX,
        |node, _| {
            let distance = distance(node);
            if distance <= limit.get() { distance } else { f32::MAX }
        },
        |leaf, _| {
            if limit.get() >= 0.0 {
                visit.borrow_mut()(leaf);
            }
            None
        },
    );
}
