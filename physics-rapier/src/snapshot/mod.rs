//! Exact snapshots. In memory one is a clone of the world; with the feature `serde` it can also be written.

#[cfg(feature = "serde")]
mod bytes;

use physics_design::{IPhysicsManager, ISnapshots};

use crate::world::RapierWorld;

impl ISnapshots for RapierWorld {
    fn copy(&self) -> Box<dyn IPhysicsManager> {
        Box::new(self.clone())
    }

    #[cfg(feature = "serde")]
    fn solver_version(&self) -> Option<String> {
        Some(bytes::version())
    }

    #[cfg(feature = "serde")]
    fn save_solver(&self, bytes: &mut Vec<u8>) -> Result<(), physics_design::BackendError> {
        bytes::save(self, bytes)
    }

    #[cfg(feature = "serde")]
    fn load_solver(&mut self, bytes: &[u8]) -> Result<(), physics_design::BackendError> {
        bytes::load(self, bytes)
    }

    /// Rapier does not write what a soft body knows of its own folds and crossings.
    fn is_saved_whole(&self) -> bool {
        self.simulation.soft.is_empty()
    }
}
