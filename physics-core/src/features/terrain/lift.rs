//! Lifts what a patch would bury.
//!
//! A height field has nothing below it, so a body that the ground has jumped over would fall for ever. What was on top
//! before the patch is therefore put on top again. What was underneath, as in a cave, stays where it is.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, Pose, ShapeId};

use super::ground::Ground;
use crate::base::entity::Entity;
use crate::features::obstacles::Obstacles;
use crate::features::{character, soft, vehicle};
use crate::world::PhysicsManager;
use crate::world::query::QueryFilter;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// The room around a patch in which things are looked for, and the depth to which even a flat one may have sunk, in
/// metres.
const MARGIN: f32 = 0.02;
/// A lift of less than this is left to the solver, in metres.
const LEAST_LIFT: f32 = 1e-3;
/// A body carries another if the normal between them has at least this cosine with up.
const CARRYING: f32 = 0.5;

/// What was on a field just before a patch.
pub(super) struct Lift {
    before: Ground,
    /// Around the patch, in the world.
    bounds: Aabb,
    riders: Vec<Rider>,
}

/// A solid shape that was on top of the field.
struct Rider {
    entity: Entity,
    /// The shape, or the box around one that is not convex.
    outline: ColliderShape,
    pose: Pose,
    /// From this many metres higher up, it is above all of the patch.
    reach: f32,
    depth: f32,
}

impl Lift {
    /// `changed` is the unscaled box around what the patch is about to change.
    pub(super) fn prepare(physics: &PhysicsManager, field: ShapeId, changed: Aabb) -> Option<Self> {
        let (before, changed_at) = (Ground::of(physics, field)?, changed.center());
        let size = 2.0 * (changed.scaled(before.scale).half_extents() + MARGIN);
        let pose = before.pose * Pose::from(changed_at * before.scale);
        let solids = QueryFilter::default();
        // A backend without shape queries has no characters, and must free its bodies itself.
        let near = physics.overlap_shape(&ColliderShape::cuboid(size), pose, &solids).unwrap_or_default();
        let riders =
            near.into_iter().filter_map(|shape| Rider::new(physics, &before, shape, size.y)).collect();
        Some(Self { before, bounds: Aabb::around(Vec3::ZERO, 0.5 * size).transformed(pose), riders })
    }

    /// Call it once the backend has the patch.
    pub(super) fn apply(self, physics: &mut PhysicsManager) {
        let Some(after) = Ground::of(physics, self.before.shape) else { return };
        let rise_at = |point| Some(self.before.clearance(point)? - after.clearance(point)?);
        let mut lifts: Vec<(Entity, f32)> = Vec::new();
        for Rider { entity, outline, pose, reach, depth } in &self.riders {
            lifts.push((*entity, after.depth_of(physics, outline, *pose, *reach) - depth));
        }
        // The suspension takes a small rise.
        vehicle::for_each_wheel_on(physics, after.shape, &mut |entity, point, radius| {
            lifts.extend(rise_at(point).map(|rise| (entity, rise - 0.5 * radius)));
        });
        raise(physics, with_loads(physics, lifts, after.up), after.up);

        let field = &physics.colliders().shape(after.shape).definition;
        let is_buried = |point| {
            after.clearance(point).is_some_and(|it| it < 0.0)
                && self.before.clearance(point).is_some_and(|it| it >= 0.0)
        };
        let shift = |point| after.up * rise_at(point).unwrap_or(0.0).max(0.0);
        soft::shift_particles(
            physics,
            self.bounds,
            physics.colliders().effective_filter(field),
            &is_buried,
            &shift,
        );
    }
}

impl Rider {
    /// `None` if the shape cannot be moved, does not meet the field, or is underneath. `height` is that of the patch.
    fn new(physics: &PhysicsManager, ground: &Ground, info: ShapeInfo, height: f32) -> Option<Self> {
        let (entity, world) = (info.entity, physics.world());
        if !world.colliders().is_dynamic(entity) && !character::is_character(physics, entity) {
            return None;
        }
        let shape = physics.shape(info.shape).ok()?;
        if !Obstacles::new(world, entity, &shape)
            .includes(world.colliders().info(world.scene(), ground.shape)?)
        {
            return None;
        }
        let (geometry, pose) = shape.world_geometry()?;
        let bounds = geometry.local_bounds()?;
        let half = bounds.half_extents();
        let outline = match geometry.kind().is_convex() {
            true => ColliderShape::new(geometry),
            false => {
                ColliderShape::cuboid(2.0 * half.max(Vec3::splat(LEAST_LIFT))).with_position(bounds.center())
            }
        };
        let reach = height + 2.0 * half.length();
        let depth = ground.depth_of(physics, &outline, pose, reach);
        (depth < half.min_element().max(MARGIN)).then_some(Self { entity, outline, pose, reach, depth })
    }
}

/// The largest of `lifts` for each entity, and as much for the bodies that rest on it.
fn with_loads(physics: &PhysicsManager, mut lifts: Vec<(Entity, f32)>, up: Vec3) -> BTreeMap<Entity, f32> {
    // The largest comes first and takes its loads along, so no entity is met again with a larger one.
    lifts.stable_sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut all = BTreeMap::new();
    while let Some((entity, lift)) = lifts.pop().filter(|it| it.1 >= LEAST_LIFT) {
        if all.contains_key(&entity) {
            continue;
        }
        all.insert(entity, lift);
        for touch in physics.collider(entity).map(|it| it.contacts()).unwrap_or_default() {
            let points = physics.contact_points(touch.own.shape, touch.other.shape).unwrap_or_default();
            if points.iter().any(|it| it.normal.dot(up) >= CARRYING)
                && physics.has_collider(touch.other.entity)
                && physics.colliders().is_dynamic(touch.other.entity)
            {
                lifts.push((touch.other.entity, lift));
            }
        }
    }
    all
}

/// Parents go first, since they take their children along.
fn raise(physics: &mut PhysicsManager, lifts: BTreeMap<Entity, f32>, up: Vec3) {
    let target = |(entity, lift): (Entity, f32)| {
        let pose = physics.scene().world(entity).pose();
        (physics.scene().lineage(entity).count(), entity, Pose::new(pose.position + up * lift, pose.rotation))
    };
    let mut targets: Vec<_> = lifts.into_iter().map(target).collect();
    targets.total_sort_by_key(|&(depth, entity, _)| (depth, entity));
    for (_, entity, pose) in targets {
        // One that would leave the limits of the world stays where it is.
        _ = physics.teleport(entity, pose);
    }
}
