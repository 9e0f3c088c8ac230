//! Containers indexed by the slot of an engine id.

/// At most one value per slot.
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

/// A queue that holds each slot at most once, so it stays bounded however long it goes unread.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SlotQueue {
    slots: std::collections::VecDeque<u32>,
    is_queued: Vec<bool>,
}

impl SlotQueue {
    #[inline]
    pub(crate) fn push(&mut self, slot: usize) {
        if slot >= self.is_queued.len() {
            self.is_queued.resize(slot + 1, false);
        }
        if !std::mem::replace(&mut self.is_queued[slot], true) {
            self.slots.push_back(slot as u32);
        }
    }

    /// The slot that has waited longest.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let slot = self.slots.pop_front()? as usize;
        self.is_queued[slot] = false;
        Some(slot)
    }
}

#[cfg(feature = "serde")]
impl<T> Slots<T> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().enumerate().filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }
}

#[cfg(feature = "serde")]
impl SlotQueue {
    pub(crate) fn is_sound(&self) -> bool {
        self.slots.iter().all(|&slot| self.is_queued.get(slot as usize) == Some(&true))
    }
}
