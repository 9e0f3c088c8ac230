use physics_core::{Restored, Snapshot};
use wasm_bindgen::prelude::*;

use crate::border::{Result, ToJs};
use crate::world::RawWorld;

report!(Restored, |it| "isExact": it.is_exact, "revived": it.revived, "removed": it.removed);

#[wasm_bindgen]
pub struct RawSnapshot(pub(crate) Snapshot);

fn hexadecimal(hash: u64) -> String {
    format!("{hash:016x}")
}

#[wasm_bindgen]
impl RawSnapshot {
    pub fn step_count(&self) -> f64 {
        self.0.step_count() as f64
    }

    pub fn state_hash(&self) -> String {
        hexadecimal(self.0.state_hash())
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn snapshot(&self) -> Result<RawSnapshot> {
        Ok(RawSnapshot(self.read()?.snapshot()))
    }

    pub fn restore(&self, snapshot: &RawSnapshot) -> Result<JsValue> {
        Ok(self.write()?.restore(&snapshot.0)?.to_js())
    }

    pub fn state_hash(&self) -> Result<String> {
        Ok(hexadecimal(self.read()?.state_hash()))
    }
}
