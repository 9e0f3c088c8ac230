//! Explosions, and things that break or are cut.

use physics_core::{ColliderShape, DecompositionOptions, Destructible, Entity, Explosion, Falloff};
use wasm_bindgen::prelude::*;

use crate::base::shapes::describe;
use crate::border::{Handle, Object, Result, ToJs};
use crate::world::RawWorld;

words!(Falloff { "constant" => Self::Constant, "linear" => Self::Linear, "quadratic" => Self::Quadratic });

record!(Explosion, |options| Explosion::new(options.need("center")?, options.need("radius")?, options.need("impulse")?), {
    "maxSpeed" => max_speed,
    "falloff" => falloff,
    "mask" => mask,
    "blockers" => blockers,
});

record!(Destructible, |options| Destructible::new(options.need("impulse")?), {
    "minSpeed" => min_speed,
    "breaksByImpacts" => breaks_by_impacts,
    "breaksByExplosions" => breaks_by_explosions,
    "crushForce" => crush_force,
    "damageRadius" => damage_radius,
});

record!(DecompositionOptions, |_| DecompositionOptions::default(), { "maxParts" => max_parts, "detail" => detail });

/// Shapes as the options that make them again.
fn as_options(shapes: &[ColliderShape]) -> JsValue {
    Vec::from_iter(shapes.iter().map(|shape| describe(shape, Object(shape.geometry.to_js())))).to_js()
}

#[wasm_bindgen]
impl RawWorld {
    pub fn explode(&self, options: &JsValue) -> Result<JsValue> {
        let explosion = self.arg("options", options)?;
        Ok(self.write()?.physics_mut().apply_explosion(&explosion)?.to_js())
    }

    pub fn set_destructible(&self, entity: f64, options: &JsValue) -> Result {
        let destructible = self.arg("options", options)?;
        Ok(self.write()?.set_destructible(Entity::unpack(entity), destructible)?)
    }

    pub fn shatter(&self, entity: f64) -> Result<JsValue> {
        Ok(self.write()?.shatter(Entity::unpack(entity))?.to_js())
    }

    pub fn damage(&self, entity: f64, point: &JsValue, radius: f32) -> Result<JsValue> {
        let point = self.arg("point", point)?;
        Ok(self.write()?.damage(Entity::unpack(entity), point, radius)?.to_js())
    }

    pub fn fragments(&self, shape: &JsValue, count: u32, seed: f64) -> Result<JsValue> {
        Ok(as_options(&self.arg::<ColliderShape>("shape", shape)?.fragments(count, seed as u64)?))
    }

    pub fn decompose(&self, shape: &JsValue, options: &JsValue) -> Result<JsValue> {
        let (shape, options) = (self.arg("shape", shape)?, self.arg("options", options)?);
        Ok(as_options(&self.read()?.physics().decompose(&shape, options)?))
    }
}
