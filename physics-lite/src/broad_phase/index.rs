//! Where shapes are: a tree for each class, and the shapes whose leaves are out of date.
//!
//! A moving shape gets a box that reaches some steps ahead, so most of its moves leave the tree alone. New and
//! escaped shapes wait for the next step or query, which lets a load build its trees in one go.

use physics_design::Layers;
use physics_design::glam::{Vec3, Vec3A};

use super::{Class, Classes, Shapes};
use crate::bvh::{Bounds, DynamicTree, Entry, Leaves, View};
use crate::storage::{IndexSet, clear_after_load, push_sparingly};

/// A moving shape's box lasts for this many more moves like its last, and up to as many again: shapes that
/// start together must not all escape in the same step.
const MOVES_AHEAD: usize = 13;

/// The box reaches ahead by at most this many times the shape's longest side. A longer move is a teleport.
const SIZES_AHEAD: f32 = 2.0;

/// The room for turning and swerving, as a share of the shape's longest side.
const LEEWAY: f32 = 0.04;

#[derive(Clone)]
struct Waiting {
    shape: u32,
    /// Its last move. A new or edited shape has come from infinitely far.
    motion: Vec3,
}

#[derive(Clone, Default)]
pub(crate) struct Index {
    trees: [DynamicTree; Class::COUNT],
    /// The trees with a leaf.
    occupied: Classes,
    leaves: Leaves,
    /// May name slots that were vacated or filled again since.
    waiting: Vec<Waiting>,
    is_waiting: IndexSet,
}

impl Index {
    /// The trees of `classes` that have a leaf, for a search of the layers in `mask`.
    #[inline]
    pub(crate) fn trees(&self, classes: Classes, mask: Layers) -> impl Iterator<Item = View<'_>> {
        classes.and(self.occupied).map(move |class| self.trees[class.index()].view(mask))
    }

    /// The box of a shape in its tree.
    #[inline]
    pub(crate) fn bounds(&self, shape: usize, class: Class) -> Option<Bounds> {
        self.trees[class.index()].bounds(&self.leaves, shape)
    }

    /// The same for a shape that moves, after which its neighbours in id are likely to.
    #[inline]
    pub(crate) fn bounds_before_move(&self, shape: usize, class: Class) -> Option<Bounds> {
        self.trees[class.index()].read_ahead(&self.leaves, shape);
        self.bounds(shape, class)
    }

    /// Has the next refresh give `shape` a new leaf.
    #[inline]
    pub(crate) fn request(&mut self, shape: usize, motion: Option<Vec3>) {
        if self.is_waiting.insert(shape) {
            let motion = motion.unwrap_or(Vec3::INFINITY);
            push_sparingly(&mut self.waiting, Waiting { shape: shape as u32, motion });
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
        for waiting in &self.waiting {
            let shape = waiting.shape as usize;
            self.is_waiting.remove(shape);
            if let Some(class) = shapes[shape].class {
                classes.set(class, true);
                counts[class.index()] += 1;
                new += usize::from(!self.leaves.contains(shape));
            }
        }
        for class in classes {
            let mut entries = self.waiting.iter().filter_map(|waiting| {
                let (index, shape) = (waiting.shape as usize, &shapes[waiting.shape as usize]);
                (shape.class == Some(class))
                    .then(|| Entry::leaf(index, waiting.roomy(shape.bounds()), shape.layers))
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
            assert!(
                self.bounds(shape, shapes[shape].class.unwrap()).unwrap().contains(shapes[shape].bounds())
            );
        }
    }
}

impl Waiting {
    /// `bounds`, with room for the moves that are likely to follow.
    #[inline]
    fn roomy(&self, bounds: Bounds) -> Bounds {
        let (motion, size) = (Vec3A::from(self.motion), bounds.size().max_element());
        let (speed, reach) = (motion.abs().max_element(), size * SIZES_AHEAD);
        if speed > reach {
            return bounds;
        }
        let moves = (MOVES_AHEAD + self.shape as usize % MOVES_AHEAD) as f32;
        let ahead = motion * if speed * moves > reach { reach / speed } else { moves };
        Bounds { min: bounds.min + ahead.min(Vec3A::ZERO), max: bounds.max + ahead.max(Vec3A::ZERO) }
            .grown(Vec3A::splat(size * LEEWAY))
    }
}
