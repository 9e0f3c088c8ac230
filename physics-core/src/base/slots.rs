//! Storage addressed by generational ids.

use crate::base::error::{PhysicsError, Result, ensure};
use crate::base::limits::MAX_OBJECTS;

/// Values by index and generation. Freed slots are reused last first, so the same calls give the same ids.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    values: Vec<Option<T>>,
    generations: Vec<u32>,
    free: Vec<u32>,
    len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { values: Vec::new(), generations: Vec::new(), free: Vec::new(), len: 0 }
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
        let index = self.free.pop().map_or(self.values.len(), |index| index as usize);
        *grow_to(&mut self.values, index) = Some(value);
        self.len += 1;
        (index as u32, *grow_to(&mut self.generations, index))
    }

    pub(crate) fn remove(&mut self, index: usize, generation: u32) -> Option<T> {
        self.get(index, generation)?;
        self.len -= 1;
        // A slot that has run out of generations is retired, so that no id ever comes back.
        if let Some(next) = generation.checked_add(1) {
            self.generations[index] = next;
            self.free.push(index as u32);
        }
        self.values[index].take()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize, generation: u32) -> Option<&T> {
        if *self.generations.get(index)? == generation { self.values[index].as_ref() } else { None }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize, generation: u32) -> Option<&mut T> {
        if *self.generations.get(index)? == generation { self.values[index].as_mut() } else { None }
    }

    /// The index and generation that each of the next insertions gets, as far as it reuses a slot.
    pub(crate) fn free_list(&self) -> Vec<[u32; 2]> {
        self.free.iter().rev().map(|&index| [index, self.generations[index as usize]]).collect()
    }

    /// Empty storage with this [`free_list`](Self::free_list), which lists each index from 0 up once.
    pub(crate) fn with_free_list(free_list: &[[u32; 2]]) -> Self {
        let mut slots = Self::default();
        slots.values.resize_with(free_list.len(), || None);
        slots.generations.resize(free_list.len(), 0);
        for &[index, generation] in free_list.iter().rev() {
            slots.generations[index as usize] = generation;
            slots.free.push(index);
        }
        slots
    }

    /// Checks that each slot is in use, free once, or retired.
    pub(crate) fn validate(&self, what: &str) -> Result {
        let mut is_free = vec![false; self.values.len()];
        for &index in &self.free {
            ensure!(
                !std::mem::replace(&mut is_free[index as usize], true),
                "slot {index} of the {what} is free twice"
            );
        }
        for (index, value) in self.values.iter().enumerate() {
            let is_retired = value.is_none() && self.generations[index] == u32::MAX;
            ensure!(
                is_retired || value.is_none() == is_free[index],
                "slot {index} of the {what} is lost, or both used and free"
            );
        }
        ensure!(self.len == self.iter().count(), "the count of the {what} is wrong");
        Ok(())
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().flatten()
    }

    /// The generation of the slot's value, or of its next one. It does not read the value.
    #[inline]
    pub(crate) fn generation(&self, index: usize) -> Option<u32> {
        self.generations.get(index).copied()
    }

    /// Index, generation and value, in order of index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        let slots = (0..).zip(self.generations.iter().zip(&self.values));
        slots.filter_map(|(index, (&generation, value))| Some((index, generation, value.as_ref()?)))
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
