//! The game with more in it. The hash is the engine's state hash, mixed with that of the events and hits.

use physics_core::Character;
use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use crate::arena::{Arena, heading, on_ring};

fn play(backend: impl IPhysics, steps: u32, furnish: fn(&mut Engine) -> Result<(), PhysicsError>) -> u64 {
    let outcome = Engine::new(backend).and_then(|mut engine| {
        let mut arena = Arena::new(&mut engine)?;
        let walker = engine.spawn_character(on_ring(3.0, 0.5), Character::new(0.3, 1.8))?;
        furnish(&mut engine)?;
        for _ in 0..steps {
            let (velocity, dt) =
                (heading(engine.world_transform(walker)?.position) * 3.0, engine.step_length());
            engine.character_mut(walker)?.walk(velocity, dt)?;
            arena.step(&mut engine)?;
        }
        Ok(engine.state_hash() ^ arena.score)
    });
    outcome.unwrap_or_else(|error| panic!("{error}"))
}

/// With a character that climbs over the steps, on lite.
#[unsafe(no_mangle)]
pub extern "C" fn character_on_lite(steps: u32) -> u64 {
    play(LitePhysics::new(), steps, |_| Ok(()))
}

/// The same on rapier.
#[unsafe(no_mangle)]
pub extern "C" fn character_on_rapier(steps: u32) -> u64 {
    play(RapierPhysics::new(), steps, |_| Ok(()))
}

/// The same with tumbling bodies and joints among it all.
#[unsafe(no_mangle)]
pub extern "C" fn machines_on_rapier(steps: u32) -> u64 {
    play(RapierPhysics::new(), steps, crate::machines::build)
}
