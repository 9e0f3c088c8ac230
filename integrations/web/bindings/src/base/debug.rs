use physics_core::{DebugKind, DebugOptions, ShapeId, Statistics};
use wasm_bindgen::prelude::*;

use crate::base::batches::handles;
use crate::base::events::place;
use crate::border::{MAX_ROWS, Result, ToJs, check_rows};
use crate::world::RawWorld;

const SHAPE_STATES: [DebugKind; 6] = [
    DebugKind::Static,
    DebugKind::Kinematic,
    DebugKind::Awake,
    DebugKind::Asleep,
    DebugKind::Trigger,
    DebugKind::OccupiedTrigger,
];

record!(DebugOptions, |_| DebugOptions::ALL, {
    "staticShapes" => static_shapes,
    "movingShapes" => moving_shapes,
    "triggers" => triggers,
    "contacts" => contacts,
    "joints" => joints,
    "wheels" => wheels,
    "softBodies" => soft_bodies,
});

report!(Statistics, |it|
    "colliders": it.colliders, "bodies": it.bodies, "awakeBodies": it.awake_bodies, "joints": it.joints,
    "softBodies": it.soft_bodies, "awakeParticles": it.awake_particles, "triggerPairs": it.trigger_pairs,
    "contactPairs": it.contact_pairs, "events": it.events,
);

#[wasm_bindgen]
impl RawWorld {
    /// The ends of all lines, and then their colours.
    pub fn debug_lines(&self, options: &JsValue) -> Result<Vec<f32>> {
        let options = self.arg("options", options)?;
        let (mut ends, mut colours, mut count) = (Vec::new(), Vec::new(), 0_usize);
        self.read()?.debug_lines(options, |line| {
            count = count.saturating_add(1);
            if count <= MAX_ROWS {
                ends.extend_from_slice([line.from.to_array(), line.to.to_array()].as_flattened());
                colours.extend_from_slice([line.kind.color(); 2].as_flattened());
            }
        });
        check_rows("lines: leave out staticShapes", count)?;
        ends.append(&mut colours);
        Ok(ends)
    }

    pub fn shape_states(&self, shapes: &[f64], into: &mut [u8]) -> Result {
        let engine = self.read()?;
        for (shape, state) in handles::<ShapeId>("shapes", shapes)?.into_iter().zip(into) {
            *state = place(&SHAPE_STATES, Some(engine.debug_kind(shape)?)) as u8;
        }
        Ok(())
    }

    pub fn statistics(&self) -> Result<JsValue> {
        Ok(self.read()?.statistics().to_js())
    }
}
