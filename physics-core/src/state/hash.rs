//! The state hash: a digest of the same records that a file holds, so it cannot miss what a file has.

use super::State;
use super::record::digest_of;
use crate::engine::Engine;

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
        self.state().hash()
    }
}

impl State<'_> {
    pub(super) fn hash(self) -> u64 {
        let (mut scene, meshes) = self.capture();
        scene.run.leftover_time = 0.0;
        digest_of(&(scene, meshes.digests()))
    }
}
