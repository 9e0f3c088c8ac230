//! Containers indexed by the slot of an engine id.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

/// At most one value per slot, in a vector as long as the highest slot.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Slots<T> {
    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.0.get(slot)?.as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.0.get_mut(slot)?.as_mut()
    }

    pub(crate) fn insert(&mut self, slot: usize, value: T) -> &mut T {
        if slot >= self.0.len() {
            self.0.resize_with(slot + 1, || None);
        }
        self.0[slot].insert(value)
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        self.0.get_mut(slot)?.take()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }
}

/// At most one value per slot, for a few slots of many. Its size and its order follow only from its own edits.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SparseSlots<T> {
    entries: Vec<(u32, T)>,
    /// Where each slot's entry is.
    places: FxHashMap<u32, u32>,
}

impl<T> Default for SparseSlots<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: FxHashMap::default() }
    }
}

impl<T> SparseSlots<T> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        Some(&self.entries.get(*self.places.get(&(slot as u32))? as usize)?.1)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        Some(&mut self.entries.get_mut(*self.places.get(&(slot as u32))? as usize)?.1)
    }

    pub(crate) fn get_or_insert_with(&mut self, slot: usize, new: impl FnOnce() -> T) -> &mut T {
        let place = *self.places.entry(slot as u32).or_insert_with(|| {
            self.entries.push((slot as u32, new()));
            self.entries.len() as u32 - 1
        });
        &mut self.entries[place as usize].1
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        let place = self.places.remove(&(slot as u32))?;
        let (_, value) = self.entries.swap_remove(place as usize);
        if let Some(&(moved, _)) = self.entries.get(place as usize) {
            self.places.insert(moved, place);
        }
        Some(value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.entries.iter().map(|(slot, value)| (*slot as usize, value))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, value)| value)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, value)| value)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        let mut entries = (0..).zip(&self.entries);
        self.places.len() == self.len()
            && entries.all(|(place, (slot, _))| self.places.get(slot) == Some(&place))
    }
}

/// A queue that holds each slot at most once, so it stays bounded however long it goes unread.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SlotQueue {
    slots: VecDeque<u32>,
    queued: FxHashSet<u32>,
}

impl SlotQueue {
    #[inline]
    pub(crate) fn push(&mut self, slot: usize) {
        if self.queued.insert(slot as u32) {
            self.slots.push_back(slot as u32);
        }
    }

    /// The slot that has waited longest.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let slot = self.slots.pop_front()?;
        self.queued.remove(&slot);
        Some(slot as usize)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().map(|&slot| slot as usize)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        self.slots.len() == self.queued.len() && self.slots.iter().all(|slot| self.queued.contains(slot))
    }
}
