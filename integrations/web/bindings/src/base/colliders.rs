//! Colliders: their options, and what any backend can do with a live one.

use physics_core::glam::{Quat, Vec3};
use physics_core::{
    Aabb, AxisLocks, BodySettings, Collider, ColliderKind, Engine, Entity, MassOverrides, ShapeId,
    SleepThresholds, Touch, Velocity,
};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Options, Record, Result, ToJs};
use crate::world::RawWorld;

words!(ColliderKind { "static" => Self::Static, "kinematic" => Self::Kinematic, "dynamic" => Self::Dynamic });
report!(Aabb, |it| "min": it.min, "max": it.max);
report!(Touch, |it| "own": it.own, "other": it.other);
record!(AxisLocks, |_| AxisLocks::NONE, { "linear" => linear, "angular" => angular });

record!(SleepThresholds, |_| SleepThresholds::default(), {
    "linearSpeed" => linear_speed,
    "angularSpeed" => angular_speed,
    "time" => time,
});

fields!(BodySettings, {
    "gravityScale" => gravity_scale,
    "linearDamping" => linear_damping,
    "angularDamping" => angular_damping,
    "locks" => locks,
    "maxLinearSpeed" => max_linear_speed,
    "maxAngularSpeed" => max_angular_speed,
    "sleep" => sleep,
    "extraSubsteps" => extra_substeps,
    "extraSolverIterations" => extra_solver_iterations,
});

pub(crate) fn patch_mass(overrides: &mut MassOverrides, options: &mut Options<'_>) -> Result {
    if let Some(mass) = options.get::<Option<f32>>("mass")? {
        overrides.is_mass_infinite = mass == Some(f32::INFINITY);
        overrides.mass = mass.filter(|_| !overrides.is_mass_infinite);
    }
    options.set("centerOfMass", &mut overrides.center)?;
    options.set("inertia", &mut overrides.inertia)?;
    options.set("inertiaRotation", &mut overrides.inertia_rotation)?;
    options.set("infiniteInertia", &mut overrides.is_inertia_infinite)
}

/// `collider`, with what `options` say.
pub(crate) fn patched(mut collider: Collider, options: &mut Options<'_>) -> Result<Collider> {
    options.set("kind", &mut collider.kind)?;
    options.set("shapes", &mut collider.shapes)?;
    options.set("linearVelocity", &mut collider.velocity.linear)?;
    options.set("angularVelocity", &mut collider.velocity.angular)?;
    options.set("isContinuous", &mut collider.is_continuous)?;
    options.set("hasCollisionEvents", &mut collider.has_collision_events)?;
    options.set("isSleeping", &mut collider.is_sleeping)?;
    options.set("constantForce", &mut collider.constant_force)?;
    options.set("constantTorque", &mut collider.constant_torque)?;
    patch_mass(&mut collider.mass, options)?;
    collider.settings.patch(options).map(|()| collider)
}

fn read(options: &mut Options<'_>) -> Result<Collider> {
    let collider = patched(Collider::new_static(), options)?;
    // Whoever gives it a mass or a motion has forgotten the kind.
    let is_moving = collider.velocity != Velocity::ZERO;
    if is_moving || collider.mass != MassOverrides::default() || collider.settings != BodySettings::default()
    {
        options.need::<ColliderKind>("kind")?;
    }
    Ok(collider)
}

impl FromJs for Collider {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(read)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn spawn(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(options, read, Engine::spawn)
    }

    pub fn add_collider(&self, entity: f64, options: &JsValue) -> Result {
        let collider = self.arg("options", options)?;
        Ok(self.write()?.add_collider(Entity::unpack(entity), collider)?)
    }

    pub fn remove_collider(&self, entity: f64) -> Result {
        Ok(self.write()?.remove_collider(Entity::unpack(entity)).map(drop)?)
    }

    pub fn has_collider(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.has_collider(Entity::unpack(entity)))
    }

    pub fn kind(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.kind().to_js())
    }

    pub fn set_kind(&self, entity: f64, kind: &JsValue) -> Result {
        let kind = self.arg("kind", kind)?;
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_kind(kind)?)
    }

    pub fn shapes(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.shapes().to_js())
    }

    pub fn add_shape(&self, entity: f64, shape: &JsValue) -> Result<f64> {
        let shape = self.arg("shape", shape)?;
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.add_shape(shape)?.pack())
    }

    pub fn remove_shape(&self, entity: f64, shape: f64) -> Result {
        Ok(self
            .write()?
            .collider_mut(Entity::unpack(entity))?
            .remove_shape(ShapeId::unpack(shape))
            .map(drop)?)
    }

    pub fn bounds(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.bounds().to_js())
    }

    pub fn overlaps(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.overlaps().to_js())
    }

    pub fn contacts(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.contacts().to_js())
    }

    pub fn is_continuous(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.is_continuous())
    }

    pub fn set_continuous(&self, entity: f64, is_continuous: bool) -> Result {
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_continuous(is_continuous)?)
    }

    pub fn is_sleeping(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.collider(Entity::unpack(entity))?.is_sleeping())
    }

    /// Replies with the linear velocity and the angular one.
    pub fn velocity(&self, entity: f64) -> Result<*const f64> {
        let velocity = self.read()?.collider(Entity::unpack(entity))?.velocity();
        Ok(self.reply(|reply| reply.vector(velocity.linear).vector(velocity.angular)))
    }

    pub fn velocity_at_point(&self, entity: f64, x: f32, y: f32, z: f32) -> Result<*const f64> {
        let velocity = self.read()?.collider(Entity::unpack(entity))?.velocity_at_point(Vec3::new(x, y, z));
        Ok(self.reply(|reply| reply.vector(velocity)))
    }

    pub fn set_linear_velocity(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_linear_velocity(Vec3::new(x, y, z))?)
    }

    pub fn set_angular_velocity(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.set_angular_velocity(Vec3::new(x, y, z))?)
    }

    pub fn move_to(&self, entity: f64, x: f32, y: f32, z: f32, i: f32, j: f32, k: f32, w: f32) -> Result {
        let (position, rotation) = (Vec3::new(x, y, z), Quat::from_xyzw(i, j, k, w));
        Ok(self.write()?.collider_mut(Entity::unpack(entity))?.move_to(position, rotation)?)
    }
}
