//! What makes snapshots, restores and the state hash cost what changed rather than what exists.
//!
//! The engine works on flat vectors. Beside each, a [`Tracker`] notes the rows that are written, and keeps the
//! [`Image`] that was last taken. The next image copies those rows and shares the rest. To go back to an image, only
//! the rows in which the two differ are copied. Until the first image, nothing is noted and nothing is kept.

mod column;
mod rows;
#[cfg(test)]
mod tests;
mod tracker;
mod tree;

use std::marker::PhantomData;

pub(crate) use column::Column;
use rows::Rows;
pub(crate) use tracker::Tracker;

/// A value that an image can hold.
pub(crate) trait Row: Clone + Send + Sync + 'static {}

impl<R: Clone + Send + Sync + 'static> Row for R {}

/// Rows by index, as they were at one moment. A clone shares all of them.
#[derive(Clone)]
pub(crate) struct Image<R> {
    rows: Rows,
    /// One more than the highest index that may have a row.
    len: usize,
    kind: PhantomData<R>,
}

impl<R: Row> Image<R> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn get(&self, index: usize) -> Option<&R> {
        self.rows.get(index).value()?.downcast_ref()
    }

    /// The indices, in order, of the rows that it does not share with `other`. Some of those may be equal.
    pub(crate) fn differences(&self, other: &Self) -> Vec<usize> {
        self.rows.differences(&other.rows)
    }

    /// The wrapping sum of `hash` over all rows. Each row's and each branch's is kept, for all images that share it,
    /// so every call for one vector must pass the same function.
    pub(crate) fn hash(&self, mut hash: impl FnMut(usize, &R) -> u64) -> u64 {
        self.rows.hash(&mut |index, row| row.downcast_ref().map_or(0, |row| hash(index, row)))
    }
}

impl<R> std::fmt::Debug for Image<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Image").field("len", &self.len).finish_non_exhaustive()
    }
}
