//! The search that takes the nearer branch first, and skips what lies beyond the best so far.
//!
//! It waits mostly for memory and for mispredicted branches. So it walks two trees by turns: while it tests a
//! node of one, the next node of the other is on its way, and a hit in either cuts both short.

use std::hint::black_box;

use physics_design::Layers;

use super::node::{Child, Mark, Node};
use super::walk::{STACK, take_lane};
use super::{Probe, View};

/// The limit with which a visitor ends a search.
pub(crate) const STOP: f32 = -1.0;

/// Takes the leaves that a search reaches.
pub(crate) trait Visitor {
    /// Tests the leaf with `key`, whose box is within `limit`, and returns the limit from then on.
    fn visit(&mut self, key: usize, limit: f32) -> f32;

    /// Reads from what `visit` is about to need, to have it fetched. The value means nothing.
    fn warm(&self, _key: usize) -> u32 {
        0
    }
}

impl<F: FnMut(usize, f32) -> f32> Visitor for F {
    #[inline]
    fn visit(&mut self, key: usize, limit: f32) -> f32 {
        self(key, limit)
    }
}

impl<'a> View<'a> {
    /// Offers `visitor` every leaf whose box is within the limit, and returns the last limit.
    #[inline]
    pub(crate) fn nearest_first(self, probe: &impl Probe, limit: f32, visitor: &mut dyn Visitor) -> f32 {
        self.nearest_first_with(None, probe, limit, visitor)
    }

    /// The same for the leaves of this tree and of `other`, which has the same mask. Both have a root.
    #[inline]
    pub(crate) fn nearest_first_with(
        self,
        other: Option<Self>,
        probe: &impl Probe,
        limit: f32,
        visitor: &mut dyn Visitor,
    ) -> f32 {
        match other {
            Some(other) => search_both([self.nodes, other.nodes], self.mask, probe, limit, visitor),
            None => search(self.nodes, self.mask, Child::ROOT, probe, limit, visitor),
        }
    }
}

fn search<P: Probe>(
    nodes: &[Node],
    mask: Layers,
    top: Child,
    probe: &P,
    mut limit: f32,
    visitor: &mut dyn Visitor,
) -> f32 {
    if nodes.is_empty() {
        return limit;
    }
    let mut stack = [Mark::default(); STACK];
    let (mut cursor, mut fetched) = (Cursor::new(View { nodes, mask }, top, &mut stack), 0);
    while cursor.advance(probe, &mut limit, visitor) {
        if nodes.len() > Node::CACHED {
            fetched ^= cursor.warm_children();
        }
    }
    // Safe Rust has no prefetch, so the reads must seem to be of use.
    black_box(fetched);
    limit
}

/// Neither tree is empty.
fn search_both<P: Probe>(
    trees: [&[Node]; 2],
    mask: Layers,
    probe: &P,
    mut limit: f32,
    visitor: &mut dyn Visitor,
) -> f32 {
    let [first_stack, second_stack] = &mut [[Mark::default(); STACK]; 2];
    let mut first = Cursor::new(View { nodes: trees[0], mask }, Child::ROOT, first_stack);
    let mut second = Cursor::new(View { nodes: trees[1], mask }, Child::ROOT, second_stack);
    let mut fetched = 0;
    let mut rest = loop {
        if !first.advance(probe, &mut limit, visitor) {
            break second;
        }
        fetched ^= first.warm(visitor);
        if !second.advance(probe, &mut limit, visitor) {
            break first;
        }
        fetched ^= second.warm(visitor);
    };
    while rest.advance(probe, &mut limit, visitor) {}
    black_box(fetched);
    limit
}

/// How far the search of one tree has come.
struct Cursor<'a> {
    view: View<'a>,
    next: Mark,
    /// The branches put off. Of one node's, the nearest is on top.
    stack: &'a mut [Mark; STACK],
    len: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn new(view: View<'a>, top: Child, stack: &'a mut [Mark; STACK]) -> Self {
        Self { view, next: Mark::new(top, 0.0), stack, len: 0 }
    }

    /// Visits one node or leaf, and returns whether any is left.
    #[inline(always)]
    fn advance<P: Probe>(&mut self, probe: &P, limit: &mut f32, visitor: &mut dyn Visitor) -> bool {
        let child = self.next.child();
        if !child.is_node() {
            // The other tree may have lowered the limit since this leaf was picked.
            if self.next.distance() <= *limit {
                *limit = visitor.visit(child.index(), *limit);
            }
        } else if self.len + 3 > STACK {
            *limit = search(self.view.nodes, self.view.mask, child, probe, *limit, visitor);
        } else if self.descend(probe, *limit) {
            return true;
        }
        while self.len > 0 {
            self.len -= 1;
            self.next = self.stack[self.len % STACK];
            if self.next.distance() <= *limit {
                return true;
            }
        }
        false
    }

    /// Goes to the nearest child within `limit`, if there is one, and puts the others off.
    #[inline(always)]
    fn descend(&mut self, probe: &impl Probe, limit: f32) -> bool {
        let node = self.view.node(self.next.child());
        let (distances, lanes) = probe.measure(node, limit);
        let (distances, mut lanes) = (distances.to_array(), lanes & node.lanes_on(self.view.mask));
        if lanes == 0 {
            return false;
        }
        let mark = |lane: usize| Mark::new(node.children[lane], distances[lane]);
        let (mut nearest, base) = (mark(take_lane(&mut lanes)), self.len);
        while lanes != 0 {
            let other = mark(take_lane(&mut lanes));
            let farther = other.max(nearest);
            nearest = other.min(nearest);
            let mut place = self.len;
            while place > base && self.stack[(place - 1) % STACK] < farther {
                self.stack[place % STACK] = self.stack[(place - 1) % STACK];
                place -= 1;
            }
            self.stack[place % STACK] = farther;
            self.len += 1;
        }
        self.next = nearest;
        true
    }

    /// Fetches the children of the next node while that is being tested.
    #[inline(always)]
    fn warm_children(&self) -> u32 {
        self.view.warm_children(&self.view.nodes[self.next.child().node_or_root()])
    }

    #[inline(always)]
    fn warm(&self, visitor: &dyn Visitor) -> u32 {
        let child = self.next.child();
        if child.is_node() { self.view.nodes[child.index()].warm() } else { visitor.warm(child.index()) }
    }
}
