//! `--freeze`: takes out of a scene whatever needs dynamics.

use std::collections::HashMap;

use physics_core::Velocity;
use physics_core::prelude::*;

use crate::Backend;

/// The scene of `source` on `backend`, with dynamic bodies as kinematic ones at rest.
pub(crate) fn frozen(source: Engine, backend: Backend) -> Result<Engine, PhysicsError> {
    let mut engine = Engine::new(backend.physics())?;
    let mut copies = HashMap::new();
    for entity in source.entities() {
        copies.insert(entity, engine.create_entity(source.transform(entity)?)?);
    }
    for entity in source.entities() {
        let copy = copies[&entity];
        engine.set_name(copy, source.name(entity)?)?;
        engine.set_user_data(copy, source.user_data(entity)?)?;
        engine.set_enabled(copy, source.is_enabled(entity)?)?;
        engine.set_parent(copy, source.parent(entity)?.map(|parent| copies[&parent]))?;
        if let Ok(mut collider) = source.collider(entity).map(|view| view.definition()) {
            if collider.kind == ColliderKind::Dynamic {
                (collider.kind, collider.velocity) = (ColliderKind::Kinematic, Velocity::ZERO);
            }
            engine.add_collider(copy, collider)?;
        }
    }
    Ok(engine)
}
