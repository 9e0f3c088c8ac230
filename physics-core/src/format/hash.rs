//! The state hash. Each object is hashed in the stored form that a file has, and keeps its hash until it changes.

use crate::engine::Engine;
use crate::engine::clock::Clock;
use crate::engine::snapshot::Snapshot;
use crate::stored::{Record, Writer};

impl Engine {
    /// A hash of the engine's state, to compare between peers after the same step.
    ///
    /// It covers every bit that a scene file holds except the leftover time, so it does not depend on the frame
    /// rate, on scripts, or on the order of anything inside the engine. Without dynamics it is the same on every
    /// backend, and with the feature `deterministic` on every platform. A later release may hash differently.
    ///
    /// The first call visits every object. Later ones visit the subsystems, and what has changed since.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let (world, clock) = self.state();
        hash(clock, |out| world.write_hashes(out))
    }
}

impl Snapshot {
    /// What [`Engine::state_hash`] was, and is again after restoring.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        hash(&self.portable.clock, |out| self.portable.world.write_hashes(out))
    }
}

fn hash(Clock { rate, progress }: &Clock, write_world: impl FnOnce(&mut Writer)) -> u64 {
    Writer::default().digest(|out| {
        rate.write_fields(out);
        progress.without_leftover().write_fields(out);
        write_world(out);
    })
}
