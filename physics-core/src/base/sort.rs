//! The sort of the lists that every step keeps.
//!
//! The standard one is 3 kB of WebAssembly for each type that it sorts. The lists are short or already in order, so a
//! page gets a heapsort of a tenth that size.

/// Items with equal keys may come in any order.
#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") { heapsort(items, key) } else { items.sort_unstable_by_key(key) }
}

/// Sorts, and drops repeats.
pub(crate) fn sort_unique<T: Ord + Copy>(items: &mut Vec<T>) {
    sort_by_key(items, |&item| item);
    items.dedup();
}

fn heapsort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    // The first turns build the heap, and the rest each take its greatest item.
    for turn in (0..items.len() + items.len() / 2).rev() {
        let (mut parent, end) = (turn.saturating_sub(items.len()), turn.min(items.len()));
        if end < items.len() {
            items.swap(0, end);
        }
        while 2 * parent + 1 < end {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && key(&items[left]) < key(&items[left + 1]));
            if key(&items[parent]) >= key(&items[child]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heapsort_agrees_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(4);
        for length in (0..40).chain([1000]) {
            let mut items: Vec<_> = (0..length).map(|_| rng.u8(..50)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            heapsort(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
