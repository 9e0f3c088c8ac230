//! Tests the candidate pairs of the shapes that have moved. Testing only reads, so threads can share it.

use physics_design::PairChanges;

use super::candidates::End;
use super::{Triggers, pair_of};
use crate::broad_phase::Shapes;
use crate::threads::RUN;

/// Reading this many pairs in the order of memory costs about as much as following one shape's list.
const PAIRS_READ_PER_MOVE: usize = 8;

/// The fewest tests that are shared among threads.
const WORTH_SHARING: usize = 4096;

impl Triggers {
    /// Appends how the pairs of the shapes that have moved differ from the last time.
    pub(super) fn test_moved(&mut self, shapes: &Shapes, changes: &mut PairChanges) {
        self.find_due_pairs();
        let Self { candidates, due, flipped, runs, .. } = self;
        let produce = |run: &[End], flipped: &mut Vec<u32>| {
            let mut pairs = [[0; 2]; RUN];
            for (pair, &end) in pairs.iter_mut().zip(run) {
                *pair = candidates.shapes(end);
                pair.iter().for_each(|&shape| shapes[shape].prefetch());
            }
            for (&[a, b], &end) in pairs.iter().zip(run) {
                if overlap(shapes, a, b) != candidates.overlaps(end) {
                    flipped.push(end.0);
                }
            }
        };
        runs.map(due, WORTH_SHARING, produce, |_, ends| flipped.extend_from_slice(ends));
        due.clear();
        for end in flipped.drain(..).map(End) {
            let ([a, b], overlaps) = (candidates.shapes(end), !candidates.overlaps(end));
            candidates.set_overlaps(end, overlaps);
            if overlaps { &mut changes.begun } else { &mut changes.ended }.push(pair_of(shapes, a, b));
        }
    }

    /// Turns the list of moved shapes into the list of their pairs, each once.
    fn find_due_pairs(&mut self) {
        let Self { candidates, moved, is_moved, due, .. } = self;
        let reads_all = candidates.slots().len() <= PAIRS_READ_PER_MOVE * moved.len();
        if reads_all {
            // Each is written, and kept if it is due, since a branch would be hard to predict.
            let mut len = 0;
            due.resize(candidates.slots().len(), End(0));
            for (end, [a, b], is_used) in candidates.slots() {
                due[len] = end;
                len += usize::from(is_used & (is_moved.contains(a) | is_moved.contains(b)));
            }
            due.truncate(len);
        }
        for shape in moved.drain(..).map(|shape| shape as usize) {
            is_moved.remove(shape);
            if !reads_all {
                // A partner whose turn is still to come lists the pair then.
                due.extend(candidates.of(shape).filter(|&end| !is_moved.contains(candidates.partner(end))));
            }
        }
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
