//! A persistent radix tree: an update copies the paths to the rows that it replaces, and shares all else.
//!
//! It does not know the type of its rows, so its code exists once.

use std::any::Any;
use std::sync::{Arc, OnceLock};

/// Each level takes this many bits of an index.
const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;
/// The levels of branches above the rows: room for 2^28 of them.
const HEIGHT: u32 = 7;

/// A row or a branch, with the hash of all in it once that has been asked for.
pub(super) struct Cell<T: ?Sized> {
    hash: OnceLock<u64>,
    value: T,
}

/// `None` where there is no row.
pub(super) type Link = Option<Arc<Cell<dyn Any + Send + Sync>>>;

type Branch = [Link; WIDTH];

pub(super) fn link(value: impl Any + Send + Sync) -> Link {
    Some(Arc::new(Cell { hash: OnceLock::new(), value }))
}

fn children(link: &Link) -> &Branch {
    static EMPTY: Branch = [const { None }; WIDTH];
    link.as_ref().and_then(|cell| cell.value.downcast_ref()).unwrap_or(&EMPTY)
}

/// Which child of a branch at `height` leads to `index`.
fn lane(index: usize, height: u32) -> usize {
    (index >> (BITS * (height - 1))) % WIDTH
}

#[derive(Clone, Default)]
pub(super) struct Tree(Link);

impl Tree {
    pub(super) fn get(&self, index: usize) -> Option<&(dyn Any + Send + Sync)> {
        let row = (1..=HEIGHT).rev().fold(&self.0, |link, height| &children(link)[lane(index, height)]);
        row.as_ref().map(|cell| &cell.value)
    }

    /// This tree with `row(index)` at each of `indices`, which rise.
    pub(super) fn with(&self, indices: &[u32], row: &dyn Fn(usize) -> Link) -> Self {
        fn replace(old: &Link, height: u32, indices: &[u32], row: &dyn Fn(usize) -> Link) -> Link {
            if height == 0 {
                return row(indices[0] as usize);
            }
            let lane = |index: &u32| lane(*index as usize, height);
            let mut groups = indices.chunk_by(|a, b| lane(a) == lane(b)).peekable();
            let old = children(old);
            let branch: Branch =
                std::array::from_fn(|at| match groups.next_if(|group| lane(&group[0]) == at) {
                    Some(group) => replace(&old[at], height - 1, group, row),
                    None => old[at].clone(),
                });
            if branch.iter().any(Option::is_some) { link(branch) } else { None }
        }
        debug_assert!(indices.is_sorted_by(|a, b| a < b) && indices.last() < Some(&(1 << (BITS * HEIGHT))));
        if indices.is_empty() { self.clone() } else { Self(replace(&self.0, HEIGHT, indices, row)) }
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<usize> {
        fn compare(a: &Link, b: &Link, height: u32, path: usize, found: &mut Vec<usize>) {
            let address = |link: &Link| link.as_ref().map(|cell| Arc::as_ptr(cell).addr());
            if address(a) == address(b) {
                return;
            }
            if height == 0 {
                return found.push(path);
            }
            for (lane, (a, b)) in children(a).iter().zip(children(b)).enumerate() {
                compare(a, b, height - 1, path * WIDTH + lane, found);
            }
        }
        let mut found = Vec::new();
        compare(&self.0, &other.0, HEIGHT, 0, &mut found);
        found
    }

    pub(super) fn hash(&self, of_row: &mut dyn FnMut(usize, &dyn Any) -> u64) -> u64 {
        fn sum(link: &Link, height: u32, path: usize, of_row: &mut dyn FnMut(usize, &dyn Any) -> u64) -> u64 {
            let Some(cell) = link else { return 0 };
            *cell.hash.get_or_init(|| {
                if height == 0 {
                    return of_row(path, &cell.value);
                }
                let lanes = children(link).iter().enumerate();
                lanes.fold(0, |all, (lane, child)| {
                    sum(child, height - 1, path * WIDTH + lane, of_row).wrapping_add(all)
                })
            })
        }
        sum(&self.0, HEIGHT, 0, of_row)
    }
}
