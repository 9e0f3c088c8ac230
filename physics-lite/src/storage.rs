//! Vectors that are as long as the world is large. They grow by an eighth, where `Vec` would double.

/// Appends `value`.
#[inline]
pub(crate) fn push_sparingly<T>(vector: &mut Vec<T>, value: T) {
    reserve_sparingly(vector, 1);
    vector.push(value);
}

/// The element at `index`, after filling the vector up to it with `vacant` ones.
#[inline]
pub(crate) fn slot_mut<T>(vector: &mut Vec<T>, index: usize, vacant: impl FnMut() -> T) -> &mut T {
    if index >= vector.len() {
        extend(vector, index + 1, vacant);
    }
    &mut vector[index]
}

#[inline(never)]
fn extend<T>(vector: &mut Vec<T>, len: usize, vacant: impl FnMut() -> T) {
    reserve_sparingly(vector, len - vector.len());
    vector.resize_with(len, vacant);
}

#[inline]
fn reserve_sparingly<T>(vector: &mut Vec<T>, more: usize) {
    if vector.capacity() - vector.len() < more {
        vector.reserve_exact(more.max(vector.len() / 8 + 16));
    }
}

/// A set of small indices, one bit each.
#[derive(Clone, Default)]
pub(crate) struct IndexSet {
    words: Vec<u32>,
}

impl IndexSet {
    /// Returns whether `index` is new.
    #[inline]
    pub(crate) fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (slot_mut(&mut self.words, index / 32, || 0), 1 << (index % 32));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Returns whether `index` was there.
    #[inline]
    pub(crate) fn remove(&mut self, index: usize) -> bool {
        let bit = 1 << (index % 32);
        self.words.get_mut(index / 32).is_some_and(|word| std::mem::replace(word, *word & !bit) & bit != 0)
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.words.get(index / 32).is_some_and(|word| word >> (index % 32) & 1 != 0)
    }
}

/// Empties a list of pending work. After a load, which is not repeated every step, most of its memory goes too.
pub(crate) fn clear_after_load<T>(list: &mut Vec<T>, is_load: bool) {
    list.clear();
    if is_load {
        list.shrink_to(4096);
    }
}
