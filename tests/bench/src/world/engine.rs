//! Ours, through the public API alone, with default filters and settings.

use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use super::{Rays, World};
use crate::Result;
use crate::scene::{Body, Form, Line, REACH};

pub(crate) struct OnEngine(pub(crate) Engine);

impl OnEngine {
    pub(crate) fn lite() -> Result<Self> {
        Ok(Self(Engine::new(LitePhysics::new())?))
    }

    pub(crate) fn rapier() -> Result<Self> {
        Ok(Self(Engine::new(RapierPhysics::new())?))
    }
}

pub(crate) fn our_shape(form: &Form) -> Result<ColliderShape> {
    Ok(match *form {
        Form::Sphere { radius } => ColliderShape::sphere(radius),
        Form::Cuboid { half } => ColliderShape::cuboid(half * 2.0),
        Form::Capsule { radius, half_segment } => ColliderShape::capsule(radius, half_segment * 2.0),
        Form::Cylinder { radius, half_height } => ColliderShape::cylinder(radius, half_height * 2.0),
        Form::Cone { radius, half_height } => ColliderShape::cone(radius, half_height * 2.0),
        Form::Hull(ref hull) => hull.ours.clone(),
        Form::Mesh(ref mesh) => ColliderShape::triangle_mesh(mesh.0.clone(), mesh.1.clone())?,
    })
}

impl Rays for OnEngine {
    #[inline]
    fn ray(&self, (origin, direction): Line) -> Result<Option<(f32, Vec3)>> {
        let hit = self.0.physics().raycast(Ray::new(origin, direction), REACH, &QueryFilter::default())?;
        Ok(hit.map(|hit| (hit.distance, hit.normal)))
    }
}

impl World for OnEngine {
    type Handle = Entity;

    fn add(&mut self, body: &Body) -> Result<Entity> {
        let Pose { position: at, rotation } = body.pose;
        let entity = self.0.create_entity(Transform::from_xyz(at.x, at.y, at.z).with_rotation(rotation))?;
        let collider = if body.stride.is_some() { Collider::new_kinematic() } else { Collider::new_static() };
        self.0.add_collider(
            entity,
            collider.with_shape(our_shape(&body.form)?.with_trigger(body.is_trigger)),
        )?;
        Ok(entity)
    }

    fn remove(&mut self, entity: Entity) -> Result {
        Ok(self.0.destroy_entity(entity)?)
    }

    #[inline]
    fn place(&mut self, entity: Entity, position: Vec3) -> Result {
        Ok(self.0.set_position(entity, position)?)
    }

    fn step(&mut self) -> Result<usize> {
        self.0.step()?;
        Ok(self.0.events().len())
    }
}
