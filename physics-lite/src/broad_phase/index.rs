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
    /// Set by a refresh that has added most of the shapes.
    pub(crate) has_loaded: bool,
}

impl Index {
    /// The trees of `classes` that have a leaf, for a search of the layers in `mask`.
    #[inline]
    pub(crate) fn trees(&self, classes: Classes, mask: Layers) -> impl Iterator<Item = View<'_>> {
        classes.and(self.occupied).map(move |class| self.trees[class.index()].view(mask))
    }

    #[inline]
    pub(crate) fn has_any(&self, classes: Classes) -> bool {
        classes.and(self.occupied).next().is_some()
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
        let counts = self.count_waiting(shapes);
        self.refresh_trees(shapes, Classes::TRIGGERS, &counts);
        self.refresh_trees(shapes, Classes::SOLIDS, &counts);
        clear_after_load(&mut self.waiting, self.has_loaded);
    }

    /// The same. While one thread sees to the trees of solids, `work` gets an index of only the triggers.
    #[cfg(feature = "parallel")]
    pub(crate) fn refresh_beside(&mut self, shapes: &Shapes, work: impl FnOnce(&Self) + Send) {
        let counts = self.count_waiting(shapes);
        self.refresh_trees(shapes, Classes::TRIGGERS, &counts);
        let mut triggers = Self { occupied: self.occupied.and(Classes::TRIGGERS), ..Self::default() };
        self.swap_triggers(&mut triggers);
        rayon::join(|| self.refresh_trees(shapes, Classes::SOLIDS, &counts), || work(&triggers));
        self.swap_triggers(&mut triggers);
        clear_after_load(&mut self.waiting, self.has_loaded);
    }

    #[cfg(feature = "parallel")]
    fn swap_triggers(&mut self, other: &mut Self) {
        for class in Classes::TRIGGERS {
            std::mem::swap(&mut self.trees[class.index()], &mut other.trees[class.index()]);
        }
    }

    /// The number of shapes of each class that wait.
    fn count_waiting(&mut self, shapes: &Shapes) -> [usize; Class::COUNT] {
        let (mut counts, mut new) = ([0; Class::COUNT], 0);
        for shape in self.waiting.iter().map(|&shape| shape as usize) {
            self.is_waiting.remove(shape);
            if let Some(class) = shapes[shape].class {
                counts[class.index()] += 1;
                new += usize::from(!self.leaves.contains(shape));
            }
        }
        self.has_loaded |= new > 0 && new > self.trees.iter().map(DynamicTree::len).sum();
        counts
    }

    fn refresh_trees(&mut self, shapes: &Shapes, classes: Classes, counts: &[usize; Class::COUNT]) {
        for class in classes.filter(|class| counts[class.index()] > 0) {
            let waiting = self.waiting.iter().map(|&shape| shape as usize);
            let mut entries = waiting
                .filter(|&shape| shapes[shape].class == Some(class))
                .map(|shape| Entry::leaf(shape, shapes.leaf(shape), shapes[shape].layers));
            self.trees[class.index()].put_all(&mut self.leaves, counts[class.index()], &mut entries);
            self.occupied.set(class, true);
        }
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
