//! Exact snapshots. In memory one is a clone of the world.

use physics_design::{IPhysicsManager, ISnapshots};

use crate::world::RapierWorld;

impl ISnapshots for RapierWorld {
    fn copy(&self) -> Box<dyn IPhysicsManager> {
        Box::new(self.clone())
    }
}
