//! A tree with one item to a leaf, which takes inserts, removals and moves in logarithmic time.
//!
//! Edits are greedy and local. Each wears the nodes that it passes, and a worn node has the few levels below
//! it built anew, so the tree stays close to a fresh one and no edit pays for a whole rebuild.
//!
//! Node 0 is the root, every other node has at least two children, and every lane describes its branch exactly.

#[cfg(test)]
mod check;
mod edit;
mod rebuild;

use physics_design::Layers;

use super::node::{Child, Node};
use super::simd::WIDTH;
use super::{Bounds, Entry, View};
use crate::storage::{push_sparingly, slot_mut};

const ROOT: usize = 0;

/// The number of leaves that are fetched together.
const BATCH: usize = 16;

/// A lane of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Seat(u32);

impl Seat {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    fn new(node: usize, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    #[inline]
    fn node(self) -> usize {
        self.0 as usize / WIDTH
    }

    #[inline]
    fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// What only edits need to know of a node, kept out of the way of searches.
#[derive(Clone)]
struct Link {
    /// Where the node hangs. For a free node, the next free one.
    parent: Seat,
    /// The edits that have passed since it was built.
    wear: u32,
    /// The number of leaves below each lane.
    counts: [u32; WIDTH],
}

impl Link {
    const NEW: Self = Self { parent: Seat::NONE, wear: 0, counts: [0; WIDTH] };

    #[inline]
    fn count(&self) -> u32 {
        self.counts.iter().sum()
    }
}

/// Where each leaf is, by key. Trees whose keys differ can share one.
#[derive(Clone, Default)]
pub(crate) struct Leaves {
    seats: Vec<Seat>,
}

impl Leaves {
    /// Whether `key` is in a tree.
    #[inline]
    pub(crate) fn contains(&self, key: usize) -> bool {
        self.seat(key) != Seat::NONE
    }

    #[inline]
    fn seat(&self, key: usize) -> Seat {
        self.seats.get(key).copied().unwrap_or(Seat::NONE)
    }
}

#[derive(Clone, Default)]
pub(crate) struct DynamicTree {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// The first free node.
    free: Option<Seat>,
    /// The moves made by refits, less the edits made one by one since, which mend their harm.
    drift: usize,
    /// The entries of a rebuild, kept for its memory.
    loose: Vec<Entry>,
}

impl DynamicTree {
    /// The number of leaves.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.links.first().map_or(0, |root| root.count() as usize)
    }

    #[inline]
    pub(crate) fn view(&self, mask: Layers) -> View<'_> {
        View::new(&self.nodes, mask)
    }

    /// The box of a leaf, if it is in a tree, which must be this one.
    #[inline]
    pub(crate) fn bounds(&self, leaves: &Leaves, key: usize) -> Option<Bounds> {
        let seat = leaves.seat(key);
        Some(self.nodes.get(seat.node())?.bounds(seat.lane()))
    }

    #[inline]
    fn is_large(&self) -> bool {
        self.nodes.len() > Node::CACHED
    }

    #[inline(never)]
    fn warm(&self, seats: &[Seat]) {
        seats.iter().filter_map(|seat| self.nodes.get(seat.node())).for_each(Node::prefetch);
    }

    #[inline]
    fn entry(&self, seat: Seat) -> Entry {
        let (node, lane) = (&self.nodes[seat.node()], seat.lane());
        let count = self.links[seat.node()].counts[lane];
        Entry { bounds: node.bounds(lane), child: node.child(lane), layers: node.layers[lane], count }
    }

    /// What the lane above `node` must say.
    #[inline]
    fn summary(&self, node: usize) -> Entry {
        let layers = self.nodes[node].layers.iter().fold(0, |all, layers| all | layers);
        let count = self.links[node].count();
        Entry { bounds: self.nodes[node].union(), child: Child::node(node), layers, count }
    }

    /// Fills a lane, without telling the child.
    #[inline]
    fn write(&mut self, seat: Seat, entry: &Entry) {
        #[cfg(test)]
        super::view::VISITS.set(super::view::VISITS.get() + 1);
        self.nodes[seat.node()].set(seat.lane(), entry);
        self.links[seat.node()].counts[seat.lane()] = entry.count;
    }

    /// Fills a lane, and tells the child where it is.
    #[inline]
    fn seat(&mut self, leaves: &mut Leaves, seat: Seat, entry: &Entry) {
        self.write(seat, entry);
        if entry.child.is_node() {
            self.links[entry.child.index()].parent = seat;
        } else {
            *slot_mut(&mut leaves.seats, entry.child.index(), || Seat::NONE) = seat;
        }
    }

    /// An empty node.
    fn allocate(&mut self) -> usize {
        let Some(free) = self.free else {
            push_sparingly(&mut self.nodes, Node::EMPTY);
            push_sparingly(&mut self.links, Link::NEW);
            return self.nodes.len() - 1;
        };
        let node = free.node();
        self.free = Some(self.links[node].parent).filter(|&next| next != Seat::NONE);
        self.nodes[node] = Node::EMPTY;
        self.links[node] = Link::NEW;
        node
    }

    fn release(&mut self, node: usize) {
        self.links[node].parent = self.free.replace(Seat::new(node, 0)).unwrap_or(Seat::NONE);
    }
}
