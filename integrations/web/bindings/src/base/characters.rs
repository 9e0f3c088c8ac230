use physics_core::glam::Vec3;
use physics_core::{Character, CharacterHit, CharacterMove, CharacterShape, Engine, Entity, Surface};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, Handle, Options, Reply, Result, ToJs};
use crate::world::RawWorld;

words!(CharacterShape { "capsule" => Self::Capsule, "cylinder" => Self::Cylinder, "cuboid" => Self::Cuboid });

/// The defaults, some of which follow from the size.
fn of_size(options: &mut Options<'_>) -> Result<Character> {
    let usual = Character::default();
    Ok(Character::new(
        options.get("radius")?.unwrap_or(usual.radius),
        options.get("height")?.unwrap_or(usual.height),
    ))
}

record!(Character, |options| of_size(options)?, {
    "shape" => shape,
    "radius" => radius,
    "height" => height,
    "skin" => skin,
    "slopeLimit" => slope_limit,
    "stepHeight" => step_height,
    "snapDistance" => snap_distance,
    "maxPushForce" => max_push_force,
    "mass" => mass,
    "yields" => yields,
    "grip" => grip,
    "density" => density,
    "rightingSpeed" => righting_speed,
    "raisesEvents" => raises_events,
    "gravityScale" => gravity_scale,
    "maxFallSpeed" => max_fall_speed,
    "filter" => filter,
});

/// Ten numbers, as for the hit of a ray, of which the last is the surface.
fn write_hit<'a>(reply: &'a mut Reply, hit: Option<&CharacterHit>) -> &'a mut Reply {
    let Some(hit) = hit else { return reply.hit(None) };
    let surface = match hit.surface {
        Surface::Ground => 0,
        Surface::Wall => 1,
        Surface::Ceiling => 2,
    };
    reply.spot(hit.entity, hit.shape, hit.triangle, hit.point, hit.normal).count(surface)
}

impl RawWorld {
    fn reply_move(&self, made: &CharacterMove) -> *const f64 {
        self.reply(|reply| {
            write_hit(reply.vector(made.motion).number(made.is_stuck), made.ground.as_ref());
            made.hits().iter().fold(reply.count(made.hits().len()), |reply, hit| write_hit(reply, Some(hit)))
        })
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn spawn_character(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(
            options,
            |options| of_size(options).and_then(|start| options.patched(start)),
            Engine::spawn_character,
        )
    }

    pub fn add_character(&self, entity: f64, options: &JsValue) -> Result {
        let character = self.arg("options", options)?;
        Ok(self.write()?.add_character(Entity::unpack(entity), character)?)
    }

    pub fn remove_character(&self, entity: f64) -> Result {
        Ok(self.write()?.remove_character(Entity::unpack(entity)).map(drop)?)
    }

    pub fn has_character(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.has_character(Entity::unpack(entity)))
    }

    pub fn characters(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.characters()).to_js())
    }

    pub fn character_settings(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.character(Entity::unpack(entity))?.definition().to_js())
    }

    pub fn configure_character(&self, entity: f64, options: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.character(entity)?.definition();
        let character = Arg::new(self, "options", options).patched(present)?;
        Ok(self.write()?.character_mut(entity)?.set_definition(character)?)
    }

    /// Replies with its four velocities, how deep it is in water, whether it swims, and its ground.
    pub fn character_state(&self, entity: f64) -> Result<*const f64> {
        let engine = self.read()?;
        let it = engine.character(Entity::unpack(entity))?;
        Ok(self.reply(|reply| {
            reply.vector(it.velocity()).vector(it.ground_velocity());
            reply.vector(it.air_velocity()).vector(it.shove_velocity());
            write_hit(reply.number(it.submerged()).number(it.is_swimming()), it.ground().as_ref())
        }))
    }

    pub fn walk(&self, entity: f64, x: f32, y: f32, z: f32, dt: f32) -> Result<*const f64> {
        Ok(self
            .reply_move(&self.write()?.character_mut(Entity::unpack(entity))?.walk(Vec3::new(x, y, z), dt)?))
    }

    pub fn move_by(&self, entity: f64, x: f32, y: f32, z: f32) -> Result<*const f64> {
        Ok(self
            .reply_move(&self.write()?.character_mut(Entity::unpack(entity))?.move_by(Vec3::new(x, y, z))?))
    }

    pub fn jump(&self, entity: f64, speed: f32) -> Result<bool> {
        Ok(self.write()?.character_mut(Entity::unpack(entity))?.jump(speed)?)
    }

    pub fn set_height(&self, entity: f64, height: f32) -> Result<bool> {
        Ok(self.write()?.character_mut(Entity::unpack(entity))?.set_height(height)?)
    }

    pub fn set_air_velocity(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.character_mut(Entity::unpack(entity))?.set_air_velocity(Vec3::new(x, y, z))?)
    }

    pub fn set_shove_velocity(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.character_mut(Entity::unpack(entity))?.set_shove_velocity(Vec3::new(x, y, z))?)
    }
}
