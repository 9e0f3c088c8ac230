//! A scene on the rapier backend.

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

use super::scenes::{Form, Scene};
use crate::Result;

pub(super) struct Ours {
    pub(super) engine: Engine,
    entities: Vec<Entity>,
}

fn shape(form: &Form) -> Result<ColliderShape> {
    Ok(match form {
        &Form::Ball(radius) => ColliderShape::sphere(radius),
        &Form::Cuboid(size) => ColliderShape::cuboid(size),
        &Form::Capsule(radius, segment) => ColliderShape::capsule(radius, segment),
        Form::Hull(points) => ColliderShape::convex_hull(points)?,
        Form::Mesh(points, triangles) => ColliderShape::triangle_mesh(points.clone(), triangles.clone())?,
    })
}

impl Ours {
    pub(super) fn new(scene: &Scene) -> Result<Self> {
        let (mut engine, mut entities) = (Engine::new(RapierPhysics::new())?, Vec::new());
        for body in &scene.bodies {
            let awake = Collider::new_dynamic().with_sleep_thresholds(None);
            let collider = if body.is_dynamic { awake } else { Collider::new_static() };
            let shapes = body.forms.iter().map(shape).collect::<Result<Vec<_>>>()?;
            let at = Transform::from_position(body.position).with_rotation(body.rotation);
            entities.push(engine.spawn(at, collider.with_shapes(shapes))?);
        }
        for link in &scene.links {
            let [parent, child] = link.bodies;
            let mut joint =
                Joint::ball().with_anchor(link.at - scene.bodies[child].position).with_axis(Vec3::Y);
            if let Some(angle) = link.cone {
                joint = joint.with_cone(angle).with_range(-angle, angle);
            }
            engine.add_joint(entities[child], Some(entities[parent]), joint)?;
        }
        Ok(Self { engine, entities })
    }

    pub(super) fn heights(&self) -> Result<Vec<f32>> {
        self.entities.iter().map(|&it| Ok(self.engine.world_transform(it)?.position.y)).collect()
    }
}
