//! What a nearest-first search measures boxes with.
//!
//! Rounding is monotonic, so a box never measures farther than a box inside it. One box and the boxes of a node
//! are measured with the same arithmetic.

use physics_design::RayCast;
use physics_design::glam::Vec3A;

use super::Bounds;
use super::node::Node;
use super::search::BREADTH;
use super::simd::{Row, Simd};

/// Gives a lower bound on the distance to whatever is in a box.
pub(crate) trait Probe: Copy {
    /// The most branches that are worth opening together, rather than one by one, nearest first.
    const BREADTH: usize = BREADTH;
    /// False if every distance is 0.
    const IS_ORDERED: bool = true;

    /// The distance to each of the node's boxes, never negative, and one bit for each lane within `limit`.
    fn measure<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (S::Floats, u8);

    /// The distance to one box, if it is within `limit`.
    fn distance_to(&self, bounds: Bounds, limit: f32) -> Option<f32>;
}

/// A box at rest finds the boxes that share a point with it.
impl Probe for Bounds {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, node: &Node, _limit: f32) -> (S::Floats, u8) {
        // Finite, so that no difference is NaN.
        let (min, max) = (self.min.max(Vec3A::MIN), self.max.min(Vec3A::MAX));
        let mut gap = simd.splat(0.0);
        for (axis, [low, high]) in node.faces.iter().enumerate() {
            let above = simd.load(low) - simd.splat(max[axis]);
            gap = simd.max(gap, simd.max(above, simd.splat(min[axis]) - simd.load(high)));
        }
        (simd.splat(0.0), simd.at_most(gap, simd.splat(0.0)))
    }

    #[inline]
    fn distance_to(&self, bounds: Bounds, _limit: f32) -> Option<f32> {
        self.intersects(bounds).then_some(0.0)
    }
}

/// A box that travels in a straight line. A ray is one that is only as large as its rounding.
#[derive(Clone, Copy)]
pub(crate) struct Sweep([Slab; 3]);

/// A sweep along one axis.
#[derive(Clone, Copy)]
struct Slab {
    /// The travelling box's face that meets a box first, and the one that leaves it last.
    front: f32,
    back: f32,
    inverse_speed: f32,
    is_backwards: bool,
}

impl Sweep {
    /// Distances come out in lengths of `direction`.
    #[inline]
    pub(crate) fn new(start: Bounds, direction: Vec3A) -> Self {
        let (speed, Bounds { min, max }) = (nonzero(direction), start);
        let backwards = speed.cmplt(Vec3A::ZERO);
        let (front, back) = (Vec3A::select(backwards, min, max), Vec3A::select(backwards, max, min));
        let pace = speed.recip();
        let slab = |axis: usize| Slab::new(front[axis], back[axis], pace[axis]);
        Self([slab(0), slab(1), slab(2)])
    }

    /// The sweep of a ray's origin, padded as by [`Bounds::padded`]. It reads number by number, since a wider
    /// read of what the caller has just written would stall.
    #[inline]
    pub(crate) fn of_ray(&RayCast { origin, direction, .. }: &RayCast) -> Self {
        let pad = origin.abs().max_element() * Bounds::ROUNDING;
        let slab = |axis: usize| {
            let speed = if direction[axis].abs() < SLOWEST { SLOWEST } else { direction[axis] };
            let ahead = pad.copysign(speed);
            Slab::new(origin[axis] + ahead, origin[axis] - ahead, speed.recip())
        };
        Self([slab(0), slab(1), slab(2)])
    }
}

impl Slab {
    #[inline]
    fn new(front: f32, back: f32, inverse_speed: f32) -> Self {
        Self { front, back, inverse_speed, is_backwards: inverse_speed.is_sign_negative() }
    }

    /// Where it enters and leaves each of the boxes with these low and high faces.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, faces: &[Row; 2]) -> (S::Floats, S::Floats) {
        let (first, last) = (&faces[usize::from(self.is_backwards)], &faces[usize::from(!self.is_backwards)]);
        let pace = simd.splat(self.inverse_speed);
        ((simd.load(first) - simd.splat(self.front)) * pace, (simd.load(last) - simd.splat(self.back)) * pace)
    }
}

/// A speed of zero would make 0 * infinity at a face. This one takes longer than any distance to cross
/// the padding of a box, and its inverse times any coordinate stays finite.
const SLOWEST: f32 = 1e-24;

#[inline]
pub(super) fn nonzero(speed: Vec3A) -> Vec3A {
    Vec3A::select(speed.abs().cmplt(Vec3A::splat(SLOWEST)), Vec3A::splat(SLOWEST), speed)
}

impl Probe for Sweep {
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (S::Floats, u8) {
        let ([x, y, z], faces) = (&self.0, &node.faces);
        let (x, y, z) = (x.span(simd, &faces[0]), y.span(simd, &faces[1]), z.span(simd, &faces[2]));
        let enter = simd.max(simd.max(x.0, y.0), simd.max(z.0, simd.splat(0.0)));
        let leave = simd.min(simd.min(x.1, y.1), simd.min(z.1, simd.splat(limit)));
        (enter, simd.at_most(enter, leave))
    }

    #[inline]
    fn distance_to(&self, Bounds { min, max }: Bounds, limit: f32) -> Option<f32> {
        let gather =
            |field: fn(&Slab) -> f32| Vec3A::new(field(&self.0[0]), field(&self.0[1]), field(&self.0[2]));
        let pace = gather(|slab| slab.inverse_speed);
        let backwards = pace.cmplt(Vec3A::ZERO);
        let enter = (Vec3A::select(backwards, max, min) - gather(|slab| slab.front)) * pace;
        let leave = (Vec3A::select(backwards, min, max) - gather(|slab| slab.back)) * pace;
        let enter = enter.max(Vec3A::ZERO).max_element();
        (enter <= leave.min(Vec3A::splat(limit)).min_element()).then_some(enter)
    }
}

/// Measures the straight distance from a point, given as the box that its rounding may fill.
#[derive(Clone, Copy)]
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
    const BREADTH: usize = 2;

    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (S::Floats, u8) {
        let mut squared = simd.splat(0.0);
        for (axis, [low, high]) in node.faces.iter().enumerate() {
            let above = simd.load(low) - simd.splat(self.point.max[axis]);
            let below = simd.splat(self.point.min[axis]) - simd.load(high);
            let metres = simd.max(simd.max(above, below), simd.splat(0.0)) * simd.splat(self.scale[axis]);
            squared = squared + metres * metres;
        }
        let distances = simd.sqrt(squared);
        // Unused lanes are infinitely far, which an infinite limit must not let in.
        (distances, simd.at_most(distances, simd.splat(limit.min(f32::MAX))))
    }

    #[inline]
    fn distance_to(&self, bounds: Bounds, limit: f32) -> Option<f32> {
        let metres =
            (bounds.min - self.point.max).max(self.point.min - bounds.max).max(Vec3A::ZERO) * self.scale;
        let squares = metres * metres;
        Some((squares.x + squares.y + squares.z).sqrt()).filter(|&distance| distance <= limit.min(f32::MAX))
    }
}
