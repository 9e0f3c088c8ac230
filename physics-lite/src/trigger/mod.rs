//! Finds the trigger pairs that begin and end, at a cost that follows what moved.
//!
//! Two shapes are a candidate pair while their leaves meet and they could trigger. A shape searches the trees
//! only when it gets a new leaf, and a pair is tested only when one of its shapes has moved. A shape that moves
//! within its leaf and has no candidates costs nothing here.

mod candidates;

use physics_design::{Layers, PairChanges, ShapePair};

use crate::broad_phase::{Index, Shapes};
use crate::storage::{IndexSet, push_sparingly};
use candidates::{Candidates, End};

/// Reading this many pairs in the order of memory costs about as much as following one shape's list.
const PAIRS_READ_PER_MOVE: usize = 8;

/// The shapes of this many pairs are fetched together, so that their cache misses overlap.
const BATCH: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Triggers {
    candidates: Candidates,
    /// The shapes whose pairs are to be tested. It may name slots that were vacated or filled again since.
    moved: Vec<u32>,
    is_moved: IndexSet,
    /// Those of them whose candidates are to be found anew.
    must_search: IndexSet,
    /// During a search, the partners that have not been found again yet.
    unconfirmed: IndexSet,
    /// During a step, the pairs to test.
    due: Vec<End>,
    /// The pairs of shapes removed since the last step.
    ended: Vec<ShapePair>,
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
        self.must_search.insert(shape);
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

    /// Appends what changed since the last call. `index` is up to date.
    pub(crate) fn update(&mut self, shapes: &Shapes, index: &Index, changes: &mut PairChanges) {
        changes.ended.append(&mut self.ended);
        for place in 0..self.moved.len() {
            let shape = self.moved[place] as usize;
            if self.must_search.remove(shape) {
                self.search(shapes, index, shape, changes);
            }
        }
        self.find_due_pairs();
        self.test_due_pairs(shapes, changes);
    }

    #[inline]
    fn note_move(&mut self, shape: usize) {
        if self.is_moved.insert(shape) {
            push_sparingly(&mut self.moved, shape as u32);
        }
    }

    /// Makes the candidates of `shape` those that its leaf meets now, keeping the state of those that stay.
    fn search(&mut self, shapes: &Shapes, index: &Index, shape: usize, changes: &mut PairChanges) {
        let Some(class) = shapes[shape].class else { return };
        let Self { candidates, unconfirmed, .. } = self;
        let old_first = candidates.first(shape);
        for end in candidates.of(shape) {
            unconfirmed.insert(candidates.partner(end));
        }

        let own = shapes.details(shape);
        let mask = if own.filter.group.0 > 0 { Layers::ALL } else { own.filter.mask };
        for tree in index.trees(class.partners(), mask) {
            tree.overlapping(&shapes.leaf(shape), &mut |partner| {
                let other = shapes.details(partner);
                if other.collider != own.collider
                    && other.filter.agrees_with(own.filter)
                    && !unconfirmed.remove(partner)
                {
                    candidates.insert(shape, partner);
                }
                true
            });
        }

        // New pairs went to the front of the list, so this walks only the old ones.
        let mut next = old_first;
        while let Some(end) = next {
            next = candidates.next(end);
            let partner = candidates.partner(end);
            if unconfirmed.remove(partner) && candidates.remove(end) {
                changes.ended.push(pair_of(shapes, shape, partner));
            }
        }
    }

    /// Turns the list of moved shapes into the list of their pairs, each once.
    fn find_due_pairs(&mut self) {
        let Self { candidates, moved, is_moved, due, .. } = self;
        let reads_all = candidates.slots().len() <= PAIRS_READ_PER_MOVE * moved.len();
        if reads_all {
            let has_moved = |end| candidates.shapes(end).into_iter().any(|shape| is_moved.contains(shape));
            due.extend(
                candidates.slots().filter(|&(end, is_used)| is_used && has_moved(end)).map(|(end, _)| end),
            );
        }
        for shape in moved.drain(..).map(|shape| shape as usize) {
            is_moved.remove(shape);
            if !reads_all {
                // A partner whose turn is still to come lists the pair then.
                due.extend(candidates.of(shape).filter(|&end| !is_moved.contains(candidates.partner(end))));
            }
        }
    }

    fn test_due_pairs(&mut self, shapes: &Shapes, changes: &mut PairChanges) {
        for batch in self.due.chunks(BATCH) {
            let involved = batch.iter().flat_map(|&end| self.candidates.shapes(end));
            involved.for_each(|shape| shapes[shape].prefetch());
            for &end in batch {
                let [a, b] = self.candidates.shapes(end);
                let overlaps = overlap(shapes, a, b);
                if self.candidates.set_overlaps(end, overlaps) {
                    let list = if overlaps { &mut changes.begun } else { &mut changes.ended };
                    list.push(pair_of(shapes, a, b));
                }
            }
        }
        self.due.clear();
    }
}

/// The fixed order, and the test of the shapes' own boxes, keep the answer for shapes that barely touch
/// independent of which one moved and of how roomy their leaves happen to be.
#[inline]
fn overlap(shapes: &Shapes, a: usize, b: usize) -> bool {
    let (first, second) = (&shapes[a.min(b)], &shapes[a.max(b)]);
    let (first, second) = (first.placed(), second.placed());
    first
        .clearly_touches(second)
        .unwrap_or_else(|| first.bounds().intersects(second.bounds()) && first.touches(second))
}

fn pair_of(shapes: &Shapes, a: usize, b: usize) -> ShapePair {
    ShapePair::new(shapes.id(a), shapes.id(b))
}
