//! Counts what the process allocates.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// What `work` returns, and the bytes that it left allocated, unused capacity included.
pub(crate) fn bytes_kept<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let region = Region::new(ALLOCATOR);
    let (value, change) = (work(), region.change());
    (value, change.bytes_allocated.saturating_sub(change.bytes_deallocated))
}
