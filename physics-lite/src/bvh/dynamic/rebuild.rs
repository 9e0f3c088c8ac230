//! Building from the top down: the whole tree, or the few levels below a worn node.

use super::super::partition::{Effort, Groups};
use super::{BATCH, DynamicTree, Entry, Leaves, Link, Node, ROOT, Seat, WIDTH};

/// A branch with at most this many leaves is renewed down to them. A larger one is opened into about as many
/// branches, which bounds the cost of one renewal.
const RENEWED_ENTRIES: u32 = 64;

/// The fewest edits that wear a node out.
const LEAST_WEAR: u32 = 16;

/// How often each leaf may move by a refit, which reorders nothing, before the tree is built anew.
const MOST_REFITS: usize = 2;

impl DynamicTree {
    /// [`put`](Self::put)s `count` leaves. A few go one by one. If they are most of the tree, it is refitted
    /// around short moves, and built anew for anything else.
    pub(crate) fn put_all(
        &mut self,
        leaves: &mut Leaves,
        count: usize,
        all: &mut dyn Iterator<Item = Entry>,
    ) {
        let before = self.len();
        if count <= RENEWED_ENTRIES as usize || count < before / 2 {
            self.drift = self.drift.saturating_sub(count);
            return self.put_each(leaves, all);
        }
        let (mut loose, mut teleports) = (std::mem::take(&mut self.loose), 0);
        for leaf in all {
            if let Some(old) = self.bounds(leaves, leaf.child.index()) {
                teleports += usize::from(!old.intersects(leaf.bounds));
                self.write(leaves.seats[leaf.child.index()], &leaf);
            } else {
                loose.push(leaf);
            }
        }
        self.drift += count;
        let is_load = loose.len() > before;
        if teleports == 0 && loose.len() < before / 4 && self.drift <= MOST_REFITS * before {
            self.refit(ROOT);
            loose.iter().for_each(|leaf| self.put(leaves, leaf));
        } else {
            self.rebuild(leaves, &mut loose, if is_load { Effort::Thorough } else { Effort::Quick });
        }
        loose.clear();
        // A load is not repeated every step, so its scratch memory is given back.
        self.loose = if is_load { Vec::with_capacity(4 * RENEWED_ENTRIES as usize) } else { loose };
    }

    /// Goes in batches, whose nodes are fetched together so that their cache misses overlap.
    fn put_each(&mut self, leaves: &mut Leaves, all: &mut dyn Iterator<Item = Entry>) {
        if !self.is_large() {
            return all.for_each(|leaf| self.put(leaves, &leaf));
        }
        let (mut batch, mut len) = ([Entry::NONE; BATCH], BATCH);
        while len == BATCH {
            len = batch.iter_mut().zip(&mut *all).map(|(place, leaf)| *place = leaf).count();
            let mut seats = batch.map(|leaf| leaves.seat(leaf.child.index()));
            // Most moves stay within this many levels.
            for _ in 0..3 {
                self.warm(&seats[..len]);
                seats = seats.map(|seat| self.links.get(seat.node()).map_or(Seat::NONE, |link| link.parent));
            }
            batch[..len].iter().for_each(|leaf| self.put(leaves, leaf));
        }
    }

    /// Corrects every lane of the branch at `node`, from the leaves up.
    fn refit(&mut self, node: usize) {
        for lane in 0..WIDTH {
            let child = self.nodes[node].child(lane);
            if child.is_node() {
                self.refit(child.index());
                self.write(Seat::new(node, lane), &self.summary(child.index()));
            }
        }
    }

    /// Builds the tree from its own leaves and those in `loose`.
    fn rebuild(&mut self, leaves: &mut Leaves, loose: &mut Vec<Entry>, effort: Effort) {
        if self.len() > 0 {
            loose.reserve(self.len());
            self.open(ROOT, &|_, _| true, loose);
        }
        self.nodes.clear();
        self.links.clear();
        (self.free, self.drift) = (None, 0);
        // A fresh tree has about one node for five leaves.
        self.nodes.reserve_exact(loose.len() / 5);
        self.links.reserve_exact(loose.len() / 5);
        self.allocate();
        self.fill(leaves, ROOT, loose, 0, effort);
    }

    /// Counts an edit that passes `node`, and says whether the node is due for renewal. The allowance grows
    /// with the branch, so renewals add a constant to the mean cost of an edit. It grows more slowly than
    /// inserts wear, or a branch that only grows would never be renewed.
    #[inline]
    pub(super) fn wear_out(&mut self, node: usize) -> bool {
        let link = &mut self.links[node];
        link.wear += 1;
        link.wear > LEAST_WEAR + link.count() * 2 / 3
    }

    /// Builds the top levels of the branch at `node` anew. The node keeps its place and its summary.
    pub(super) fn renew(&mut self, leaves: &mut Leaves, node: usize) {
        let whole = self.summary(node);
        let heavy = if whole.count <= RENEWED_ENTRIES { 0 } else { whole.count * 2 / RENEWED_ENTRIES };
        let wide = whole.bounds.area() / 2.0;
        let opens = |branch: &Entry, opened: usize| {
            branch.count > heavy || (branch.bounds.area() > wide && opened < RENEWED_ENTRIES as usize)
        };
        let mut loose = std::mem::take(&mut self.loose);
        self.open(node, &opens, &mut loose);
        self.nodes[node] = Node::EMPTY;
        self.links[node] = Link { parent: self.links[node].parent, ..Link::NEW };
        self.fill(leaves, node, &mut loose, 0, Effort::Quick);
        loose.clear();
        self.loose = loose;
    }

    /// Appends the children of `node` to `loose`, and replaces each branch that `opens` by its own children.
    fn open(&mut self, node: usize, opens: &dyn Fn(&Entry, usize) -> bool, loose: &mut Vec<Entry>) {
        let mut next = loose.len();
        self.append_children(node, loose);
        while let Some(entry) = loose.get(next) {
            if entry.child.is_node() && opens(entry, loose.len()) {
                let branch = loose.swap_remove(next).child.index();
                self.append_children(branch, loose);
                self.release(branch);
            } else {
                next += 1;
            }
        }
    }

    fn append_children(&self, node: usize, loose: &mut Vec<Entry>) {
        let mut used = self.used_lanes(node);
        while used != 0 {
            loose.push(self.entry(Seat::new(node, used.trailing_zeros() as usize)));
            used &= used - 1;
        }
    }

    /// Builds the branch of `entries` in the empty `node`.
    fn fill(&mut self, leaves: &mut Leaves, node: usize, entries: &mut [Entry], depth: u32, effort: Effort) {
        for (lane, group) in Groups::of(entries, WIDTH, depth, effort).spread().iter().enumerate() {
            let entry = match &mut entries[group] {
                [] => continue,
                [only] => *only,
                several => {
                    let child = self.allocate();
                    self.fill(leaves, child, several, depth + 1, effort);
                    self.summary(child)
                }
            };
            self.seat(leaves, Seat::new(node, lane), &entry);
        }
    }
}
