//! The rows of an image: a tree, and a short list of recent rows that overrides it.
//!
//! The same few things move in step after step. Replacing their rows in the tree would copy a path for each, and count
//! a reference to all its neighbours. In the list, a row costs only itself.

use std::sync::Arc;

use super::tree::{Hasher, Link, Tree};

/// The list may have this many rows more than twice those that were just written.
const SPARE_ROWS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Rows {
    tree: Tree,
    /// In order of index.
    recent: Option<Arc<Vec<(usize, Link)>>>,
}

impl Rows {
    fn recent(&self) -> &[(usize, Link)] {
        self.recent.as_deref().map_or(&[], Vec::as_slice)
    }

    pub(super) fn get(&self, index: usize) -> &Link {
        let recent = self.recent();
        recent
            .binary_search_by_key(&index, |row| row.0)
            .map_or_else(|_| self.tree.get(index), |at| &recent[at].1)
    }

    /// These rows with `row(index)` at each of `written`, which rise. There are `len` in all.
    pub(super) fn with(&self, written: &[u32], len: usize, row: &dyn Fn(usize) -> Link) -> Self {
        if written.is_empty() {
            return self.clone();
        }
        let (mut recent, mut old) = (Vec::with_capacity(written.len()), self.recent().iter().peekable());
        for index in written.iter().map(|&index| index as usize) {
            while let Some(earlier) = old.next_if(|row| row.0 <= index) {
                recent.extend((earlier.0 < index).then(|| earlier.clone()));
            }
            recent.push((index, row(index)));
        }
        recent.extend(old.cloned());
        // Where many rows are written, as by a load, they share their paths.
        if recent.len() > 2 * written.len() + SPARE_ROWS || written.len() > len / 4 + SPARE_ROWS {
            Self { tree: self.tree.with(&recent), recent: None }
        } else {
            Self { tree: self.tree.clone(), recent: Some(Arc::new(recent)) }
        }
    }

    /// These rows without those at `indices`, which rise, and with no other version of those kept alive.
    pub(super) fn without(&self, indices: &[u32]) -> Self {
        let gaps: Vec<_> = indices.iter().map(|&index| (index as usize, Link::default())).collect();
        let others = self.recent().iter().filter(|row| indices.binary_search(&(row.0 as u32)).is_err());
        Self { tree: self.tree.with(&gaps), recent: Some(Arc::new(others.cloned().collect())) }
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<usize> {
        let mut found = self.tree.differences(&other.tree);
        if !(self.recent().is_empty() && other.recent().is_empty()) {
            found.extend(self.recent().iter().chain(other.recent()).map(|row| row.0));
            found.sort_unstable();
            found.dedup();
            found.retain(|&index| !self.get(index).is(other.get(index)));
        }
        found
    }

    pub(super) fn hash(&self, of_row: &mut Hasher<'_>) -> u64 {
        self.recent().iter().fold(self.tree.hash(of_row), |sum, &(index, ref row)| {
            let [new, old] = [row, self.tree.get(index)].map(|row| row.hash(|value| of_row(index, value)));
            sum.wrapping_add(new).wrapping_sub(old)
        })
    }
}
