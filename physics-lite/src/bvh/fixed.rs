//! Trees that are built once and never edited, with several items to a leaf.

use std::ops::Range;

use physics_design::Layers;

use super::node::{Child, Node};
use super::partition::{Effort, Groups};
use super::{Bounds, Entry, View};

/// A tree whose leaves' keys mean what its builder says.
pub(crate) struct FixedTree {
    nodes: Vec<Node>,
}

impl FixedTree {
    /// A tree with up to four of `leaves` to a leaf, and their keys in the order that [`Self::run`] indexes.
    pub(crate) fn over_items(mut leaves: Vec<Entry>) -> (Self, Vec<u32>) {
        let mut tree = Self { nodes: Vec::with_capacity(leaves.len() / 13 + 1) };
        tree.add_items(&mut leaves, 0, 0);
        tree.nodes.shrink_to_fit();
        (tree, leaves.iter().map(|leaf| leaf.child.index() as u32).collect())
    }

    /// Where the items of a leaf are, in the list that [`Self::over_items`] returned.
    #[inline]
    pub(crate) fn run(key: usize) -> Range<usize> {
        key / 4..key / 4 + key % 4 + 1
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View::new(&self.nodes, Layers::ALL)
    }

    fn add_items(&mut self, items: &mut [Entry], offset: usize, depth: u32) -> Entry {
        let node = self.add_node();
        // Lanes cost nothing once their node is there, so leaves are made smaller than they may be.
        for (lane, group) in Groups::of(items, 2, depth, Effort::Quick).iter().enumerate() {
            let (start, items) = (offset + group.start, &mut items[group]);
            let entry = if items.len() > 4 {
                self.add_items(items, start, depth + 1)
            } else if let Some(bounds) = items.iter().map(|item| item.bounds).reduce(Bounds::union) {
                Entry::leaf(start * 4 + items.len() - 1, bounds, Layers::ALL)
            } else {
                Entry::NONE
            };
            self.nodes[node].set(lane, &entry);
        }
        self.branch(node)
    }

    fn add_node(&mut self) -> usize {
        self.nodes.push(Node::EMPTY);
        self.nodes.len() - 1
    }

    fn branch(&self, node: usize) -> Entry {
        Entry { bounds: self.nodes[node].union(), child: Child::node(node), layers: u32::MAX, count: 0 }
    }
}
