//! Inserting, removing and moving one leaf.

use physics_design::glam::Vec4;

use super::super::simd::{Plain, Simd};
use super::{Bounds, Child, DynamicTree, Entry, Leaves, ROOT, Seat, WIDTH};

impl DynamicTree {
    /// Inserts a leaf, or moves the one with its key.
    pub(crate) fn put(&mut self, leaves: &mut Leaves, leaf: &Entry) {
        if leaves.contains(leaf.child.index()) {
            self.relocate(leaves, leaf);
        } else {
            if self.nodes.is_empty() {
                self.allocate();
            }
            self.insert_below(leaves, ROOT, leaf);
        }
    }

    /// Removes a leaf, if it is in a tree, which must be this one.
    pub(crate) fn remove(&mut self, leaves: &mut Leaves, key: usize) {
        if leaves.contains(key) {
            let seat = std::mem::replace(&mut leaves.seats[key], Seat::NONE);
            self.detach(leaves, seat, ROOT);
        }
    }

    /// Moves a leaf within the smallest branch that holds its new box, so a short move stays near the leaves.
    fn relocate(&mut self, leaves: &mut Leaves, leaf: &Entry) {
        let seat = leaves.seats[leaf.child.index()];
        let mut top = seat.node();
        while top != ROOT {
            let above = self.links[top].parent;
            if self.nodes[above.node()].bounds(above.lane()).contains(leaf.bounds) {
                break;
            }
            top = above.node();
        }
        if top == seat.node() {
            self.write(seat, leaf);
        } else {
            self.detach(leaves, seat, top);
            self.insert_below(leaves, top, leaf);
        }
        while top != ROOT {
            let (above, summary) = (self.links[top].parent, self.summary(top));
            if self.entry(above) == summary {
                break;
            }
            self.write(above, &summary);
            top = above.node();
        }
    }

    /// Empties `seat`, and corrects the lanes from there up to those of `top`.
    fn detach(&mut self, leaves: &mut Leaves, seat: Seat, top: usize) {
        self.write(seat, &Entry::NONE);
        let mut node = seat.node();
        let used = self.used_lanes(node);
        if node != top && used.is_power_of_two() {
            let above = self.links[node].parent;
            self.seat(leaves, above, &self.entry(Seat::new(node, used.trailing_zeros() as usize)));
            self.release(node);
            node = above.node();
        }
        while node != top {
            let above = self.links[node].parent;
            self.write(above, &self.summary(node));
            node = above.node();
        }
    }

    /// Adds a leaf to the branch at `top`, and corrects the lanes from there down.
    fn insert_below(&mut self, leaves: &mut Leaves, top: usize, leaf: &Entry) {
        let (mut node, mut worn) = (top, None);
        loop {
            if self.wear_out(node) && worn.is_none() {
                worn = Some(node);
            }
            let nearest = Seat::new(node, self.cheapest_lane(node, leaf.bounds));
            let there = self.entry(nearest);
            let both = Entry {
                bounds: there.bounds.union(leaf.bounds),
                child: there.child,
                layers: there.layers | leaf.layers,
                count: there.count + 1,
            };
            // A leaf that would more than double a branch is better off beside it.
            if there.child.is_node() && both.bounds.area() <= 2.0 * there.bounds.area() {
                self.write(nearest, &both);
                node = there.child.index();
                continue;
            }
            let spare = self.used_lanes(node).trailing_ones() as usize;
            if spare < WIDTH {
                self.seat(leaves, Seat::new(node, spare), leaf);
            } else {
                let pair = self.allocate();
                self.seat(leaves, Seat::new(pair, 0), &there);
                self.seat(leaves, Seat::new(pair, 1), leaf);
                self.seat(leaves, nearest, &Entry { child: Child::node(pair), ..both });
            }
            break;
        }
        if let Some(node) = worn {
            self.renew(leaves, node);
        }
    }

    /// The lane where `bounds` adds least: what the lane's box grows by, plus a leaf's share of that box. The
    /// share breaks ties towards small branches.
    #[inline]
    fn cheapest_lane(&self, node: usize, bounds: Bounds) -> usize {
        let (faces, counts) =
            (&self.nodes[node].faces, self.links[node].counts.map(|count| count as i32 as f32));
        let costs_from = |first: usize| {
            let face = |axis: usize, side: usize| Vec4::from_slice(&faces[axis][side][first..]);
            let size = |axis: usize| face(axis, 1) - face(axis, 0);
            let joint_size = |axis: usize| {
                face(axis, 1).max(Vec4::splat(bounds.max[axis]))
                    - face(axis, 0).min(Vec4::splat(bounds.min[axis]))
            };
            let area = |x: Vec4, y: Vec4, z: Vec4| x * y + z * (x + y);
            let (joint, counts) =
                (area(joint_size(0), joint_size(1), joint_size(2)), Vec4::from_slice(&counts[first..]));
            let costs = joint - area(size(0), size(1), size(2)) + joint / (counts + 1.0);
            Vec4::select(counts.cmpgt(Vec4::ZERO), costs, Vec4::INFINITY)
        };
        let (low, high) = (costs_from(0), costs_from(4));
        let least = Vec4::splat(low.min(high).min_element());
        (low.cmpeq(least).bitmask() | high.cmpeq(least).bitmask() << 4).trailing_zeros() as usize % WIDTH
    }

    /// One bit for each lane of `node` that has a child.
    #[inline]
    pub(super) fn used_lanes(&self, node: usize) -> u32 {
        let [low, high] = &self.nodes[node].faces[0];
        Plain.at_most(Plain.load(low), Plain.load(high)).into()
    }
}
