//! Capturing and rebuilding an engine: one mechanism behind snapshots, scene files, the state hash and switching
//! backend.
//!
//! The engine's state is plain data, so a snapshot is a clone of it, and any backend can be filled from it. To
//! leave memory it is captured as records (`capture`, `record`), which are hashed or written. Records come back
//! through the engine's own validation (`load`).

#[cfg(feature = "serde")]
mod bytes;
mod capture;
mod hash;
#[cfg(feature = "serde")]
mod load;
mod origin;
pub(crate) mod record;
mod snapshot;
mod switch;

pub use snapshot::{Restored, Snapshot};

use crate::control::Controls;
use crate::engine::Engine;
use crate::manager::World;
use crate::time::Clock;

/// All that decides what an engine does next, apart from scripts and what a solver remembers.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    world: &'a World,
    controls: &'a Controls,
    clock: &'a Clock,
}

impl Engine {
    fn state(&self) -> State<'_> {
        let Self { physics, controls, clock, scripts: _, frame: _ } = self;
        State { world: &physics.world, controls, clock }
    }
}
