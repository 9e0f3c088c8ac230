//! How a scene looks, in a picture and in the viewer alike: where the camera stands, the colours, and shapes for
//! what has no collider.

mod framing;
mod props;

use physics_core::DebugKind;
use physics_core::prelude::*;

pub(crate) use framing::Camera;
pub(crate) use props::{Prop, props};

/// Towards the sun.
pub(crate) const SUN: Vec3 = Vec3::new(-0.4, 0.8, 0.447_213_6);

/// Bodies take turns, so that neighbours can be told apart. In sRGB.
const BODY_COLORS: [[f32; 3]; 5] =
    [[0.95, 0.55, 0.2], [0.87, 0.33, 0.25], [0.97, 0.72, 0.3], [0.8, 0.42, 0.2], [0.93, 0.45, 0.33]];

/// The colour of a shape, in sRGB.
pub(crate) fn color(engine: &Engine, entity: Entity, shape: ShapeId) -> Result<Vec3, PhysicsError> {
    let own = pick(&BODY_COLORS, entity);
    Ok(match engine.debug_kind(shape)? {
        DebugKind::Static => Vec3::new(0.74, 0.75, 0.77),
        DebugKind::Awake => own,
        DebugKind::Asleep => own.lerp(Vec3::splat(0.5), 0.3),
        kind => kind.color().into(),
    })
}

fn pick(colors: &[[f32; 3]], entity: Entity) -> Vec3 {
    colors[entity.to_bits() as u32 as usize % colors.len()].into()
}

/// The shapes that are switched on, with their entities.
pub(crate) fn shapes(engine: &Engine) -> impl Iterator<Item = (Entity, ShapeId)> {
    let active = engine.entities().filter(|&entity| engine.is_active(entity) == Ok(true));
    let colliders = active.filter_map(|entity| engine.collider(entity).ok());
    colliders.flat_map(|collider| collider.shapes().into_iter().map(move |shape| (collider.entity(), shape)))
}
