//! Where shapes are: a tree for each class, and the shapes whose leaves are out of date.
//!
//! New and escaped shapes wait for the next step or query, which lets a load build its trees in one go.

use physics_design::Layers;

use super::{Class, Classes, Shapes};
use crate::bvh::{DynamicTree, Entry, Leaves, View};
use crate::storage::{IndexSet, clear_after_load, push_sparingly};

#[derive(Clone, Default)]
pub(crate) struct Index {
    trees: [DynamicTree; Class::COUNT],
    /// The trees with a leaf.
    occupied: Classes,
    leaves: Leaves,
    /// May name slots that were vacated or filled again since.
    waiting: Vec<u32>,
    is_waiting: IndexSet,
}

impl Index {
    /// The trees of `classes` that have a leaf, for a search of the layers in `mask`.
    #[inline]
    pub(crate) fn trees(&self, classes: Classes, mask: Layers) -> impl Iterator<Item = View<'_>> {
        classes.and(self.occupied).map(move |class| self.trees[class.index()].view(mask))
    }

    /// Has the next refresh give `shape` a new leaf.
    #[inline]
    pub(crate) fn request(&mut self, shape: usize) {
        if self.is_waiting.insert(shape) {
            push_sparingly(&mut self.waiting, shape as u32);
        }
    }

    pub(crate) fn remove(&mut self, shape: usize, class: Class) {
        let tree = &mut self.trees[class.index()];
        tree.remove(&mut self.leaves, shape);
        self.occupied.set(class, tree.len() > 0);
    }

    /// Brings every leaf up to date.
    pub(crate) fn refresh(&mut self, shapes: &Shapes) {
        let (mut classes, mut counts, mut new) = (Classes::default(), [0; Class::COUNT], 0);
        for shape in self.waiting.iter().map(|&shape| shape as usize) {
            self.is_waiting.remove(shape);
            if let Some(class) = shapes[shape].class {
                classes.set(class, true);
                counts[class.index()] += 1;
                new += usize::from(!self.leaves.contains(shape));
            }
        }
        for class in classes {
            let mut entries = self.waiting.iter().map(|&shape| shape as usize).filter_map(|shape| {
                (shapes[shape].class == Some(class))
                    .then(|| Entry::leaf(shape, shapes.leaf(shape), shapes[shape].layers))
            });
            self.trees[class.index()].put_all(&mut self.leaves, counts[class.index()], &mut entries);
            self.occupied.set(class, true);
        }
        let is_load = 2 * new > self.trees.iter().map(DynamicTree::len).sum();
        clear_after_load(&mut self.waiting, is_load);
    }

    /// Panics unless the trees are sound and each of the `live` shapes is inside its leaf.
    #[cfg(test)]
    pub(crate) fn check(&self, shapes: &Shapes, live: &[usize]) {
        for tree in &self.trees {
            tree.check(&self.leaves);
        }
        assert_eq!(self.trees.iter().map(DynamicTree::len).sum::<usize>(), live.len());
        for &shape in live {
            let leaf = self.trees[shapes[shape].class.unwrap().index()].bounds(&self.leaves, shape).unwrap();
            assert!(leaf == shapes.leaf(shape) && leaf.contains(shapes[shape].bounds()));
        }
    }
}
