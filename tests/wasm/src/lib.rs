//! A small game that must give the same hash natively and in WebAssembly. `tests/wasm/check` compares them.
//!
//! By default it has triggers and rays on lite, which is the build whose size is limited. The feature `rapier` adds
//! the `replays`. Each export plays for some steps and returns a hash; a refused call is a panic, and so a trap.

// Exporting under a fixed name is unsafe only if another symbol has that name, and none has.
#![allow(unsafe_code)]

mod arena;
#[cfg(feature = "rapier")]
mod machines;
#[cfg(feature = "rapier")]
pub mod replays;

use physics_core::prelude::*;
use physics_lite::LitePhysics;

use arena::Arena;

/// The game on lite. The hash is of its events and hits.
#[unsafe(no_mangle)]
pub extern "C" fn game_on_lite(steps: u32) -> u64 {
    let play = || {
        // As in a page, the engine lives as long as the module.
        let engine = Box::leak(Box::new(Engine::new(LitePhysics::new())?));
        let mut arena = Arena::new(engine)?;
        (0..steps).try_for_each(|_| arena.step(engine)).map(|()| arena.score)
    };
    play().unwrap_or_else(|_| panic!("the engine refused a call"))
}
