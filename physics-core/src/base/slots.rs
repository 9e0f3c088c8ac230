//! Storage addressed by generational ids.

use std::iter::successors;

use crate::base::error::{PhysicsError, Result, ensure};
use crate::base::image::{Image, Row, Tracker};
use crate::base::limits::MAX_OBJECTS;

#[derive(Clone, Debug)]
pub(crate) enum Slot<T> {
    Used(T),
    /// With the next slot of the free list. A retired slot is on no list.
    Vacant(Option<u32>),
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self::Vacant(None)
    }
}

impl<T> Slot<T> {
    #[inline]
    pub(crate) fn value(&self) -> Option<&T> {
        if let Self::Used(value) = self { Some(value) } else { None }
    }

    #[inline]
    fn value_mut(&mut self) -> Option<&mut T> {
        if let Self::Used(value) = self { Some(value) } else { None }
    }

    fn next_free(&self) -> Option<u32> {
        if let Self::Vacant(next) = *self { next } else { None }
    }
}

/// Values by index and generation. Freed slots are reused last first, so the same calls give the same ids.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    generations: Vec<u32>,
    first_free: Option<u32>,
    len: usize,
    tracker: Tracker,
}

/// [`Slots`] at one moment.
#[derive(Debug)]
pub(crate) struct SlotsImage<T> {
    /// Each with its generation.
    pub(crate) slots: Image<(u32, Slot<T>)>,
    pub(crate) first_free: Option<u32>,
    pub(crate) len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            generations: Vec::new(),
            first_free: None,
            len: 0,
            tracker: Tracker::default(),
        }
    }
}

impl<T> Slots<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Must pass before `count` insertions.
    pub(crate) fn check_room(&self, count: usize, what: &'static str) -> Result {
        if self.len + count > MAX_OBJECTS {
            return Err(PhysicsError::LimitExceeded { what, limit: MAX_OBJECTS });
        }
        Ok(())
    }

    /// Returns the index and the generation.
    pub(crate) fn insert(&mut self, value: T) -> (u32, u32) {
        let index = self.first_free.map_or(self.slots.len(), |index| index as usize);
        self.tracker.note(index);
        self.first_free = std::mem::replace(grow_to(&mut self.slots, index), Slot::Used(value)).next_free();
        self.len += 1;
        (index as u32, *grow_to(&mut self.generations, index))
    }

    pub(crate) fn remove(&mut self, index: usize, generation: u32) -> Option<T> {
        self.get_mut(index, generation)?;
        self.len -= 1;
        // A slot that has run out of generations is retired, so that no id ever comes back.
        let next_free = generation.checked_add(1).and_then(|next| {
            self.generations[index] = next;
            self.first_free.replace(index as u32)
        });
        match std::mem::replace(&mut self.slots[index], Slot::Vacant(next_free)) {
            Slot::Used(value) => Some(value),
            Slot::Vacant(_) => None,
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize, generation: u32) -> Option<&T> {
        if *self.generations.get(index)? == generation { self.slots[index].value() } else { None }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize, generation: u32) -> Option<&mut T> {
        self.tracker.note(index);
        if *self.generations.get(index)? == generation { self.slots[index].value_mut() } else { None }
    }

    /// The index and generation that each of the next insertions gets, as far as it reuses a slot.
    pub(crate) fn free_list(&self) -> Vec<[u32; 2]> {
        self.free_slots().map(|index| [index, self.generations[index as usize]]).collect()
    }

    fn free_slots(&self) -> impl Iterator<Item = u32> {
        successors(self.first_free, |&index| self.slots[index as usize].next_free())
    }

    /// Empty storage with this [`free_list`](Self::free_list), which lists each index from 0 up once.
    pub(crate) fn with_free_list(free_list: &[[u32; 2]]) -> Self {
        let mut slots = Self::default();
        slots.slots.resize_with(free_list.len(), Slot::default);
        slots.generations.resize(free_list.len(), 0);
        for &[index, generation] in free_list.iter().rev() {
            slots.generations[index as usize] = generation;
            slots.slots[index as usize] = Slot::Vacant(slots.first_free.replace(index));
        }
        slots
    }

    /// Checks that each slot is in use, free once, or retired.
    pub(crate) fn validate(&self, what: &str) -> Result {
        let mut is_free = vec![false; self.slots.len()];
        for index in self.free_slots() {
            ensure!(
                !std::mem::replace(&mut is_free[index as usize], true),
                "slot {index} of the {what} is free twice"
            );
        }
        for (index, slot) in self.slots.iter().enumerate() {
            let is_vacant = slot.value().is_none();
            let is_retired = is_vacant && self.generations[index] == u32::MAX;
            ensure!(
                is_retired || is_vacant == is_free[index],
                "slot {index} of the {what} is lost, or both used and free"
            );
        }
        ensure!(self.len == self.iter().count(), "the count of the {what} is wrong");
        Ok(())
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.tracker.note_all();
        self.slots.iter_mut().filter_map(Slot::value_mut)
    }

    /// See [`Tracker::release_written`].
    pub(crate) fn release_written(&self) {
        self.tracker.release_written();
    }

    /// The generation of the slot's value, or of its next one. It does not read the value.
    #[inline]
    pub(crate) fn generation(&self, index: usize) -> Option<u32> {
        self.generations.get(index).copied()
    }

    /// Index, generation and value, in order of index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        let slots = (0..).zip(self.generations.iter().zip(&self.slots));
        slots.filter_map(|(index, (&generation, slot))| Some((index, generation, slot.value()?)))
    }
}

impl<T: Row> Slots<T> {
    pub(crate) fn image(&self) -> SlotsImage<T> {
        let row = |index: usize| Some((self.generations[index], self.slots[index].clone()));
        SlotsImage {
            slots: self.tracker.image(self.slots.len(), row),
            first_free: self.first_free,
            len: self.len,
        }
    }

    /// Goes from `now`, which is its image, to `then`. Returns the indices that it rewrote, in order.
    pub(crate) fn rewind(&mut self, now: &SlotsImage<T>, then: &SlotsImage<T>) -> Vec<usize> {
        let (changed, count) = (now.slots.differences(&then.slots), then.slots.len());
        if count > self.slots.len() {
            grow_to(&mut self.slots, count - 1);
            grow_to(&mut self.generations, count - 1);
        }
        self.slots.truncate(count);
        self.generations.truncate(count);
        for &index in &changed {
            if let Some(row) = then.slots.get(index) {
                (self.generations[index], self.slots[index]) = row.clone();
            }
        }
        (self.first_free, self.len) = (then.first_free, then.len);
        self.tracker.adopt(&then.slots);
        changed
    }
}

impl<T: Row> SlotsImage<T> {
    /// The generation and the value at `index`, if that slot was in use.
    pub(crate) fn get(&self, index: usize) -> Option<(u32, &T)> {
        let (generation, slot) = self.slots.get(index)?;
        Some((*generation, slot.value()?))
    }
}

/// The element at `index`, after filling up to it with defaults. Grows by a quarter rather than by doubling,
/// because these vectors are most of an engine's memory.
pub(crate) fn grow_to<T: Default>(values: &mut Vec<T>, index: usize) -> &mut T {
    if index >= values.len() {
        if index >= values.capacity() {
            values.reserve_exact(index + index / 4 + 8 - values.len());
        }
        values.resize_with(index + 1, T::default);
    }
    &mut values[index]
}
