//! Lets the optimiser drop what a WebAssembly game never uses, although a step would call it if it were there.
//!
//! A flag is raised by the only calls that can bring a part into an engine, and never lowered. A program without
//! those calls never writes the flag, so link-time optimisation finds it constant and removes the code behind it.
//! That code has nothing to do until then, so no result depends on a flag. Other targets ignore them.

use std::sync::atomic::{AtomicBool, Ordering};

/// Dynamic bodies, joints, soft bodies, and the controllers that need one of those.
pub(crate) static DYNAMICS: Usage = Usage(AtomicBool::new(false));
pub(crate) static CHARACTERS: Usage = Usage(AtomicBool::new(false));
/// Pairs of colliders that do not touch.
pub(crate) static EXCLUSIONS: Usage = Usage(AtomicBool::new(false));
pub(crate) static SCRIPTS: Usage = Usage(AtomicBool::new(false));

pub(crate) struct Usage(AtomicBool);

impl Usage {
    #[inline(always)]
    pub(crate) fn note(&self) {
        if cfg!(target_family = "wasm") {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    #[inline(always)]
    pub(crate) fn may_be_used(&self) -> bool {
        !cfg!(target_family = "wasm") || self.0.load(Ordering::Relaxed)
    }
}
