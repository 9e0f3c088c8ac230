//! The one search of every tree.
//!
//! Choosing a branch at every node would cost more in mispredictions and in waiting for memory than it saves in
//! nodes. So the search opens a whole level at a time, whose nodes the processor fetches and tests side by side.
//! What it finds there is a set of bits. It takes the leaves among them nearest first, and skips those beyond the
//! best so far. Once a level is too broad it takes the branches in that order too, and calls itself for each.

use super::node::Child;
use super::simd::{Simd, WIDTH};
use super::{Probe, View};

/// The limit with which a visitor ends a search.
pub(crate) const STOP: f32 = -1.0;

/// Tests the leaf with a key, whose box is within a limit, and returns the limit from then on.
pub(crate) type Visitor<'a> = dyn FnMut(usize, f32) -> f32 + 'a;

/// One bit for each lane of each node of a level.
type Lanes = u64;

/// The most nodes in a level.
pub(super) const BREADTH: usize = Lanes::BITS as usize / WIDTH;

pub(super) struct Search<'a, 'v, P> {
    pub(super) view: &'a View<'a>,
    pub(super) probe: &'a P,
    pub(super) limit: f32,
    pub(super) visitor: &'a mut Visitor<'v>,
}

/// The children of the nodes that have been opened together.
struct Level([[u32; WIDTH]; BREADTH]);

impl Level {
    #[inline(always)]
    fn child(&self, place: usize) -> Child {
        Child(self.0.as_flattened()[place])
    }
}

/// For each lane of a level, the bits of its distance, which are ordered as the distances are.
type Distances = [[u32; WIDTH]; BREADTH];

impl<P: Probe> Search<'_, '_, P> {
    pub(super) fn below(&mut self, simd: impl Simd, top: Child) {
        simd.enter(
            #[inline(always)]
            move || self.descend(simd, top),
        );
    }

    #[inline(always)]
    fn descend(&mut self, simd: impl Simd, top: Child) {
        let (view, probe) = (*self.view, *self.probe);
        let mut node = view.node(top);
        let [mut above, mut level] = [&mut Level([[0; WIDTH]; BREADTH]), &mut Level([[0; WIDTH]; BREADTH])];
        let (mut distances, mut branches): (Distances, Lanes) = ([[0; WIDTH]; BREADTH], 0);
        loop {
            let (mut met, mut leaves, mut unwanted, mut slot): (Lanes, Lanes, Lanes, _) = (0, 0, 0, 0);
            loop {
                let (measured, lanes) = probe.measure(simd, node, self.limit);
                level.0[slot % BREADTH] = node.children;
                if P::IS_ORDERED {
                    distances[slot % BREADTH] = simd.to_bits(measured);
                }
                met |= Lanes::from(lanes) << (slot * WIDTH);
                leaves |= Lanes::from(node.leaf_lanes(simd)) << (slot * WIDTH);
                if view.has_mask() {
                    unwanted |= Lanes::from(node.lanes_off(simd, view.mask)) << (slot * WIDTH);
                }
                if branches == 0 {
                    break;
                }
                (node, slot) = (view.node(above.child(take_first(&mut branches))), slot + 1);
            }
            met &= !unwanted;
            branches = met & !leaves;
            if branches.count_ones() as usize > P::BREADTH {
                branches = 0;
            }
            if view.is_large() {
                let mut rest = met;
                while rest != 0 {
                    view.prefetch(level.child(take_first(&mut rest)));
                }
            }
            if met != branches {
                self.take(simd, level, &distances, met ^ branches);
            }
            if branches == 0 || self.limit == STOP {
                return;
            }
            std::mem::swap(&mut above, &mut level);
            node = view.node(above.child(take_first(&mut branches)));
        }
    }

    /// Visits the leaves and searches the branches in `lanes`, as far as they stay within the limit.
    #[inline(always)]
    fn take(&mut self, simd: impl Simd, level: &Level, distances: &Distances, mut lanes: Lanes) {
        while lanes != 0 {
            let (mut next, nearest) = if P::IS_ORDERED { nearest_of(lanes, distances) } else { (lanes, 0.0) };
            if nearest > self.limit {
                return;
            }
            lanes ^= next;
            while next != 0 {
                let place = take_first(&mut next);
                let (child, distance) =
                    (level.child(place), if P::IS_ORDERED { distance(distances, place) } else { 0 });
                if f32::from_bits(distance) > self.limit {
                    continue;
                }
                if child.is_node() {
                    self.below(simd, child);
                } else {
                    self.limit = (self.visitor)(child.index(), self.limit);
                }
            }
        }
    }
}

/// The nearest of `lanes`, and its distance. Of many, those that are nearly as near come with it: picking them one by
/// one would take quadratic time.
#[inline(always)]
fn nearest_of(lanes: Lanes, distances: &Distances) -> (Lanes, f32) {
    let (mut nearest, mut farthest, mut rest) = (u64::MAX, 0, lanes);
    while rest != 0 {
        let place = take_first(&mut rest);
        nearest = nearest.min(u64::from(distance(distances, place)) << 32 | place as u64);
        farthest = farthest.max(distance(distances, place));
    }
    let (mut next, nearest) =
        (1 << (nearest % u64::from(Lanes::BITS)), f32::from_bits((nearest >> 32) as u32));
    if lanes.count_ones() as usize > 2 * WIDTH {
        let (bound, mut rest) = (nearest + (f32::from_bits(farthest) - nearest) / 8.0, lanes);
        while rest != 0 {
            let place = take_first(&mut rest);
            next |= Lanes::from(f32::from_bits(distance(distances, place)) <= bound) << place;
        }
    }
    (next, nearest)
}

/// Without the sign, which a zero may have.
#[inline(always)]
fn distance(distances: &Distances, place: usize) -> u32 {
    distances.as_flattened()[place] & !(1 << 31)
}

/// Clears the lowest bit of `lanes`, and returns its position.
#[inline(always)]
fn take_first(lanes: &mut Lanes) -> usize {
    let place = lanes.trailing_zeros() as usize % Lanes::BITS as usize;
    *lanes &= *lanes - 1;
    place
}
