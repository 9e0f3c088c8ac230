//! The sort that every step uses. The standard library's takes 3 kB of WebAssembly for each type that it sorts, so
//! that target gets a heapsort. The order of equal keys must not matter.

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") { heapsort(items, key) } else { items.sort_unstable_by_key(key) }
}

pub(crate) fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

fn heapsort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    // Lists that are kept from step to step are mostly in order already.
    if items.is_sorted_by_key(&key) {
        return;
    }
    let sift_down = |heap: &mut [T], mut parent: usize| {
        while let Some(first) = heap.get(2 * parent + 1) {
            let is_second_larger = heap.get(2 * parent + 2).is_some_and(|second| key(first) < key(second));
            let child = 2 * parent + 1 + usize::from(is_second_larger);
            if key(&heap[child]) <= key(&heap[parent]) {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    };
    (0..items.len() / 2).rev().for_each(|parent| sift_down(items, parent));
    for end in (1..items.len()).rev() {
        items.swap(0, end);
        sift_down(&mut items[..end], 0);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn heapsort_agrees_with_the_standard_sort() {
        for length in 0..60_u32 {
            let mut items: Vec<u32> = (0..length).map(|index| (index + length) * 7919 % 23).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heapsort(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
