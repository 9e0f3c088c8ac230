use physics_design::sort::Sort;
use rustc_hash::FxHashMap;

use super::{End, List, Touches};
use crate::base::error::{Result, ensure};
use crate::world::collider::Colliders;

impl Touches {
    pub(crate) fn validate(&self, colliders: &Colliders) -> Result {
        let vacant = self.free.iter().filter(|&&slot| !self.slots[slot].is_used);
        let mut slots: Vec<usize> = self.by_key.values().chain(vacant).copied().collect();
        slots.total_sort();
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
        for (index, list) in (0..self.heads.len()).flat_map(|index| List::BOTH.map(|list| (index, list))) {
            let (mut previous, mut end) = (End::default(), self.head(list, index));
            while let Some((slot, side)) = end.get() {
                let (entry, link) = (&self.slots[slot], self.slots[slot].links[side][list as usize]);
                let is_in_place = self.by_key.get(&entry.pair.key()) == Some(&slot)
                    && list.index(&entry.pair.shapes[side]) == index
                    && link.previous == previous;
                ensure!(is_in_place, "{:?} is out of place in the list {list:?} {index}", entry.pair);
                (previous, end, ends) = (end, link.next, ends + 1);
            }
        }
        ensure!(
            ends == 4 * self.by_key.len(),
            "a touching pair is not found from one of its entities or shapes"
        );
        Ok(())
    }
}
