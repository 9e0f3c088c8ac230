//! The invariants of a tree, for tests.

use super::{DynamicTree, Entry, Leaves, ROOT, Seat, WIDTH};

impl DynamicTree {
    /// Panics unless every invariant holds. Returns the number of levels.
    pub(crate) fn check(&self, leaves: &Leaves) -> usize {
        if self.nodes.is_empty() {
            return 0;
        }
        let mut seen = vec![false; self.nodes.len()];
        let mut see =
            |node: usize| assert!(!std::mem::replace(&mut seen[node], true), "{node} is used twice");
        let (mut pending, mut levels) = (vec![(ROOT, 1)], 0);
        while let Some((node, level)) = pending.pop() {
            see(node);
            levels = levels.max(level);
            assert!(node == ROOT || self.used_lanes(node).count_ones() >= 2, "{node} has one child or none");
            for lane in 0..WIDTH {
                let seat = Seat::new(node, lane);
                let entry = self.entry(seat);
                if self.used_lanes(node) >> lane & 1 == 0 {
                    assert_eq!(entry, Entry::NONE);
                } else if entry.child.is_node() {
                    assert_eq!(entry, self.summary(entry.child.index()));
                    assert_eq!(self.links[entry.child.index()].parent, seat);
                    pending.push((entry.child.index(), level + 1));
                } else {
                    assert_eq!((entry.count, leaves.seats[entry.child.index()]), (1, seat));
                }
            }
        }
        let mut free = self.free.unwrap_or(Seat::NONE);
        while free != Seat::NONE {
            see(free.node());
            free = self.links[free.node()].parent;
        }
        assert!(seen.iter().all(|&seen| seen), "a node is neither in the tree nor free");
        levels
    }
}
