//! A vector by the index of an id, which no write can reach without being noted.

use super::{Image, Row, Tracker};
use crate::base::slots::grow_to;

/// It reads as a slice. Past its end, and where an image has no row, it holds the default.
#[derive(Debug, Default)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    tracker: Tracker,
}

impl<T: Default> Column<T> {
    /// The value at `index`, after filling up to it with defaults.
    pub(crate) fn grow_to(&mut self, index: usize) -> &mut T {
        self.tracker.note(index);
        grow_to(&mut self.values, index)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.tracker.note_all();
        self.values.iter_mut()
    }
}

impl<T: Default + Row> Column<T> {
    /// `is_default` says which values need no row.
    pub(crate) fn image(&self, is_default: impl Fn(&T) -> bool) -> Image<T> {
        let row = |index: usize| Some(&self.values[index]).filter(|value| !is_default(value)).cloned();
        self.tracker.image(self.values.len(), row)
    }

    /// Goes from `now`, which is its image, to `then`. Returns the indices that it rewrote, in order.
    pub(crate) fn rewind(&mut self, now: &Image<T>, then: &Image<T>) -> Vec<usize> {
        let changed = now.differences(then);
        if then.len() > self.values.len() {
            grow_to(&mut self.values, then.len() - 1);
        }
        for &index in &changed {
            self.values[index] = then.get(index).cloned().unwrap_or_default();
        }
        self.values.truncate(then.len());
        self.tracker.adopt(then);
        changed
    }
}

impl<T> std::ops::Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T> std::ops::Index<usize> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> std::ops::IndexMut<usize> for Column<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.tracker.note(index);
        &mut self.values[index]
    }
}
