//! Cloth, ropes and volumes, beyond rule 37.

mod anchors;
mod input;
mod lifecycle;
mod motion;
mod tearing;

use std::sync::Arc;

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{BodyEventKind, ParticleAnchor, Particles, SoftBody, SoftMesh};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use crate::support::{TestResult, assert_near, assert_near_vec, rapier};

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

fn area(positions: &[Vec3], triangles: &[[u32; 3]]) -> f32 {
    let corners = triangles.iter().map(|corners| corners.map(|particle| positions[particle as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// A sheet whose two pinned hems have been pulled 2 m further apart.
fn torn_sheet(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    let hand = engine.spawn(Transform::IDENTITY, Collider::new_kinematic())?;
    let cloth = sheet().with_tear_strain(0.25).with_pins_where(|at| at.z < -0.99);
    let cloth = (72..81).fold(cloth, |cloth, particle| cloth.with_attachment(particle, hand));
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, cloth)?;
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::Z * 2.0)?;
    assert!(run(engine, 60) > 0);
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::ZERO)?;
    Ok(cloth)
}
