//! A persistent radix tree: an update copies the paths to the rows that it replaces, and shares all else.
//!
//! It does not know the type of its rows, so its code exists once.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Each level takes this many bits of an index.
const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;
/// The levels of branches above the rows: room for 2^28 of them.
const HEIGHT: u32 = 7;

/// A row or a branch.
struct Cell<T: ?Sized> {
    /// Of all that is in it; 0 until that is asked for. Threads that race to set it write the same.
    hash: AtomicU64,
    value: T,
}

/// A shared row or branch, or none.
#[derive(Clone, Default)]
pub(super) struct Link(Option<Arc<Cell<dyn Any + Send + Sync>>>);

type Branch = [Link; WIDTH];

impl Link {
    pub(super) fn new(value: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(Cell { hash: AtomicU64::new(0), value })))
    }

    pub(super) fn value(&self) -> Option<&dyn Any> {
        self.0.as_ref().map(|cell| &cell.value as &dyn Any)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        let address = |link: &Self| link.0.as_ref().map(|cell| Arc::as_ptr(cell).addr());
        address(self) == address(other)
    }

    /// `work_out` is called only the first time.
    pub(super) fn hash(&self, work_out: impl FnOnce(&dyn Any) -> u64) -> u64 {
        let Some(cell) = &self.0 else { return 0 };
        let mut hash = cell.hash.load(Ordering::Relaxed);
        if hash == 0 {
            hash = work_out(&cell.value);
            cell.hash.store(hash, Ordering::Relaxed);
        }
        hash
    }

    fn children(&self) -> &Branch {
        static EMPTY: Branch = [const { Link(None) }; WIDTH];
        self.value().and_then(|value| value.downcast_ref()).unwrap_or(&EMPTY)
    }
}

/// Which child of a branch at `height` leads to `index`.
fn lane(index: usize, height: u32) -> usize {
    (index >> (BITS * (height - 1))) % WIDTH
}

/// Hashes the row at an index.
pub(super) type Hasher<'a> = dyn FnMut(usize, &dyn Any) -> u64 + 'a;

#[derive(Clone, Default)]
pub(super) struct Tree(Link);

impl Tree {
    pub(super) fn get(&self, index: usize) -> &Link {
        (1..=HEIGHT).rev().fold(&self.0, |link, height| &link.children()[lane(index, height)])
    }

    /// This tree with other rows at some indices, which rise.
    pub(super) fn with(&self, rows: &[(usize, Link)]) -> Self {
        fn replace(old: &Link, height: u32, rows: &[(usize, Link)]) -> Link {
            if height == 0 {
                return rows[0].1.clone();
            }
            let lane = |row: &(usize, Link)| lane(row.0, height);
            let mut branch = old.children().clone();
            for group in rows.chunk_by(|a, b| lane(a) == lane(b)) {
                let child = &mut branch[lane(&group[0])];
                *child = replace(child, height - 1, group);
            }
            if branch.iter().any(|child| child.0.is_some()) { Link::new(branch) } else { Link(None) }
        }
        debug_assert!(rows.iter().all(|row| row.0 < 1 << (BITS * HEIGHT)));
        Self(replace(&self.0, HEIGHT, rows))
    }

    /// The indices, in order, of the rows that it does not share with `other`.
    pub(super) fn differences(&self, other: &Self) -> Vec<usize> {
        fn compare(a: &Link, b: &Link, height: u32, path: usize, found: &mut Vec<usize>) {
            if height == 0 {
                return found.push(path);
            }
            for (lane, (a, b)) in a.children().iter().zip(b.children()).enumerate() {
                if !a.is(b) {
                    compare(a, b, height - 1, path * WIDTH + lane, found);
                }
            }
        }
        let mut found = Vec::new();
        compare(&self.0, &other.0, HEIGHT, 0, &mut found);
        found
    }

    /// The wrapping sum over its rows.
    pub(super) fn hash(&self, of_row: &mut Hasher<'_>) -> u64 {
        fn sum(link: &Link, height: u32, path: usize, of_row: &mut Hasher<'_>) -> u64 {
            link.hash(|value| {
                if height == 0 {
                    return of_row(path, value);
                }
                let lanes = link.children().iter().enumerate();
                lanes.fold(0, |all, (lane, child)| {
                    sum(child, height - 1, path * WIDTH + lane, of_row).wrapping_add(all)
                })
            })
        }
        sum(&self.0, HEIGHT, 0, of_row)
    }
}
