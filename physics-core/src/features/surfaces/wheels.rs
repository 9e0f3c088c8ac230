//! Wheels on one-way shapes and on moving surfaces.

use physics_design::glam::Vec3;
use physics_design::{ShapeId, SurfaceDesc};
use smallvec::SmallVec;

use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, QueryScope, support};
use crate::world::shape::ShapeInfo;

/// A chassis that rose more than this in the last step, in metres, is on its way up.
const RISING: f32 = 1e-3;

/// What the motion of the surface adds to that of the ground at a wheel's `hit`, in m/s.
#[inline]
pub(in crate::features) fn belt_velocity(physics: &PhysicsManager, hit: &Hit) -> Vec3 {
    physics.world().surface_velocity(hit.shape, hit.point).linear.reject_from_normalized(hit.normal)
}

/// The ground that `search` finds for a wheel of `chassis`, without the one-way shapes that the wheel is passing through.
/// A search starts at the hub, so it would find their tops from half way, and the spring would throw the vehicle onto them.
///
/// `before` is where the wheel stood until now. A hit's distance is that to the bottom of the wheel.
#[inline]
pub(in crate::features) fn ground_of_wheel(
    physics: &PhysicsManager,
    scope: QueryScope<'_>,
    (chassis, radius, before): (Entity, f32, Option<Hit>),
    search: impl Fn(QueryScope<'_>) -> Result<Option<Hit>>,
) -> Result<Option<Hit>> {
    let is_passed = |hit: &Hit| {
        if physics.world().one_way(hit.shape).is_none() || before.is_some_and(|it| it.shape == hit.shape) {
            return false;
        }
        let closing = (last_move(physics, hit.entity, hit.point) - last_move(physics, chassis, hit.point))
            .dot(hit.normal);
        radius - hit.distance > SurfaceDesc::one_way_depth(radius) + closing.max(0.0)
            || (before.is_none() && closing < -RISING)
    };
    let (mut found, mut passed) = (search(scope)?, SmallVec::<[ShapeId; 4]>::new());
    while let Some(hit) = found.filter(|hit| is_passed(hit) && !passed.contains(&hit.shape)) {
        passed.push(hit.shape);
        found = search(
            scope.filter().and(&|it: ShapeInfo| !passed.contains(&it.shape) && scope.passes_predicate(it)),
        )?;
    }
    Ok(found)
}

/// How far the last step moved the point of `entity` that is now at `point`.
fn last_move(physics: &PhysicsManager, entity: Entity, point: Vec3) -> Vec3 {
    let (scene, Some(previous)) = (physics.scene(), physics.scene().previous_pose(entity)) else {
        return Vec3::ZERO;
    };
    point - previous.from.transform_point(scene.world(entity).pose().inverse_transform_point(point))
}

/// How far a chassis sinks, in metres, until both it and the hub of the wheel that has this `hit` are at the ground.
pub(super) fn clearance(physics: &PhysicsManager, chassis: Entity, hit: &Hit) -> f32 {
    let height = |&id: &ShapeId| {
        let (geometry, pose) = physics.shape(id).ok().filter(|shape| !shape.is_trigger)?.world_geometry()?;
        Some((support(&geometry, pose, -hit.normal)? - hit.point).dot(hit.normal))
    };
    let lowest = physics.colliders().record(chassis).shapes.iter().filter_map(height).reduce(f32::min);
    hit.distance.max(lowest.unwrap_or(0.0))
}
