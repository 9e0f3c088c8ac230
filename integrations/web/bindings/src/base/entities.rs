//! Entities: their lives, names, hierarchy and transforms.

use physics_core::glam::{Quat, Vec3};
use physics_core::{Engine, Entity, PhysicsError, Pose, Transform};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Options, Result, ToJs};
use crate::world::RawWorld;

record!(Transform, |_| Transform::IDENTITY, { "position" => position, "rotation" => rotation, "scale" => scale });
report!(Pose, |it| "position": it.position, "rotation": it.rotation);

/// An entity's transform will do, unless it is scaled.
impl FromJs for Pose {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        let transform: Transform = arg.read()?;
        if !transform.scale.abs_diff_eq(Vec3::ONE, 1e-5) {
            return Err(arg.wrong("unscaled: give the shape its size instead"));
        }
        Ok(transform.pose())
    }
}

impl RawWorld {
    /// Reads what every entity has and, by `read`, the rest of `options`. Then `spawn` makes the entity.
    pub(crate) fn spawn_with<T>(
        &self,
        options: &JsValue,
        read: impl FnOnce(&mut Options<'_>) -> Result<T>,
        spawn: impl FnOnce(&mut Engine, Transform, T) -> std::result::Result<Entity, PhysicsError>,
    ) -> Result<f64> {
        let (start, definition) = Arg::new(self, "options", options)
            .options(|options| Ok((Start::read(options)?, read(options)?)))?;
        let mut engine = self.write()?;
        let entity = spawn(&mut engine, start.transform, definition)?;
        start.label(&mut engine, entity)
    }
}

struct Start {
    transform: Transform,
    name: Option<String>,
    user_data: Option<u64>,
}

impl Start {
    fn read(options: &mut Options<'_>) -> Result<Self> {
        let transform = options.patched(Transform::IDENTITY)?;
        Ok(Self { transform, name: options.get("name")?, user_data: options.get("userData")? })
    }

    fn label(self, engine: &mut Engine, entity: Entity) -> Result<f64> {
        self.name.map_or(Ok(()), |name| engine.set_name(entity, name))?;
        self.user_data.map_or(Ok(()), |user_data| engine.set_user_data(entity, user_data))?;
        Ok(entity.pack())
    }
}

/// Which of an entity's transforms is asked for.
#[wasm_bindgen]
pub enum Space {
    Local,
    World,
    Interpolated,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create_entity(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(options, |_| Ok(()), |engine, transform, ()| engine.create_entity(transform))
    }

    pub fn destroy(&self, entity: f64) -> Result {
        Ok(self.write()?.destroy_entity(Entity::unpack(entity))?)
    }

    pub fn is_alive(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.is_alive(Entity::unpack(entity)))
    }

    pub fn entities(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.entities()).to_js())
    }

    pub fn entity_count(&self) -> Result<usize> {
        Ok(self.read()?.entity_count())
    }

    pub fn find_entity(&self, name: &str) -> Result<JsValue> {
        Ok(self.read()?.find_entity(name).to_js())
    }

    pub fn name(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.name(Entity::unpack(entity))?.into())
    }

    pub fn set_name(&self, entity: f64, name: String) -> Result {
        Ok(self.write()?.set_name(Entity::unpack(entity), name)?)
    }

    pub fn user_data(&self, entity: f64) -> Result<f64> {
        Ok(self.read()?.user_data(Entity::unpack(entity))? as f64)
    }

    pub fn set_user_data(&self, entity: f64, user_data: f64) -> Result {
        Ok(self.write()?.set_user_data(Entity::unpack(entity), user_data as u64)?)
    }

    pub fn is_enabled(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.is_enabled(Entity::unpack(entity))?)
    }

    pub fn is_active(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.is_active(Entity::unpack(entity))?)
    }

    pub fn set_enabled(&self, entity: f64, is_enabled: bool) -> Result {
        Ok(self.write()?.set_enabled(Entity::unpack(entity), is_enabled)?)
    }

    pub fn parent(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.parent(Entity::unpack(entity))?.to_js())
    }

    pub fn children(&self, entity: f64) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.children(Entity::unpack(entity))?).to_js())
    }

    pub fn set_parent(&self, child: f64, parent: &JsValue, is_in_place: bool) -> Result {
        let (child, parent) = (Entity::unpack(child), self.arg("parent", parent)?);
        let set = if is_in_place { Engine::set_parent_in_place } else { Engine::set_parent };
        Ok(set(&mut *self.write()?, child, parent)?)
    }

    /// Replies with the position, the rotation and the scale.
    pub fn transform(&self, entity: f64, space: Space) -> Result<*const f64> {
        let (engine, entity) = (self.read()?, Entity::unpack(entity));
        let transform = match space {
            Space::Local => engine.transform(entity),
            Space::World => engine.world_transform(entity),
            Space::Interpolated => engine.interpolated_transform(entity),
        }?;
        Ok(self.reply(|reply| reply.pose(transform.pose()).vector(transform.scale)))
    }

    pub fn set_transform(&self, entity: f64, transform: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.transform(entity)?;
        let transform = Arg::new(self, "transform", transform).patched(present)?;
        Ok(self.write()?.set_transform(entity, transform)?)
    }

    pub fn set_position(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.set_position(Entity::unpack(entity), Vec3::new(x, y, z))?)
    }

    pub fn set_rotation(&self, entity: f64, x: f32, y: f32, z: f32, w: f32) -> Result {
        Ok(self.write()?.set_rotation(Entity::unpack(entity), Quat::from_xyzw(x, y, z, w))?)
    }

    pub fn set_scale(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.set_scale(Entity::unpack(entity), Vec3::new(x, y, z))?)
    }

    pub fn set_world_pose(
        &self,
        entity: f64,
        x: f32,
        y: f32,
        z: f32,
        i: f32,
        j: f32,
        k: f32,
        w: f32,
    ) -> Result {
        let pose = Pose::new(Vec3::new(x, y, z), Quat::from_xyzw(i, j, k, w));
        Ok(self.write()?.set_world_pose(Entity::unpack(entity), pose)?)
    }
}
