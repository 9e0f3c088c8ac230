//! Dynamic bodies: mass, forces, contacts, impacts and grabs.

use physics_core::glam::Vec3;
use physics_core::{ContactPoint, Entity, Grab, ShapeId};
use wasm_bindgen::prelude::*;

use crate::base::colliders::patch_mass;
use crate::base::events::write_pair;
use crate::border::{Arg, Handle, Result, ToJs};
use crate::world::RawWorld;

report!(ContactPoint, |it| "point": it.point, "normal": it.normal, "separation": it.separation, "impulse": it.impulse);

record!(Grab, |_| Grab::default(), {
    "frequency" => frequency,
    "dampingRatio" => damping_ratio,
    "maxAcceleration" => max_acceleration,
    "angularDamping" => angular_damping,
});

/// What a vector does to a body.
#[wasm_bindgen]
pub enum Push {
    Force,
    Torque,
    Impulse,
    TorqueImpulse,
    ConstantForce,
    ConstantTorque,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn push(&self, entity: f64, push: Push, x: f32, y: f32, z: f32) -> Result {
        let (mut engine, vector) = (self.write()?, Vec3::new(x, y, z));
        let mut body = engine.collider_mut(Entity::unpack(entity))?;
        Ok(match push {
            Push::Force => body.apply_force(vector),
            Push::Torque => body.apply_torque(vector),
            Push::Impulse => body.apply_impulse(vector),
            Push::TorqueImpulse => body.apply_torque_impulse(vector),
            Push::ConstantForce => body.set_constant_force(vector),
            Push::ConstantTorque => body.set_constant_torque(vector),
        }?)
    }

    pub fn push_at(
        &self,
        entity: f64,
        is_impulse: bool,
        x: f32,
        y: f32,
        z: f32,
        px: f32,
        py: f32,
        pz: f32,
    ) -> Result {
        let (mut engine, vector, point) = (self.write()?, Vec3::new(x, y, z), Vec3::new(px, py, pz));
        let mut body = engine.collider_mut(Entity::unpack(entity))?;
        Ok(if is_impulse {
            body.apply_impulse_at_point(vector, point)
        } else {
            body.apply_force_at_point(vector, point)
        }?)
    }

    pub fn mass(&self, entity: f64) -> Result<f32> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.mass())
    }

    pub fn mass_properties(&self, entity: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let body = engine.collider(Entity::unpack(entity))?;
        let it = body.mass_properties();
        Ok(object! {
            "mass": it.mass, "centerOfMass": it.center, "worldCenterOfMass": body.center_of_mass(),
            "inertia": it.inertia, "inertiaRotation": it.inertia_rotation,
        })
    }

    pub fn set_mass(&self, entity: f64, options: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let mut overrides = self.read()?.collider(entity)?.mass_overrides();
        Arg::new(self, "options", options).options(|options| patch_mass(&mut overrides, options))?;
        Ok(self.write()?.collider_mut(entity)?.set_mass_overrides(overrides)?)
    }

    pub fn body_settings(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.settings().to_js())
    }

    pub fn configure_body(&self, entity: f64, options: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.collider(entity)?.settings();
        let settings = Arg::new(self, "options", options).patched(present)?;
        Ok(self.write()?.collider_mut(entity)?.set_settings(settings)?)
    }

    pub fn set_sleeping(&self, entity: f64, is_sleeping: bool) -> Result {
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_sleeping(is_sleeping)?)
    }

    pub fn set_collision_events(&self, entity: f64, has_events: bool) -> Result {
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_collision_events(has_events)?)
    }

    pub fn contact_points(&self, a: f64, b: f64) -> Result<JsValue> {
        Ok(self.read()?.physics().contact_points(ShapeId::unpack(a), ShapeId::unpack(b))?.to_js())
    }

    pub fn set_impact_threshold(&self, speed: &JsValue, entity: Option<f64>) -> Result {
        let (speed, mut engine) = (self.arg("speed", speed)?, self.write()?);
        Ok(match entity {
            Some(entity) => engine.set_impact_threshold_of(Entity::unpack(entity), speed),
            None => engine.set_impact_threshold(speed),
        }?)
    }

    /// Replies with rows that begin as those of `events` do, and end with the tags of the two surfaces.
    pub fn impacts(&self) -> Result<*const f64> {
        let impacts = self.read()?.impacts();
        Ok(self.reply_rows(&impacts, |reply, it| {
            write_pair(reply, it.step, [it.first, it.second]).vector(it.point).vector(it.normal);
            reply.number(it.closing_speed).number(it.impulse).numbers(&it.surface_tags.map(|tag| tag as f64))
        }))
    }

    pub fn grab(&self, entity: f64, point: &JsValue, options: &JsValue) -> Result {
        let (point, grab) = (self.arg("point", point)?, self.arg("options", options)?);
        Ok(self.write()?.grab(Entity::unpack(entity), point, grab)?)
    }

    pub fn drag(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.drag(Entity::unpack(entity), Vec3::new(x, y, z))?)
    }

    pub fn grab_point(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.grab_point(Entity::unpack(entity)).to_js())
    }

    pub fn release(&self, entity: f64) -> Result<bool> {
        Ok(self.write()?.release(Entity::unpack(entity)))
    }
}
