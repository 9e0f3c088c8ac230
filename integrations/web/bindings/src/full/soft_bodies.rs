use physics_core::glam::Vec3;
use physics_core::{Engine, Entity, ParticleAnchor, ParticleId, SoftBody, SoftBodySettings};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, Handle, Indices, Options, Points, Record, Result, ToJs, Triangles};
use crate::world::RawWorld;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    ClothGrid,
    Cloth,
    Rope,
    RopeThrough,
    Volume,
    Cuboid,
    Sphere,
}

words!(Form {
    "clothGrid" => Self::ClothGrid,
    "cloth" => Self::Cloth,
    "rope" => Self::Rope,
    "ropeThrough" => Self::RopeThrough,
    "volume" => Self::Volume,
    "cuboid" => Self::Cuboid,
    "sphere" => Self::Sphere,
});

record!(ParticleAnchor, |options| ParticleAnchor::pin(options.need::<u32>("particle")?), {
    "collider" => collider,
    "point" => point,
});

fields!(SoftBodySettings, {
    "mass" => mass,
    "particleRadius" => radius,
    "stretchFrequency" => stretch_frequency,
    "bendFrequency" => bend_frequency,
    "shapeFrequency" => shape_frequency,
    "dampingRatio" => damping_ratio,
    "inflation" => inflation,
    "tearStrain" => tear_strain,
    "friction" => friction,
    "linearDamping" => linear_damping,
    "gravityScale" => gravity_scale,
    "filter" => filter,
    "hasSelfCollision" => has_self_collision,
});

fn read(options: &mut Options<'_>) -> Result<SoftBody> {
    let mesh = |options: &mut Options<'_>| -> Result<(Points, Triangles)> {
        Ok((options.need("vertices")?, options.need("indices")?))
    };
    let mut body = match options.need("type")? {
        Form::ClothGrid => {
            SoftBody::cloth_grid(options.need("size")?, options.need("columns")?, options.need("rows")?)
        }
        Form::Cloth => mesh(options).map(|(vertices, indices)| SoftBody::cloth(vertices.0, indices.0))?,
        Form::Rope => SoftBody::rope(options.need("from")?, options.need("to")?, options.need("segments")?),
        Form::RopeThrough => SoftBody::rope_through(options.need::<Points>("points")?.0),
        Form::Volume => mesh(options).map(|(vertices, indices)| SoftBody::volume(vertices.0, indices.0))?,
        Form::Cuboid => SoftBody::cuboid(options.need("size")?, options.need("divisions")?),
        Form::Sphere => SoftBody::sphere(options.need("radius")?, options.need("divisions")?),
    }?;
    body.settings.patch(options)?;
    options.set("anchors", &mut body.anchors)?;
    if let Some(Indices(pins)) = options.get("pins")? {
        body.anchors.extend(pins.into_iter().map(ParticleAnchor::pin));
    }
    options.set("wind", &mut body.wind)?;
    options.set("airDrag", &mut body.air_drag)?;
    options.set("hasEvents", &mut body.has_events).map(|()| body)
}

/// Which vectors of the particles are asked for.
#[wasm_bindgen]
pub enum Column {
    Positions,
    InterpolatedPositions,
    Velocities,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn spawn_soft_body(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(options, read, Engine::spawn_soft_body)
    }

    pub fn add_soft_body(&self, entity: f64, options: &JsValue) -> Result {
        let body = Arg::new(self, "options", options).options(read)?;
        Ok(self.write()?.add_soft_body(Entity::unpack(entity), body)?)
    }

    pub fn remove_soft_body(&self, entity: f64) -> Result {
        Ok(self.write()?.remove_soft_body(Entity::unpack(entity)).map(drop)?)
    }

    pub fn has_soft_body(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.has_soft_body(Entity::unpack(entity)))
    }

    pub fn soft_bodies(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.soft_bodies()).to_js())
    }

    pub fn soft_body_settings(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.soft_body(Entity::unpack(entity))?.settings().to_js())
    }

    pub fn configure_soft_body(&self, entity: f64, options: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.soft_body(entity)?.settings();
        let settings = Arg::new(self, "options", options).patched(present)?;
        Ok(self.write()?.soft_body_mut(entity)?.set_settings(settings)?)
    }

    pub fn soft_body_state(&self, entity: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let it = engine.soft_body(Entity::unpack(entity))?;
        Ok(object! {
            "bounds": it.bounds(), "centerOfMass": it.center_of_mass(), "linearVelocity": it.linear_velocity(),
            "volume": it.volume(), "isSleeping": it.is_sleeping(), "isFrozen": it.is_frozen(),
        })
    }

    pub fn soft_mesh(&self, entity: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let it = engine.soft_body(Entity::unpack(entity))?;
        Ok(object! {
            "triangles": Indices(it.triangles().as_flattened().to_vec()),
            "segments": Indices(it.segments().as_flattened().to_vec()),
            "origins": Indices(it.mesh().origins.iter().map(|origin| origin.0).collect()),
        })
    }

    pub fn particle_count(&self, entity: f64) -> Result<usize> {
        Ok(self.read()?.soft_body(Entity::unpack(entity))?.positions().len())
    }

    pub fn particles(&self, entity: f64, column: Column) -> Result<*const f64> {
        let (engine, entity) = (self.read()?, Entity::unpack(entity));
        let vectors: Vec<Vec3> = match column {
            Column::Positions => engine.soft_body(entity)?.positions().to_vec(),
            Column::InterpolatedPositions => engine.interpolated_particles(entity)?.collect(),
            Column::Velocities => engine.soft_body(entity)?.velocities().to_vec(),
        };
        Ok(self.reply_rows(&vectors, |reply, &vector| reply.vector(vector)))
    }

    pub fn nearest_particle(&self, entity: f64, x: f32, y: f32, z: f32) -> Result<u32> {
        Ok(self.read()?.soft_body(Entity::unpack(entity))?.nearest_particle(Vec3::new(x, y, z)).0)
    }

    pub fn pin(&self, entity: f64, particle: u32, position: &JsValue) -> Result {
        let (position, mut engine) = (self.arg("position", position)?, self.write()?);
        let mut it = engine.soft_body_mut(Entity::unpack(entity))?;
        Ok(match position {
            Some(position) => it.pin_at(particle, position),
            None => it.pin(particle),
        }?)
    }

    pub fn attach(&self, entity: f64, particle: u32, collider: f64) -> Result {
        Ok(self.write()?.soft_body_mut(Entity::unpack(entity))?.attach(particle, Entity::unpack(collider))?)
    }

    pub fn release_particle(&self, entity: f64, particle: u32) -> Result<bool> {
        Ok(self.write()?.soft_body_mut(Entity::unpack(entity))?.release(particle)?)
    }

    pub fn set_soft_wind(&self, entity: f64, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.soft_body_mut(Entity::unpack(entity))?.set_wind(Vec3::new(x, y, z))?)
    }

    pub fn push_soft_body(&self, entity: f64, x: f32, y: f32, z: f32, particle: Option<u32>) -> Result {
        let (mut engine, impulse) = (self.write()?, Vec3::new(x, y, z));
        let mut it = engine.soft_body_mut(Entity::unpack(entity))?;
        Ok(match particle {
            Some(particle) => it.apply_particle_impulse(ParticleId(particle), impulse),
            None => it.apply_impulse(impulse),
        }?)
    }

    pub fn wake_soft_body(&self, entity: f64) -> Result {
        Ok(self.write()?.soft_body_mut(Entity::unpack(entity))?.wake()?)
    }
}
