//! Sorting that takes little code on the web.
//!
//! The standard sorts are 4 to 6 kB of WebAssembly for each type and order that they are used with. There, all callers
//! of these share one merge sort instead. On other targets they are the standard ones.
//!
//! This module is not covered by the promise of compatibility.

use std::cmp::Ordering;

const IS_WEB: bool = cfg!(target_family = "wasm");

/// The sorts of a slice. Each gives the same order on every target.
pub trait Sort<T> {
    /// As `sort_by`.
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_unstable_by`. Items that compare equal must be interchangeable.
    fn total_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    #[inline]
    fn stable_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As `sort_unstable_by_key`. Items with equal keys must be interchangeable.
    fn total_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    /// As `sort_unstable`.
    fn total_sort(&mut self)
    where
        T: Ord;
}

impl<T> Sort<T> for [T] {
    #[inline]
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if IS_WEB { shared_sort(self, |a, b| compare(a, b).is_lt()) } else { self.sort_by(compare) }
    }

    #[inline]
    fn total_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if IS_WEB { self.stable_sort_by(compare) } else { self.sort_unstable_by(compare) }
    }

    #[inline]
    fn total_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if IS_WEB { self.stable_sort_by_key(key) } else { self.sort_unstable_by_key(key) }
    }

    #[inline]
    fn total_sort(&mut self)
    where
        T: Ord,
    {
        if IS_WEB { shared_sort(self, T::lt) } else { self.sort_unstable() }
    }
}

fn shared_sort<T>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    let mut sources = merge_order(items.len(), &|a, b| is_less(&items[a], &items[b]));
    // Follows each cycle of the permutation, and marks the places that are done.
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// For each place, the item that belongs there. Empty if all are in order already.
#[inline(never)]
fn merge_order(count: usize, is_less: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    if !(1..count).any(|item| is_less(item, item - 1)) {
        return Vec::new();
    }
    let (mut runs, mut merged) = (Vec::from_iter(0..count), vec![0; count]);
    let mut width = 1;
    while width < count {
        for (pair, merged) in runs.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
            let (mut left, mut right) = (0, width);
            for slot in merged {
                let takes_right = right < pair.len() && (left == width || is_less(pair[right], pair[left]));
                let next = if takes_right { &mut right } else { &mut left };
                *slot = pair[*next];
                *next += 1;
            }
        }
        (runs, merged, width) = (merged, runs, 2 * width);
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::shared_sort;

    #[test]
    fn the_shared_sort_agrees_with_the_standard_stable_one() {
        let mut rng = fastrand::Rng::with_seed(4);
        for length in (0..70).chain([1000, 1024, 1025]) {
            for keys in [1, 3, 50] {
                let mut items: Vec<_> = (0..length).map(|place| (rng.u8(..keys), place)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                shared_sort(&mut items, |a, b| a.0 < b.0);
                assert_eq!(items, expected);
            }
        }
    }
}
