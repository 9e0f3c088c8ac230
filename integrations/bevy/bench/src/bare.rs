//! The engine without Bevy: a step, and nothing else.

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

use crate::harness::{Contender, DT};
use crate::scenes::{Role, Scene};

pub struct Bare {
    engine: Engine,
    bodies: Vec<Entity>,
    enters: usize,
}

impl Bare {
    /// For a scene of solids and bodies.
    pub fn new(scene: &Scene) -> Self {
        let (mut engine, mut bodies) = (Engine::new(RapierPhysics::new()).unwrap(), Vec::new());
        engine.set_step_length(DT).unwrap();
        for thing in &scene.things {
            let ((layers, mask), is_body) = (thing.role.layers(), thing.role == Role::Body);
            let shape = ColliderShape::cuboid(thing.size).with_filter(CollisionFilter::new(layers, mask));
            let collider = if is_body {
                Collider::new_dynamic().with_sleep_thresholds(None)
            } else {
                Collider::new_static()
            };
            let entity =
                engine.spawn(Transform::from_position(thing.position), collider.with_shape(shape)).unwrap();
            bodies.extend(is_body.then_some(entity));
        }
        Self { engine, bodies, enters: 0 }
    }
}

impl Contender for Bare {
    fn frame(&mut self) {
        self.engine.step().unwrap();
        self.enters += self.engine.events().iter().filter(|event| event.kind.is_enter()).count();
    }

    fn enters(&self) -> usize {
        self.enters
    }

    fn mean_height(&mut self) -> f32 {
        self.bodies.iter().map(|&body| self.engine.transform(body).unwrap().position.y).sum::<f32>()
            / self.bodies.len() as f32
    }
}
