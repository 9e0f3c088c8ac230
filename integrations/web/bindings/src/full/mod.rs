//! What only the full module has.

mod bodies;
mod destruction;
mod files;
mod history;
mod joints;
mod ragdolls;
mod soft_bodies;
mod vehicles;
mod volumes;

use physics_core::Pose;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;
use wasm_bindgen::prelude::*;

use crate::border::Result;
use crate::world::RawWorld;

impl RawWorld {
    fn reply_poses(&self, poses: &[Pose]) -> *const f64 {
        self.reply_rows(poses, |reply, &pose| reply.pose(pose))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn rapier() -> Result<RawWorld> {
        Self::new(RapierPhysics::new())
    }

    pub fn switch_backend(&self, has_dynamics: bool) -> Result {
        let mut engine = self.write()?;
        if has_dynamics {
            Ok(engine.switch_backend(RapierPhysics::new())?)
        } else {
            Ok(engine.switch_backend(LitePhysics::new())?)
        }
    }
}
