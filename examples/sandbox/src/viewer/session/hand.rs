//! A body held by the mouse, at the distance from the eye at which it was picked.

use physics_core::Grab;
use physics_core::prelude::*;

#[derive(Debug)]
pub(super) struct Hand {
    pub(super) entity: Entity,
    pub(super) target: Vec3,
    distance: f32,
}

impl Hand {
    pub(super) fn grab(engine: &mut Engine, ray: Ray) -> Option<Self> {
        let hit = engine.physics().raycast(ray, f32::INFINITY, &QueryFilter::default()).ok()??;
        engine.grab(hit.entity, hit.point, Grab::default()).ok()?;
        Some(Self { entity: hit.entity, target: hit.point, distance: hit.distance })
    }

    /// `None` if the body has gone, as by shattering.
    pub(super) fn drag(self, engine: &mut Engine, ray: Ray) -> Option<Self> {
        let target = ray.point_at(self.distance);
        engine.drag(self.entity, target).ok()?;
        Some(Self { target, ..self })
    }
}

pub(super) fn release_all(engine: &mut Engine) {
    for entity in engine.entities().collect::<Vec<_>>() {
        engine.release(entity);
    }
}
