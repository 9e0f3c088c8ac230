//! How a scene looks, in a picture and in the viewer alike: where the camera stands, the colours, and shapes for
//! what has no collider.

mod framing;
mod props;

use physics_core::glam::Vec3Swizzles;
use physics_core::prelude::*;
use physics_core::{Aabb, DebugKind};

pub(crate) use framing::Camera;
pub(crate) use props::{Prop, props};

/// Towards the sun.
pub(crate) const SUN: Vec3 = Vec3::new(-0.4, 0.8, 0.447_213_6);

/// The least width of what counts as the ground, in metres.
const GROUND_WIDTH: f32 = 8.0;

/// Bodies take turns, so that neighbours can be told apart. In sRGB.
const BODY_COLORS: [[f32; 3]; 5] =
    [[0.95, 0.55, 0.2], [0.87, 0.33, 0.25], [0.97, 0.72, 0.3], [0.8, 0.42, 0.2], [0.93, 0.45, 0.33]];

/// Shades of slate, so that the tiles of a floor show. In sRGB.
const STATIC_COLORS: [[f32; 3]; 5] =
    [[0.56, 0.62, 0.7], [0.61, 0.67, 0.75], [0.53, 0.59, 0.67], [0.585, 0.645, 0.725], [0.5, 0.56, 0.64]];

/// The colour of a shape, in sRGB.
pub(crate) fn color(engine: &Engine, entity: Entity, shape: ShapeId) -> Result<Vec3, PhysicsError> {
    let own = pick(&BODY_COLORS, entity);
    Ok(match engine.debug_kind(shape)? {
        DebugKind::Static if is_ground(engine, shape)? => Vec3::new(0.8, 0.8, 0.79),
        DebugKind::Static => pick(&STATIC_COLORS, entity),
        DebugKind::Trigger | DebugKind::OccupiedTrigger if engine.water(entity).is_some() => {
            DebugKind::Volume.color().into()
        }
        DebugKind::Awake => own,
        DebugKind::Asleep => own.lerp(Vec3::splat(0.5), 0.3),
        kind => kind.color().into(),
    })
}

/// Whether a shape is a static floor or terrain, rather than something that stands on one.
pub(crate) fn is_ground(engine: &Engine, shape: ShapeId) -> Result<bool, PhysicsError> {
    let Some((geometry, pose)) = engine.shape(shape)?.world_geometry() else { return Ok(false) };
    let is_wide = |bounds: Aabb| 2.0 * bounds.half_extents().xz().min_element() >= GROUND_WIDTH;
    let bounds = geometry.local_bounds().map(|bounds| bounds.transformed(pose));
    Ok(engine.debug_kind(shape)? == DebugKind::Static
        && bounds.is_none_or(|bounds| is_wide(bounds) && framing::is_flat(bounds)))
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
