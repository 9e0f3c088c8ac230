//! A complete backend for spheres and cuboids: triggers by sort and sweep, and rays.
//!
//! It uses only `physics-design`. Hierarchy, scale, kinematic motion, validation and the order of events are the
//! engine's, so all that is left here is to store shapes and say which of them touch.

mod overlap;
mod sweep;
mod world;

use physics_design::{BackendError, IPhysics, IPhysicsManager};

/// The backend, to pass to `Engine::new`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SweepPhysics;

impl IPhysics for SweepPhysics {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        Ok(Box::new(world::World::default()))
    }
}
