use std::ops::Deref;
use std::sync::Arc;

use super::Event;

/// The events of one frame, in order. It is cheap to get and borrows nothing, so a loop over it may edit the
/// engine; it also reads as a slice. One that is kept does not change when the engine moves on.
#[derive(Clone, Debug, PartialEq)]
pub struct Events<T = Event>(Arc<Vec<T>>);

impl<T: Copy> Events<T> {
    /// Reuses the memory, unless the game still holds the old events.
    pub(crate) fn clear(&mut self) {
        match Arc::get_mut(&mut self.0) {
            Some(events) => events.clear(),
            None => *self = Self::default(),
        }
    }

    pub(crate) fn edit(&mut self) -> &mut Vec<T> {
        Arc::make_mut(&mut self.0)
    }
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Deref for Events<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy> IntoIterator for Events<T> {
    type Item = T;
    type IntoIter = EventsIter<T>;

    fn into_iter(self) -> EventsIter<T> {
        EventsIter { events: self, next: 0 }
    }
}

impl<'a, T> IntoIterator for &'a Events<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Yields each of a frame's [`Events`] by value.
#[derive(Clone, Debug)]
pub struct EventsIter<T = Event> {
    events: Events<T>,
    next: usize,
}

impl<T: Copy> Iterator for EventsIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.events.get(self.next).copied().inspect(|_| self.next += 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.events.len() - self.next;
        (left, Some(left))
    }
}

impl<T: Copy> ExactSizeIterator for EventsIter<T> {}
