//! The two searches of a tree. Neither allocates.
//!
//! Each keeps a small stack of branches still to visit. Should a deep tree fill it, the search calls itself
//! for the branch at hand, so no form of tree is too deep.

use physics_design::Layers;

use super::node::{Child, Node};
use super::{Bounds, Probe};

/// The limit with which a visitor ends a nearest-first walk.
pub(crate) const STOP: f32 = -1.0;

const STACK: usize = 32;

/// The leaves of a tree that are on a layer of a mask. A search may offer other leaves as well.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) mask: Layers,
}

impl View<'_> {
    /// Calls `visit` with the key of every leaf whose box meets `bounds`, until it returns `false`.
    /// Returns whether the walk ran to its end.
    #[inline]
    pub(crate) fn overlapping(self, bounds: &Bounds, visit: &mut dyn FnMut(usize) -> bool) -> bool {
        self.nodes.is_empty() || self.overlapping_below(Child::ROOT, bounds, visit)
    }

    /// Calls `visit` with the key and the distance of every leaf whose box is within the limit, the nearer
    /// branch first. It returns the limit from then on, and so does the walk.
    #[inline]
    pub(crate) fn nearest_first(
        self,
        probe: &impl Probe,
        limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) -> f32 {
        if self.nodes.is_empty() { limit } else { self.nearest_below(Child::ROOT, probe, limit, visit) }
    }

    fn overlapping_below(self, top: Child, bounds: &Bounds, visit: &mut dyn FnMut(usize) -> bool) -> bool {
        let mut stack = [top; STACK];
        let mut len = 1;
        while len > 0 {
            len -= 1;
            let node = self.node(stack[len % STACK]);
            let mut lanes = node.lanes_meeting(bounds) & node.lanes_on(self.mask);
            while lanes != 0 {
                let child = node.children[take_lane(&mut lanes)];
                if !child.is_node() {
                    if !visit(child.index()) {
                        return false;
                    }
                } else if len < STACK {
                    stack[len] = child;
                    len += 1;
                } else if !self.overlapping_below(child, bounds, visit) {
                    return false;
                }
            }
        }
        true
    }

    fn nearest_below<P: Probe>(
        self,
        top: Child,
        probe: &P,
        mut limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) -> f32 {
        let mut stack = [(Child::ROOT, 0.0); STACK];
        let mut len = 0;
        let mut next = (top, 0.0);
        loop {
            if !next.0.is_node() {
                limit = visit(next.0.index(), next.1);
            } else if len + 3 > STACK {
                limit = self.nearest_below(next.0, probe, limit, visit);
            } else {
                let node = self.node(next.0);
                let (distances, lanes) = probe.measure(node, limit);
                let (distances, mut lanes) = (distances.to_array(), lanes & node.lanes_on(self.mask));
                if lanes != 0 {
                    let lane = take_lane(&mut lanes);
                    next = (node.children[lane], distances[lane]);
                    let base = len;
                    while lanes != 0 {
                        let lane = take_lane(&mut lanes);
                        let mut other = (node.children[lane], distances[lane]);
                        if other.1 < next.1 {
                            std::mem::swap(&mut other, &mut next);
                        }
                        let mut place = len;
                        while place > base && stack[(place - 1) % STACK].1 < other.1 {
                            stack[place % STACK] = stack[(place - 1) % STACK];
                            place -= 1;
                        }
                        stack[place % STACK] = other;
                        len += 1;
                    }
                    continue;
                }
            }
            loop {
                if len == 0 {
                    return limit;
                }
                len -= 1;
                next = stack[len % STACK];
                if next.1 <= limit {
                    break;
                }
            }
        }
    }

    #[inline]
    fn node(&self, child: Child) -> &Node {
        #[cfg(test)]
        VISITS.set(VISITS.get() + 1);
        &self.nodes[child.index()]
    }
}

/// Clears the lowest bit of `lanes`, and returns its position.
#[inline]
fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize & 3;
    *lanes &= *lanes - 1;
    lane
}

#[cfg(test)]
thread_local! {
    pub(super) static VISITS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// The number of nodes that `work` searches or writes to.
#[cfg(test)]
pub(crate) fn count_visits(work: impl FnOnce()) -> usize {
    let before = VISITS.get();
    work();
    VISITS.get() - before
}
