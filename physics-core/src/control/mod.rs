//! Game features built on the engine's public API, so that every backend with the needed abilities has them.
//!
//! Their state is plain data in the engine, so snapshots hold it and it ends with its entity.

use crate::engine::Engine;
use crate::scene::Entity;

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {}

impl Controls {
    /// Drops whatever was attached to an entity that has been destroyed, or has lost its collider.
    pub(crate) fn forget(&mut self, _entity: Entity) {}
}

/// Runs after the game's callbacks for a step, and before its simulation.
pub(crate) fn before_step(_engine: &mut Engine, _dt: f32) {}

/// Runs after a step's simulation, and before its events are delivered.
pub(crate) fn after_step(_engine: &mut Engine, _dt: f32) {}
