//! The past poses that a query's `atStep` looks at.

use physics_core::Entity;
use wasm_bindgen::prelude::*;

use crate::border::{Handle, Result};
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn track_history(&self, entity: f64) -> Result {
        Ok(self.write()?.track_history(Entity::unpack(entity))?)
    }

    pub fn untrack_history(&self, entity: f64) -> Result<bool> {
        Ok(self.write()?.untrack_history(Entity::unpack(entity)))
    }

    pub fn set_history_length(&self, steps: u32) -> Result {
        Ok(self.write()?.set_history_length(steps)?)
    }
}
