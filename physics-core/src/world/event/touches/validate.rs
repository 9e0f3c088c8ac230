use rustc_hash::FxHashMap;

use super::{End, Touches};
use crate::base::error::{Result, ensure};
use crate::world::collider::Colliders;

impl Touches {
    pub(crate) fn validate(&self, colliders: &Colliders) -> Result {
        let mut slots: Vec<usize> = self.by_key.values().chain(&self.free).copied().collect();
        slots.sort_unstable();
        ensure!(
            slots.into_iter().eq(0..self.slots.len()),
            "a slot of the touching pairs is lost, or used twice"
        );

        let mut counts = FxHashMap::default();
        for (&key, &slot) in &self.by_key {
            let (pair, [a, b]) =
                (&self.slots[slot].pair, self.slots[slot].pair.shapes.map(|side| side.entity));
            ensure!(pair.key() == key && a != b, "{pair:?} is under the wrong key, or within one entity");
            // Until the next step, a pair may name shapes that are gone.
            for side in pair.shapes {
                let is_right = colliders
                    .get_shape(side.shape)
                    .is_none_or(|shape| shape.entity == side.entity && shape.definition.tag == side.tag);
                ensure!(is_right, "{pair:?} has the wrong entity or tag for {:?}", side.shape);
            }
            if pair.is_reported {
                *counts.entry((pair.class, a.min(b), a.max(b))).or_default() += 1;
            }
        }
        ensure!(counts == self.counts, "the counts of pairs between entities are wrong");

        let mut ends = 0;
        for (index, &head) in self.heads.iter().enumerate() {
            let (mut previous, mut end) = (End::default(), head);
            while let Some((slot, side)) = end.get() {
                let entry = &self.slots[slot];
                let is_in_place = self.by_key.get(&entry.pair.key()) == Some(&slot)
                    && entry.pair.shapes[side].entity.index() == index
                    && entry.previous[side] == previous;
                ensure!(is_in_place, "{:?} is out of place in the list of entity {index}", entry.pair);
                (previous, end, ends) = (end, entry.next[side], ends + 1);
            }
        }
        ensure!(ends == 2 * self.by_key.len(), "a touching pair is not found from one of its entities");
        Ok(())
    }
}
