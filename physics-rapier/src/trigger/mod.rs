//! The set of overlapping trigger pairs, tested at the poses that end a step.
//!
//! Triggers never enter rapier, whose sensors report a step late. Only shapes that changed are searched from.

use std::collections::BTreeSet;

use physics_design::{PairChanges, ShapeId, ShapePair};

use crate::query::shapes_overlap;
use crate::scene::{Classes, Scene, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct Triggers {
    /// Every pair in both orders, so that the partners of a shape are one range.
    pairs: BTreeSet<(ShapeId, ShapeId)>,
    /// Per shape slot, how many partners it has. Most have none, and never touch `pairs`.
    partner_counts: Vec<u32>,
    /// Pairs of shapes that were removed since the last update.
    ended: Vec<ShapePair>,
    before: Vec<ShapeId>,
    now: Vec<ShapeId>,
}

impl Triggers {
    pub(crate) fn remove_shape(&mut self, shape: ShapeId) {
        self.load_partners(shape);
        while let Some(partner) = self.before.pop() {
            self.set_paired(shape, partner, false);
            self.ended.push(ShapePair::new(shape, partner));
        }
    }

    pub(crate) fn update(&mut self, scene: &mut Scene, changes: &mut PairChanges) {
        changes.ended.append(&mut self.ended);
        let is_needed = scene.index().has_triggers() || !self.pairs.is_empty();
        while let Some(slot) = scene.changed.pop() {
            if is_needed && let Some(shape) = scene.shape(slot) {
                self.update_shape(scene, shape, changes);
            }
        }
    }

    /// Settles the pairs of `shape`, apart from those whose other shape still has its turn to come.
    fn update_shape(&mut self, scene: &Scene, shape: &Shape, changes: &mut PairChanges) {
        self.now.clear();
        scene.index().overlapping(Classes::triggered_with(shape), shape.bounds(), |slot| {
            if !scene.changed.contains(slot)
                && let Some(other) = scene.shape(slot)
                && is_pair(shape, other)
            {
                self.now.push(other.id);
            }
        });
        self.now.sort_unstable();
        self.load_partners(shape.id);
        for position in 0..self.now.len() {
            let partner = self.now[position];
            if self.before.binary_search(&partner).is_err() {
                self.set_paired(shape.id, partner, true);
                changes.begun.push(ShapePair::new(shape.id, partner));
            }
        }
        while let Some(partner) = self.before.pop() {
            if !scene.changed.contains(partner.index()) && self.now.binary_search(&partner).is_err() {
                self.set_paired(shape.id, partner, false);
                changes.ended.push(ShapePair::new(shape.id, partner));
            }
        }
    }

    /// Fills `before` with the partners of `shape`, in order.
    fn load_partners(&mut self, shape: ShapeId) {
        self.before.clear();
        if let Some(&count @ 1..) = self.partner_counts.get(shape.index()) {
            let pairs = self.pairs.range((shape, ShapeId::new(0, 0))..).take(count as usize);
            self.before.extend(pairs.map(|&(_, partner)| partner));
        }
    }

    fn set_paired(&mut self, a: ShapeId, b: ShapeId, is_paired: bool) {
        for (shape, partner) in [(a, b), (b, a)] {
            if shape.index() >= self.partner_counts.len() {
                self.partner_counts.resize(shape.index() + 1, 0);
            }
            let count = &mut self.partner_counts[shape.index()];
            if is_paired {
                *count += u32::from(self.pairs.insert((shape, partner)));
            } else {
                *count -= u32::from(self.pairs.remove(&(shape, partner)));
            }
        }
    }
}

fn is_pair(a: &Shape, b: &Shape) -> bool {
    // In the order of their ids, so that rounding does not depend on which of them moved.
    let (a, b) = if a.id < b.id { (a, b) } else { (b, a) };
    a.collider != b.collider && a.desc.filter.agrees_with(b.desc.filter) && shapes_overlap(a, b)
}
