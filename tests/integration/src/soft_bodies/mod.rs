//! Soft bodies: bad input, and what is rapier's own.

mod input;
mod lifecycle;

use std::sync::Arc;

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{BodyEventKind, ParticleAnchor, SoftBody, SoftMesh};
use physics_lite::LitePhysics;

use crate::support::{TestResult, assert_near, rapier};

/// 2 m square, with 9 particles each way.
fn sheet() -> SoftBody {
    SoftBody::cloth_grid(Vec2::splat(2.0), 9, 9).unwrap()
}

/// Hangs 2 m down from the origin, in 10 segments.
fn rope() -> SoftBody {
    SoftBody::rope(Vec3::ZERO, Vec3::NEG_Y * 2.0, 10).unwrap()
}

fn jelly() -> SoftBody {
    SoftBody::cuboid(Vec3::ONE, 3).unwrap().with_mass(10.0)
}

fn weight(engine: &mut Engine, position: Vec3, mass: f32) -> Entity {
    let collider = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.25)).with_mass(mass);
    engine.spawn(Transform::from_position(position), collider).unwrap()
}

fn floor(engine: &mut Engine, shape: ColliderShape) -> Entity {
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(shape)).unwrap()
}

/// Returns the number of steps in which something tore.
fn run(engine: &mut Engine, steps: usize) -> usize {
    let step = |_: &usize| {
        engine.step().unwrap();
        assert!(engine.body_events().iter().all(|event| event.kind != BodyEventKind::Frozen));
        engine.body_events().iter().any(|event| matches!(event.kind, BodyEventKind::Torn { .. }))
    };
    (0..steps).filter(step).count()
}
