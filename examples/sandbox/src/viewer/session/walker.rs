//! Puts a character into a scene, to walk through it.

use physics_core::prelude::*;
use physics_core::{Aabb, Character};

use crate::look::shapes;

/// In metres.
const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
/// How far above the ground it is let go.
const DROP: f32 = 0.15;
/// How far below the level it falls before it is brought back.
const ABYSS: f32 = 20.0;
/// The least upward part of the normal of ground that it is put on: a slope of 30 degrees.
const LEVEL_ENOUGH: f32 = 0.86;
/// The spots that are tried, from the middle of the level to each of its sides.
const SPOTS: i32 = 12;

/// Where the character starts, and starts again after a fall. The character itself is the engine's first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    home: Vec3,
    lowest: f32,
}

impl Walker {
    /// At the scene's own character, at an entity whose name starts with `spawn`, or else on level ground near
    /// the middle.
    pub(super) fn anywhere(engine: &Engine) -> Option<Self> {
        let is_spawn =
            |&entity: &Entity| engine.name(entity).is_ok_and(|it| it.to_lowercase().starts_with("spawn"));
        if let Some(marker) = engine.characters().chain(engine.entities().filter(is_spawn)).next() {
            return Some(Self::at(engine, engine.world_transform(marker).ok()?.position));
        }
        let level = bounds(engine);
        let mut spots: Vec<_> =
            (-SPOTS..=SPOTS).flat_map(|x| (-SPOTS..=SPOTS).map(move |z| (x, z))).collect();
        spots.sort_by_key(|&(x, z)| x * x + z * z);
        let over = |point: Vec3| point.with_y(level.max.y + 1.0);
        let grid = spots.into_iter().map(|(x, z)| {
            level.center() + level.half_extents() * Vec3::new(x as f32, 0.0, z as f32) / (SPOTS + 1) as f32
        });
        // Islands may all lie between the grid's spots.
        let islands = shape_bounds(engine).map(|bounds| bounds.center());
        grid.chain(islands).find_map(|spot| {
            let hit = cast(engine, Ray::new(over(spot), Vec3::NEG_Y))?;
            let is_still = engine.collider(hit.entity).ok()?.kind() != ColliderKind::Dynamic;
            (is_still && hit.normal.y >= LEVEL_ENOUGH).then(|| Self::at(engine, hit.point))
        })
    }

    /// Where the ray meets the scene, and clear of a wall that it meets.
    pub(super) fn along(engine: &Engine, ray: Ray) -> Option<Self> {
        cast(engine, ray).map(|hit| Self::at(engine, hit.point + hit.normal.with_y(0.0) * 1.5 * RADIUS))
    }

    fn at(engine: &Engine, ground: Vec3) -> Self {
        Self { home: ground + Vec3::Y * DROP, lowest: bounds(engine).min.y.min(ground.y) - ABYSS }
    }

    pub(super) fn go_home(&self, engine: &mut Engine) -> Result<(), PhysicsError> {
        let first = engine.characters().next();
        let Some(entity) = first else {
            let entity = engine
                .spawn_character(Transform::from_position(self.home), Character::new(RADIUS, HEIGHT))?;
            return engine.set_name(entity, "walker");
        };
        engine
            .set_world_pose(entity, Pose { position: self.home, ..engine.world_transform(entity)?.pose() })?;
        engine.character_mut(entity)?.set_air_velocity(Vec3::ZERO)
    }

    /// Brings back a character that fell off, or that a rewind took away.
    pub(super) fn rescue(&self, engine: &mut Engine) -> Result<(), PhysicsError> {
        let place = engine.characters().next().map(|entity| engine.world_transform(entity)).transpose()?;
        if place.is_none_or(|place| place.position.y < self.lowest) { self.go_home(engine) } else { Ok(()) }
    }
}

/// The first solid that is not a character.
fn cast(engine: &Engine, ray: Ray) -> Option<Hit> {
    let hits = engine.physics().raycast_all(ray, f32::INFINITY, &QueryFilter::default()).ok()?;
    hits.into_iter().find(|hit| engine.character(hit.entity).is_err())
}

fn shape_bounds(engine: &Engine) -> impl Iterator<Item = Aabb> {
    shapes(engine).filter_map(|(_, shape)| {
        let (geometry, pose) = engine.shape(shape).ok()?.world_geometry()?;
        // An endless plane counts as a point.
        Some(geometry.local_bounds().unwrap_or(Aabb::around(Vec3::ZERO, Vec3::ZERO)).transformed(pose))
    })
}

fn bounds(engine: &Engine) -> Aabb {
    shape_bounds(engine).reduce(Aabb::union).unwrap_or(Aabb::around(Vec3::ZERO, Vec3::ZERO))
}
