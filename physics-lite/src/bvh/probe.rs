//! What a nearest-first walk measures boxes with.
//!
//! Rounding is monotonic, so a box never measures farther than a box inside it.

use physics_design::RayCast;
use physics_design::glam::{Vec3A, Vec4};

use super::Bounds;
use super::node::Node;

/// Gives a lower bound on the distance to whatever is in a box.
pub(crate) trait Probe {
    /// The distance to each of the node's boxes, never negative, and one bit for each lane within `limit`.
    fn measure(&self, node: &Node, limit: f32) -> (Vec4, u32);

    /// The distance to one box, if it is within `limit`.
    #[inline]
    fn distance_to(&self, bounds: Bounds, limit: f32) -> Option<f32> {
        let (distances, lanes) = self.measure(&Node::single(bounds), limit);
        (lanes & 1 != 0).then_some(distances.x)
    }
}

/// A box that travels in a straight line. A ray is one that is only as large as its rounding.
pub(crate) struct Sweep {
    axes: [Slab; 3],
}

struct Slab {
    /// The travelling box's face that meets a box first, and the one that leaves it last.
    front: Vec4,
    back: Vec4,
    inverse_speed: Vec4,
    backwards: bool,
}

impl Sweep {
    /// Distances come out in lengths of `direction`.
    #[inline]
    pub(crate) fn new(start: Bounds, direction: Vec3A) -> Self {
        let slab = |axis: usize| Slab::new(start.min[axis], start.max[axis], direction[axis]);
        Self { axes: [slab(0), slab(1), slab(2)] }
    }

    /// The sweep of a ray's origin, padded as by [`Bounds::padded`]. It reads number by number, since a wider
    /// read of what the caller has just written would stall.
    #[inline]
    pub(crate) fn of_ray(&RayCast { origin, direction, .. }: &RayCast) -> Self {
        let pad = origin.abs().max_element() * Bounds::ROUNDING;
        let slab = |axis: usize| Slab::new(origin[axis] - pad, origin[axis] + pad, direction[axis]);
        Self { axes: [slab(0), slab(1), slab(2)] }
    }
}

impl Slab {
    #[inline]
    fn new(low: f32, high: f32, speed: f32) -> Self {
        // A speed of zero would make 0 * infinity at a face. This one takes longer than any distance to cross
        // the padding of a box, and its inverse times any coordinate stays finite.
        const SLOWEST: f32 = 1e-24;
        let (low, high, speed) = (Vec4::splat(low), Vec4::splat(high), Vec4::splat(speed));
        let speed = Vec4::select(speed.abs().cmplt(Vec4::splat(SLOWEST)), Vec4::splat(SLOWEST), speed);
        let backwards = speed.cmplt(Vec4::ZERO);
        Self {
            front: Vec4::select(backwards, low, high),
            back: Vec4::select(backwards, high, low),
            inverse_speed: speed.recip(),
            backwards: speed.x < 0.0,
        }
    }
}

impl Probe for Sweep {
    #[inline]
    fn measure(&self, node: &Node, limit: f32) -> (Vec4, u32) {
        let span = |axis: usize| {
            let (slab, faces) = (&self.axes[axis], &node.faces[axis]);
            let enter = (faces[usize::from(slab.backwards)] - slab.front) * slab.inverse_speed;
            let leave = (faces[usize::from(!slab.backwards)] - slab.back) * slab.inverse_speed;
            (enter, leave)
        };
        let (x, y, z) = (span(0), span(1), span(2));
        let enter = x.0.max(y.0).max(z.0.max(Vec4::ZERO));
        let leave = x.1.min(y.1).min(z.1.min(Vec4::splat(limit)));
        (enter, enter.cmple(leave).bitmask())
    }
}

/// Measures the straight distance from a point, given as the box that its rounding may fill.
pub(crate) struct Nearby {
    point: Bounds,
    /// Metres per unit of the tree, along each axis.
    scale: Vec3A,
}

impl Nearby {
    pub(crate) fn new(point: Bounds, scale: Vec3A) -> Self {
        Self { point, scale }
    }
}

impl Probe for Nearby {
    #[inline]
    fn measure(&self, node: &Node, limit: f32) -> (Vec4, u32) {
        let squared_gap = |axis: usize| {
            let [low, high] = node.faces[axis];
            let gap = (low - self.point.max[axis]).max(self.point.min[axis] - high).max(Vec4::ZERO);
            let metres = gap * self.scale[axis];
            metres * metres
        };
        let distances = (squared_gap(0) + squared_gap(1) + squared_gap(2)).sqrt();
        // Unused lanes are infinitely far, which an infinite limit must not let in.
        (distances, distances.cmple(Vec4::splat(limit.min(f32::MAX))).bitmask())
    }
}
