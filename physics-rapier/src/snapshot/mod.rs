//! Exact snapshots. In memory one is a clone of the simulation; with the feature `serde` it can also be written.

#[cfg(feature = "serde")]
mod bytes;

use std::any::Any;

use physics_design::{IPhysicsManager, ISnapshots, ISolverState};

use crate::dynamics::Simulation;
use crate::world::RapierWorld;

impl ISnapshots for RapierWorld {
    fn copy(&self) -> Box<dyn IPhysicsManager> {
        Box::new(self.clone())
    }

    fn copy_solver(&self) -> Option<Box<dyn ISolverState>> {
        Some(Box::new(self.simulation.clone()))
    }

    fn begin_restore(&mut self, state: &dyn ISolverState) -> bool {
        (state as &dyn Any).is::<Simulation>()
    }

    fn finish_restore(&mut self, state: &dyn ISolverState) {
        if let Some(simulation) = (state as &dyn Any).downcast_ref() {
            self.simulation.clone_from(simulation);
        }
    }

    #[cfg(feature = "serde")]
    fn solver_version(&self) -> Option<String> {
        Some(bytes::version())
    }

    #[cfg(feature = "serde")]
    fn save_solver(&self, bytes: &mut Vec<u8>) -> Result<(), physics_design::BackendError> {
        self.simulation.save(bytes)
    }

    #[cfg(feature = "serde")]
    fn load_solver(&mut self, bytes: &[u8]) -> Result<(), physics_design::BackendError> {
        bytes::load(self, bytes)
    }

    fn is_saved_whole(&self) -> bool {
        self.simulation.is_saved_whole()
    }
}

impl ISolverState for Simulation {
    #[cfg(feature = "serde")]
    fn version(&self) -> Option<String> {
        Some(bytes::version())
    }

    #[cfg(feature = "serde")]
    fn save(&self, bytes: &mut Vec<u8>) -> Result<(), physics_design::BackendError> {
        bytes::save(self, bytes)
    }

    fn is_saved_whole(&self) -> bool {
        self.soft.is_saved_whole(&self.solver)
    }
}
