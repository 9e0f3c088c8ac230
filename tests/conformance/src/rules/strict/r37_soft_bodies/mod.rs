//! Rule 37: cloth, ropes and volumes, against mechanics.

mod anchors;
mod lifecycle;
mod motion;
mod tearing;

use physics_core::glam::Vec2;
use physics_core::{BodyEventKind, SoftBody};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    anchors::register(suite);
    lifecycle::register(suite);
    motion::register(suite);
    tearing::register(suite);
}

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

fn weight(engine: &mut Engine, position: Vec3, mass: f32) -> Result<Entity, PhysicsError> {
    engine.put(position, dynamic(ColliderShape::sphere(0.25)).with_mass(mass))
}

/// Checks that nothing freezes, and returns the number of steps in which something tore.
fn run(engine: &mut Engine, steps: usize) -> Check<usize> {
    let mut tears = 0;
    for _ in 0..steps {
        let events = engine.body_events_in(DT)?;
        ensure!(!events.contains(&BodyEventKind::Frozen));
        tears += usize::from(events.iter().any(|kind| matches!(kind, BodyEventKind::Torn { .. })));
    }
    Ok(tears)
}
