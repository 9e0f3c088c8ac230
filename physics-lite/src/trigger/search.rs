//! Finds the candidates of the shapes that have new leaves. Searching only reads, so threads can share it.

use physics_design::{Layers, PairChanges};

use super::{Triggers, pair_of};
use crate::broad_phase::{Index, Shapes};

/// Ends the list of one shape's partners.
const END: u32 = u32::MAX;

/// The fewest searches that are shared among threads.
pub(crate) const WORTH_SHARING: usize = 1024;

impl Triggers {
    /// Makes the candidates of each changed trigger, or of each changed solid, those that its leaf meets now. The
    /// trees that they can meet are up to date: for a solid, those of triggers.
    pub(crate) fn search(
        &mut self,
        shapes: &Shapes,
        index: &Index,
        are_triggers: bool,
        changes: &mut PairChanges,
    ) {
        let Self { candidates, changed, searchers, unconfirmed, runs, .. } = self;
        searchers.clear();
        searchers.extend(changed.iter().filter(|&&shape| {
            shapes[shape as usize].class.is_some_and(|class| {
                class.is_trigger() == are_triggers
                    && (index.has_any(class.partners()) || candidates.first(shape as usize).is_some())
            })
        }));
        let produce = |run: &[u32], partners: &mut Vec<u32>| {
            run.iter().for_each(|&shape| list_partners(shapes, index, shape as usize, partners));
        };
        runs.map(searchers, WORTH_SHARING, produce, |run, partners| {
            run.iter().for_each(|&shape| candidates.prefetch(shape as usize));
            partners.iter().for_each(|&partner| shapes.prefetch_details(partner as usize));
            for (&shape, partners) in run.iter().zip(partners.split(|&partner| partner == END)) {
                let (shape, old_first) = (shape as usize, candidates.first(shape as usize));
                for end in candidates.of(shape) {
                    unconfirmed.insert(candidates.partner(end));
                }
                for partner in partners.iter().map(|&partner| partner as usize) {
                    let (own, other) = (shapes.details(shape), shapes.details(partner));
                    if other.collider != own.collider
                        && other.filter.agrees_with(own.filter)
                        && !unconfirmed.remove(partner)
                    {
                        candidates.insert(shape, partner);
                    }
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
        });
    }
}

/// Appends the shapes whose leaves meet that of `shape` and whose classes and layers may suit it, then [`END`].
fn list_partners(shapes: &Shapes, index: &Index, shape: usize, partners: &mut Vec<u32>) {
    let (filter, leaf) = (shapes.details(shape).filter, shapes.leaf(shape));
    let mask = if filter.group.0 > 0 { Layers::ALL } else { filter.mask };
    for tree in index.trees(shapes[shape].class.map(|class| class.partners()).unwrap_or_default(), mask) {
        tree.overlapping(&leaf, &mut |partner| {
            partners.push(partner as u32);
            true
        });
    }
    partners.push(END);
}
