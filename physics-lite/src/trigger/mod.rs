//! Finds the trigger pairs that begin and end, at a cost that follows what moved.
//!
//! Two shapes are a candidate pair while their leaves meet and they could trigger. A shape searches the trees
//! only when it gets a new leaf, and a pair is tested only when one of its shapes has moved. A shape that moves
//! within its leaf and has no candidates costs nothing here.

mod candidates;
mod overlaps;
mod search;

use physics_design::{PairChanges, ShapePair};

use crate::broad_phase::{Index, Shapes};
use crate::storage::{IndexSet, clear_after_load, push_sparingly};
use crate::threads::Runs;
use candidates::{Candidates, End};

#[derive(Clone, Default)]
pub(crate) struct Triggers {
    candidates: Candidates,
    /// The shapes whose pairs are to be tested. It may name slots that were vacated or filled again since.
    moved: Vec<u32>,
    is_moved: IndexSet,
    /// Those of them whose candidates are to be found anew.
    changed: Vec<u32>,
    is_changed: IndexSet,
    /// The pairs of shapes removed since the last step.
    ended: Vec<ShapePair>,
    // The rest is used only during a step.
    searchers: Vec<u32>,
    /// The partners of one shape that its search has not found again yet.
    unconfirmed: IndexSet,
    /// The pairs to test, and those of them that have begun or ended.
    due: Vec<End>,
    flipped: Vec<u32>,
    runs: Runs,
}

impl Triggers {
    /// Notes a move after which the shape has the same leaf.
    #[inline]
    pub(crate) fn moved_within_leaf(&mut self, shape: usize) {
        if self.candidates.first(shape).is_some() {
            self.note_move(shape);
        }
    }

    /// Notes a shape that is new, edited, or outside its leaf.
    #[inline]
    pub(crate) fn changed(&mut self, shape: usize) {
        if self.is_changed.insert(shape) {
            push_sparingly(&mut self.changed, shape as u32);
        }
        self.note_move(shape);
    }

    /// Ends the pairs of a shape that is about to be removed.
    pub(crate) fn remove(&mut self, shapes: &Shapes, shape: usize) {
        while let Some(end) = self.candidates.first(shape) {
            let partner = self.candidates.partner(end);
            if self.candidates.remove(end) {
                self.ended.push(pair_of(shapes, shape, partner));
            }
        }
    }

    /// Brings `index` up to date, and appends what changed since the last call.
    pub(crate) fn update(&mut self, shapes: &Shapes, index: &mut Index, changes: &mut PairChanges) {
        changes.ended.append(&mut self.ended);
        self.refresh_and_search_solids(shapes, index, changes);
        self.search(shapes, index, true, changes);
        self.test_moved(shapes, changes);
        for &shape in &self.changed {
            self.is_changed.remove(shape as usize);
        }
        let is_load = std::mem::take(&mut index.has_loaded);
        for list in [&mut self.changed, &mut self.searchers, &mut self.moved] {
            clear_after_load(list, is_load);
        }
    }

    fn refresh_and_search_solids(&mut self, shapes: &Shapes, index: &mut Index, changes: &mut PairChanges) {
        #[cfg(feature = "parallel")]
        if self.changed.len() >= search::WORTH_SHARING && crate::threads::has_threads() {
            return index.refresh_beside(shapes, |triggers| self.search(shapes, triggers, false, changes));
        }
        index.refresh(shapes);
        self.search(shapes, index, false, changes);
    }

    #[inline]
    fn note_move(&mut self, shape: usize) {
        if self.is_moved.insert(shape) {
            push_sparingly(&mut self.moved, shape as u32);
        }
    }
}

fn pair_of(shapes: &Shapes, a: usize, b: usize) -> ShapePair {
    ShapePair::new(shapes.id(a), shapes.id(b))
}
