//! The rows of an image: a tree, and a short list of recent rows that overrides it.
//!
//! The same few things move in step after step. Replacing their rows in the tree would copy a path for each, and count
//! a reference to all its neighbours. In the list, a row costs only itself.

use std::sync::{Arc, OnceLock};

use physics_design::sort::Sort;

use super::tree::{Hasher, Link, Tree};

/// The list may have this many rows more than twice those that were just written.
const SPARE_ROWS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Rows {
    tree: Tree,
    recent: Option<Arc<Recent>>,
}

struct Recent {
    /// In order of index.
    rows: Vec<(usize, Link)>,
    /// The hash of the tree's rows at those indices. Lists that override the same rows share it.
    overridden: Arc<OnceLock<u64>>,
}

impl Rows {
    fn recent(&self) -> &[(usize, Link)] {
        self.recent.as_deref().map_or(&[], |recent| &recent.rows)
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
            let same = self.recent.as_ref().filter(|before| before.rows.len() == recent.len());
            let overridden = same.map_or_else(Arc::default, |before| before.overridden.clone());
            Self { tree: self.tree.clone(), recent: Some(Arc::new(Recent { rows: recent, overridden })) }
        }
    }

    /// These rows without those at `indices`, which rise, and with no other version of those kept alive.
    pub(super) fn without(&self, indices: &[u32]) -> Self {
        let gaps: Vec<_> = indices.iter().map(|&index| (index as usize, Link::default())).collect();
        let others = self.recent().iter().filter(|row| indices.binary_search(&(row.0 as u32)).is_err());
        let recent = Recent { rows: others.cloned().collect(), overridden: Arc::default() };
        Self { tree: self.tree.with(&gaps), recent: Some(Arc::new(recent)) }
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<usize> {
        let mut found = self.tree.differences(&other.tree);
        if !(self.recent().is_empty() && other.recent().is_empty()) {
            found.extend(self.recent().iter().chain(other.recent()).map(|row| row.0));
            found.total_sort();
            found.dedup();
            found.retain(|&index| !self.get(index).is(other.get(index)));
        }
        found
    }

    pub(super) fn hash(&self, of_row: &mut Hasher<'_>) -> u64 {
        let whole = self.tree.hash(of_row);
        let Some(Recent { rows, overridden }) = self.recent.as_deref() else { return whole };
        let mut add = |sum: u64, index, row: &Link| sum.wrapping_add(row.hash(|value| of_row(index, value)));
        let old =
            *overridden.get_or_init(|| rows.iter().fold(0, |sum, row| add(sum, row.0, self.tree.get(row.0))));
        rows.iter().fold(whole.wrapping_sub(old), |sum, (index, row)| add(sum, *index, row))
    }
}
