//! The sort of the lists of ids that every step keeps.

use physics_design::sort::Sort;

/// Sorts, and drops repeats.
pub(crate) fn sort_unique<T: Ord + Copy>(items: &mut Vec<T>) {
    items.total_sort();
    items.dedup();
}
