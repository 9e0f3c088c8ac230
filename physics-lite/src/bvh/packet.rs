//! Sweeps that run close together, and share one search.
//!
//! The search follows a [`Beam`] that holds them all. Each leaf that it reaches is then measured against eight of
//! the sweeps at a time.

use physics_design::glam::Vec3A;

use super::node::Node;
use super::probe::nonzero;
use super::simd::{Row, Simd, WIDTH, with_simd};
use super::{Bounds, Probe, STOP};

/// One bit for each sweep of a packet.
type Members = u64;

/// For each axis, a number for each of eight sweeps.
type Rows = [Row; 3];

/// Up to [`Packet::SIZE`] boxes that travel in straight lines, each as far as its limit.
pub(crate) struct Packet {
    low: [Rows; Self::ROWS],
    high: [Rows; Self::ROWS],
    inverse_speed: [Rows; Self::ROWS],
    limits: [Row; Self::ROWS],
    len: usize,
}

impl Packet {
    pub(crate) const SIZE: usize = Members::BITS as usize;
    const ROWS: usize = Self::SIZE / WIDTH;

    /// Takes the start, direction and limit of each.
    #[inline]
    pub(crate) fn new(sweeps: impl Iterator<Item = (Bounds, Vec3A, f32)>) -> Self {
        let zeros = [[[0.0; WIDTH]; 3]; Self::ROWS];
        let mut packet = Self {
            low: zeros,
            high: zeros,
            inverse_speed: zeros,
            limits: [[STOP; WIDTH]; Self::ROWS],
            len: 0,
        };
        for (member, (start, direction, limit)) in sweeps.take(Self::SIZE).enumerate() {
            let (row, lane, inverse_speed) = (member / WIDTH, member % WIDTH, nonzero(direction).recip());
            for axis in 0..3 {
                packet.low[row][axis][lane] = start.min[axis];
                packet.high[row][axis][lane] = start.max[axis];
                packet.inverse_speed[row][axis][lane] = inverse_speed[axis];
            }
            (packet.limits[row][lane], packet.len) = (limit, member + 1);
        }
        packet
    }

    /// Calls `visit` with each sweep that reaches `bounds`, and its limit, which it returns anew. Returns how many
    /// there were, and the farthest limit of all.
    #[inline]
    pub(crate) fn offer(&mut self, bounds: Bounds, mut visit: impl FnMut(usize, f32) -> f32) -> (u32, f32) {
        let (members, farthest) =
            with_simd!(simd => simd.enter(#[inline(always)] || self.reaching(simd, bounds)));
        let mut rest = members;
        while rest != 0 {
            let member = rest.trailing_zeros() as usize % Self::SIZE;
            let limit = &mut self.limits.as_flattened_mut()[member];
            (*limit, rest) = (visit(member, *limit), rest & (rest - 1));
        }
        (members.count_ones(), farthest)
    }

    /// The arithmetic is that of a [`Sweep`](super::Sweep).
    #[inline(always)]
    fn reaching(&self, simd: impl Simd, bounds: Bounds) -> (Members, f32) {
        let (mut members, mut farthest) = (0, simd.splat(0.0));
        for row in 0..self.len.div_ceil(WIDTH).min(Self::ROWS) {
            let (mut enter, mut leave) = (simd.splat(0.0), simd.load(&self.limits[row]));
            farthest = simd.max(farthest, leave);
            for axis in 0..3 {
                let pace = simd.load(&self.inverse_speed[row][axis]);
                let at_low = (simd.splat(bounds.min[axis]) - simd.load(&self.high[row][axis])) * pace;
                let at_high = (simd.splat(bounds.max[axis]) - simd.load(&self.low[row][axis])) * pace;
                enter = simd.max(enter, simd.min(at_low, at_high));
                leave = simd.min(leave, simd.max(at_low, at_high));
            }
            members |= Members::from(simd.at_most(enter, leave)) << (row * WIDTH);
        }
        // Without the sign, which a zero may have, the bits are ordered as the numbers are.
        let farthest = simd.to_bits(farthest).into_iter().fold(0, |most, bits| most.max(bits & !(1 << 31)));
        (members, f32::from_bits(farthest))
    }
}

/// A box that grows as it travels, since each face has its own speed. It measures no box farther than does a sweep
/// whose start and direction are within its own.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    start: Bounds,
    /// The inverse speeds of the low faces and of the high ones.
    paces: [Vec3A; 2],
    /// For the low faces and the high ones: infinite, and positive where the face moves outwards.
    outwards: [Vec3A; 2],
}

impl Beam {
    #[inline]
    pub(crate) fn new(start: Bounds, directions: Bounds) -> Self {
        let (low, high) = (nonzero(directions.min), nonzero(directions.max));
        let outwards = [Vec3A::INFINITY.copysign(-low), Vec3A::INFINITY.copysign(high)];
        Self { start, paces: [low.recip(), high.recip()], outwards }
    }
}

impl Probe for Beam {
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> (S::Floats, u8) {
        // Unused lanes are infinitely far, which an infinite limit must not let in.
        let (mut enter, mut leave) = (simd.splat(0.0), simd.splat(limit.min(f32::MAX)));
        for (axis, [low, high]) in node.faces.iter().enumerate() {
            // A face that moves outwards comes to a box at some time. One that moves inwards leaves it behind.
            for (side, (own, other)) in
                [(self.start.min, high), (self.start.max, low)].into_iter().enumerate()
            {
                let time = (simd.load(other) - simd.splat(own[axis])) * simd.splat(self.paces[side][axis]);
                let outwards = simd.splat(self.outwards[side][axis]);
                enter = simd.max(enter, simd.min(time, outwards));
                leave = simd.min(leave, simd.max(time, outwards));
            }
        }
        (enter, simd.at_most(enter, leave))
    }

    fn distance_to(&self, bounds: Bounds, limit: f32) -> Option<f32> {
        let (simd, mut node) = (super::simd::Plain, Node::EMPTY);
        node.set_bounds(0, bounds);
        let (distances, lanes) = self.measure(simd, &node, limit);
        (lanes & 1 != 0).then(|| f32::from_bits(simd.to_bits(distances)[0]))
    }
}
