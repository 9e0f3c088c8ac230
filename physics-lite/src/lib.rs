//! A small, fast physics backend for games that need triggers and queries but no simulation.
//!
//! It has every kind of shape, trigger events, rays and every shape query. A step costs what moved, a
//! query grows with the logarithm of the world, and neither allocates once the world has reached its size.
//!
//! Hand [`LitePhysics::new()`] to the engine of `physics-core`. A backend of your own can embed a [`LiteWorld`].

mod broad_phase;
mod bvh;
mod geometry;
mod narrow_phase;
#[doc(hidden)]
pub mod pieces;
mod query;
mod storage;
#[cfg(test)]
mod testing;
mod threads;
mod trigger;
mod world;

use physics_design::{BackendError, Geometry, IPhysics, IPhysicsManager};

pub use world::LiteWorld;

/// The backend named `lite`: triggers, rays and shape queries, without dynamics.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LitePhysics;

impl LitePhysics {
    /// The backend. It has no settings.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }
}

impl IPhysics for LitePhysics {
    fn name(&self) -> &'static str {
        "lite"
    }

    #[inline]
    fn may_simulate(&self) -> bool {
        false
    }

    fn cook(&self, geometry: &Geometry) {
        world::cook(geometry);
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        Ok(Box::<LiteWorld>::default())
    }
}
