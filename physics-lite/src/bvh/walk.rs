//! A tree as searches see it, and the search by box.
//!
//! No search allocates. Each keeps a small stack of branches still to visit, and calls itself for the branch at
//! hand should that fill up, so no form of tree is too deep.

use std::hint::black_box;

use physics_design::Layers;

use super::Bounds;
use super::node::{Child, Node};

pub(super) const STACK: usize = 32;

/// A search by box gains by reading ahead in a tree of more nodes than this, as it does so little at each.
const FEW_NODES: usize = 2048;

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
    pub(crate) fn overlapping(&self, bounds: &Bounds, visit: &mut dyn FnMut(usize) -> bool) -> bool {
        self.nodes.is_empty() || self.overlapping_below(Child::ROOT, bounds, visit)
    }

    /// Goes breadth first, and queues children without a branch on which of them are met. So the next node
    /// is seldom one that the processor has to wait for, or to guess.
    fn overlapping_below(&self, top: Child, bounds: &Bounds, visit: &mut dyn FnMut(usize) -> bool) -> bool {
        let mut queue = [top; STACK];
        let (mut head, mut tail) = (0, 1);
        while head != tail {
            let child = queue[head % STACK];
            head += 1;
            if !child.is_node() {
                if !visit(child.index()) {
                    return false;
                }
            } else if tail - head + 4 <= STACK {
                let node = self.node(child);
                if self.nodes.len() > FEW_NODES {
                    // Safe Rust has no prefetch, so the reads must seem to be of use.
                    black_box(self.warm_children(node));
                }
                let lanes = node.lanes_meeting(bounds) & node.lanes_on(self.mask);
                for (lane, &child) in node.children.iter().enumerate() {
                    queue[tail % STACK] = child;
                    tail += lanes as usize >> lane & 1;
                }
            } else if !self.overlapping_below(child, bounds, visit) {
                return false;
            }
        }
        true
    }

    /// Has the children of `node` fetched while that is being tested. The value means nothing.
    #[inline(always)]
    pub(super) fn warm_children(&self, node: &Node) -> u32 {
        node.children.iter().fold(0, |fetched, child| fetched ^ self.nodes[child.node_or_root()].warm())
    }

    #[inline]
    pub(super) fn node(&self, child: Child) -> &Node {
        #[cfg(test)]
        VISITS.set(VISITS.get() + 1);
        &self.nodes[child.index()]
    }
}

/// Clears the lowest bit of `lanes`, and returns its position.
#[inline]
pub(super) fn take_lane(lanes: &mut u32) -> usize {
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
