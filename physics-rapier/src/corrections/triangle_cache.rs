//! Rapier has a place for what a pair keeps between steps, but it rebuilds its solver's whole graph in every step in
//! which a pair uses that place, and cannot write our data to a snapshot.
//!
//! The triangles near each body are kept here instead, by where rapier has the pair in memory. No result depends on
//! them, so a pair that rapier moves, or a copy of the world, simply searches again.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rapier3d::prelude::ContactManifold;
use rustc_hash::FxHashMap;

use crate::collide::Nearby;

/// Threads seldom wait for each other with this many locks.
const SHARDS: usize = if cfg!(feature = "parallel") { 127 } else { 1 };
/// A pair that has not been looked at for this many steps is forgotten.
const LIFETIME: u32 = 128;

#[derive(Default)]
struct Entry {
    nearby: Nearby,
    /// The serial number of the geometry that the triangles are of.
    surface: Option<u64>,
    used_at: u32,
}

type Shard = Mutex<FxHashMap<usize, Entry>>;

#[derive(Default)]
pub(super) struct TriangleCache {
    shards: OnceLock<Box<[Shard]>>,
    step: AtomicU32,
}

impl TriangleCache {
    pub(super) fn begin_step(&self) {
        let step = self.step.fetch_add(1, Ordering::Relaxed);
        for shard in self.shards.get().filter(|_| step.is_multiple_of(LIFETIME)).into_iter().flatten() {
            let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            shard.retain(|_, entry| step.wrapping_sub(entry.used_at) <= LIFETIME);
        }
    }

    /// Calls `work` with what is kept for the pair that has these `manifolds`, and whose surface has that serial number.
    pub(super) fn with<T>(
        &self,
        manifolds: &Vec<ContactManifold>,
        surface: Option<u64>,
        work: impl FnOnce(&mut Nearby) -> T,
    ) -> T {
        let key = std::ptr::from_ref(manifolds).addr();
        let shards = self.shards.get_or_init(|| (0..SHARDS).map(|_| Shard::default()).collect());
        let mut shard = shards[key % shards.len()].lock().unwrap_or_else(PoisonError::into_inner);
        let entry = shard.entry(key).or_default();
        if std::mem::replace(&mut entry.surface, surface) != surface || surface.is_none() {
            entry.nearby.forget();
        }
        entry.used_at = self.step.load(Ordering::Relaxed);
        work(&mut entry.nearby)
    }
}
