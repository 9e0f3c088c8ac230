//! The touching pairs at one moment. Patterns are exhaustive, so that no new field is forgotten.

use super::{Class, Pair, Slot, Touches};
use crate::base::entity::Entity;
use crate::base::image::Image;
use crate::stored::{Stored, Writer};

#[derive(Debug)]
pub(crate) struct TouchesImage {
    /// By slot.
    pairs: Image<Pair>,
    to_review: Vec<Entity>,
    are_contacts_known: bool,
}

impl Touches {
    pub(crate) fn image(&self) -> TouchesImage {
        // The links, the free list and the maps follow from the pairs, and `rewritten` is about the backend.
        let Self {
            slots,
            tracker,
            to_review,
            expected_again: _,
            rewritten: _,
            free: _,
            by_key: _,
            heads: _,
            counts: _,
        } = self;
        TouchesImage {
            pairs: tracker.image(slots.len(), |slot| slots[slot].is_used.then_some(slots[slot].pair)),
            to_review: to_review.clone(),
            are_contacts_known: self.are_contacts_known(),
        }
    }

    /// Goes from `now`, which is its image, to `then`. The backend keeps the overlaps that it has reported, and gets the
    /// contacts of `then` with its solver's state.
    pub(crate) fn rewind(&mut self, now: &TouchesImage, then: &TouchesImage) {
        let changed = now.pairs.differences(&then.pairs);
        let are_overlaps_known = !self.expected_again.contains(&Class::Overlap);
        let note = |touches: &mut Self, pair: &Pair, did_overlap| {
            if are_overlaps_known && pair.class == Class::Overlap {
                touches.rewritten.entry(pair.key()).or_insert(did_overlap);
            }
        };
        for pair in changed.iter().filter_map(|&slot| now.pairs.get(slot)) {
            note(self, pair, true);
            self.remove(pair.key());
            self.count_reported(pair, false);
        }
        for (slot, pair) in changed.iter().filter_map(|&slot| Some((slot, then.pairs.get(slot)?))) {
            note(self, pair, false);
            self.pad_to(slot, pair);
            self.fill(slot, *pair);
            self.count_reported(pair, true);
        }
        self.tracker.adopt(&then.pairs);
        self.to_review.clone_from(&then.to_review);
        self.expected_again = match (are_overlaps_known, then.are_contacts_known) {
            (true, true) => &[],
            (true, false) => &[Class::Contact],
            (false, true) => &[Class::Overlap],
            (false, false) => &[Class::Overlap, Class::Contact],
        };
    }

    /// For a copy that belongs to no backend.
    pub(crate) fn forget_backend(&mut self) {
        self.rewritten = Default::default();
    }

    /// Adds vacant slots until there are `len`. What a vacant slot holds is never read.
    fn pad_to(&mut self, len: usize, &pair: &Pair) {
        while self.slots.len() < len {
            self.free.push(self.slots.len());
            self.slots.push(Slot { pair, links: Default::default(), is_used: false, is_listed: true });
        }
    }
}

impl TouchesImage {
    #[cfg(feature = "serde")]
    pub(crate) fn are_contacts_known(&self) -> bool {
        self.are_contacts_known
    }

    /// Writes a hash of the pairs, whatever their slots.
    pub(crate) fn write_hashes(&self, out: &mut Writer, scratch: &mut Writer) {
        self.pairs.hash(|_, pair| scratch.digest(|out| pair.write(out))).write(out);
    }
}
