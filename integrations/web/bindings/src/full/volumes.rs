//! Water, gravity zones and wind.

use physics_core::glam::Vec3;
use physics_core::{Entity, GravityDirection, GravityZone, Submersion, Water, WaterSample, Wave, Wind};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Object, Record, Result, ToJs};
use crate::world::RawWorld;

record!(Wave, |options| Wave::new(options.need("direction")?, options.need("amplitude")?, options.need("wavelength")?), {
    "direction" => direction,
    "amplitude" => amplitude,
    "wavelength" => wavelength,
    "speed" => speed,
    "phase" => phase,
});

record!(Water, |_| Water::default(), {
    "density" => density,
    "linearDrag" => linear_drag,
    "angularDrag" => angular_drag,
    "formDrag" => form_drag,
    "surfaceDamping" => surface_damping,
    "current" => current,
    "waves" => waves,
});

record!(Wind, |options| Wind::new(options.need("velocity")?), {
    "velocity" => velocity,
    "density" => density,
    "drag" => drag,
});

fields!(GravityZone, { "strength" => strength, "priority" => priority, "falloffRadius" => falloff_radius });

report!(Submersion, |it| "volume": it.volume, "fraction": it.fraction, "center": it.center);

report!(WaterSample, |it|
    "entity": it.entity, "surface": it.surface, "normal": it.normal, "depth": it.depth, "velocity": it.velocity,
    "density": it.density,
);

impl FromJs for GravityZone {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            let strength = options.need("strength")?;
            let zone = match (options.get("along")?, options.get("towards")?) {
                (Some(_), Some(_)) => return Err(arg.wrong("given only one of along and towards")),
                (None, Some(point)) => Self::towards(point, strength),
                (direction, None) => Self::along(direction.unwrap_or(Vec3::NEG_Y), strength),
            };
            options.patched(zone)
        })
    }
}

fn describe(zone: GravityZone) -> JsValue {
    let object = Object::new();
    zone.write(&object);
    match zone.direction {
        GravityDirection::Along(direction) => object.set("along", &direction),
        GravityDirection::Towards(point) => object.set("towards", &point),
        _ => {}
    }
    object.0
}

#[wasm_bindgen]
impl RawWorld {
    pub fn set_water(&self, entity: f64, options: &JsValue) -> Result {
        let water: Option<Water> = self.arg("options", options)?;
        Ok(self.write()?.set_water(Entity::unpack(entity), water)?)
    }

    pub fn set_gravity_zone(&self, entity: f64, options: &JsValue) -> Result {
        let zone: Option<GravityZone> = self.arg("options", options)?;
        Ok(self.write()?.set_gravity_zone(Entity::unpack(entity), zone)?)
    }

    pub fn set_wind(&self, entity: f64, options: &JsValue) -> Result {
        let wind: Option<Wind> = self.arg("options", options)?;
        Ok(self.write()?.set_wind(Entity::unpack(entity), wind)?)
    }

    pub fn volumes(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.volumes()).to_js())
    }

    pub fn volume(&self, entity: f64) -> Result<JsValue> {
        let (engine, entity) = (self.read()?, Entity::unpack(entity));
        engine.is_enabled(entity)?;
        Ok(object! {
            "water": engine.water(entity).cloned(), "waveTime": engine.wave_time(entity).unwrap_or(0.0),
            "gravityZone": engine.gravity_zone(entity).map(describe), "wind": engine.wind(entity),
        })
    }

    pub fn gravity_at(&self, x: f32, y: f32, z: f32) -> Result<JsValue> {
        Ok(self.read()?.physics().gravity_at(Vec3::new(x, y, z))?.to_js())
    }

    pub fn wind_at(&self, x: f32, y: f32, z: f32) -> Result<JsValue> {
        Ok(self.read()?.physics().wind_at(Vec3::new(x, y, z))?.to_js())
    }

    pub fn water_at(&self, x: f32, y: f32, z: f32, reach: Option<f32>) -> Result<JsValue> {
        let (engine, point) = (self.read()?, Vec3::new(x, y, z));
        Ok(match reach {
            Some(reach) => engine.physics().water_below(point, reach),
            None => engine.physics().water_at(point),
        }?
        .to_js())
    }

    pub fn submersion(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.physics().submersion(Entity::unpack(entity))?.to_js())
    }
}
