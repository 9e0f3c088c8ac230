//! The state hash: a hash of the same bytes that a snapshot holds, so it cannot miss what a file has.

use super::v2;
use crate::engine::Engine;
use crate::engine::clock::Clock;
use crate::engine::snapshot::Snapshot;
use crate::stored::Writer;
use crate::world::World;

impl Engine {
    /// A hash of the engine's state, to compare between peers after the same step.
    ///
    /// It covers every bit that a scene file holds except the leftover time, so it does not depend on the frame
    /// rate, on scripts, or on the order of anything inside the engine. Without dynamics it is the same on every
    /// backend, and with the feature `deterministic` on every platform. A later release may hash differently.
    ///
    /// It visits every object, but reads each mesh only once in that mesh's life.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let (world, clock) = self.state();
        hash(world, clock)
    }
}

impl Snapshot {
    /// What [`Engine::state_hash`] was, and is again after restoring.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        hash(&self.portable.world, &self.portable.clock)
    }
}

fn hash(world: &World, clock: &Clock) -> u64 {
    let mut out = Writer::default();
    v2::write_scene(
        &mut out,
        world,
        Clock { progress: clock.progress.without_leftover(), ..*clock },
        v2::Meshes::Hashed,
    );
    out.hash()
}
