//! A small game whose state hash must be the same natively and in WebAssembly. `tests/wasm/check` compares them.
//!
//! Each function plays a scene for some steps and returns a hash. A refused call is a panic, and so a trap.

mod arena;
#[cfg(feature = "rapier")]
mod machines;

use physics_core::prelude::*;

use arena::Arena;

fn play(backend: impl IPhysics, steps: u32, furnish: fn(&mut Engine) -> Result<(), PhysicsError>) -> u64 {
    let outcome = Engine::new(backend).and_then(|mut engine| {
        let mut arena = Arena::new(&mut engine)?;
        furnish(&mut engine)?;
        (0..steps).try_for_each(|_| arena.step(&mut engine))?;
        Ok(engine.state_hash())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"))
}

// Exporting under a fixed name is unsafe only if another symbol has that name, and none has.
#[allow(unsafe_code)]
mod exports {
    /// Triggers, rays and a character, on lite.
    #[unsafe(no_mangle)]
    pub extern "C" fn arena_on_lite(steps: u32) -> u64 {
        super::play(physics_lite::LitePhysics::new(), steps, |_| Ok(()))
    }

    /// The same on rapier.
    #[cfg(feature = "rapier")]
    #[unsafe(no_mangle)]
    pub extern "C" fn arena_on_rapier(steps: u32) -> u64 {
        super::play(physics_rapier::RapierPhysics::new(), steps, |_| Ok(()))
    }

    /// The same with tumbling bodies and joints among it all.
    #[cfg(feature = "rapier")]
    #[unsafe(no_mangle)]
    pub extern "C" fn machines_on_rapier(steps: u32) -> u64 {
        super::play(physics_rapier::RapierPhysics::new(), steps, super::machines::build)
    }
}

pub use exports::*;
