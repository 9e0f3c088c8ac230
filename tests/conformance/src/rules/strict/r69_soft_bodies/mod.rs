//! Rule 69: soft bodies among queries, events, explosions and characters.

mod events;
mod pushes;
mod queries;

use physics_core::SoftBody;
use physics_core::glam::Vec2;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    events::register(suite);
    pushes::register(suite);
    queries::register(suite);
}

/// Level, 2 m square and 4 cm thick.
fn sheet() -> SoftBody {
    SoftBody::cloth_grid(Vec2::splat(2.0), 5, 5).unwrap()
}

/// A metre across, and 2 cm more on each side.
fn jelly() -> SoftBody {
    SoftBody::cuboid(Vec3::ONE, 2).unwrap().with_mass(10.0)
}

fn put(engine: &mut Engine, position: Vec3, body: SoftBody) -> Result<Entity, PhysicsError> {
    engine.spawn_soft_body(Transform::from_position(position), body)
}
