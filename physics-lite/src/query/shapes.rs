//! Queries by shape and by point.
//!
//! Their narrow tests iterate to a tolerance. So each shape's own box is measured first, and no hit is nearer
//! than that box: otherwise a result could depend on how roomy a leaf is, or on the order of the walk.

use physics_design::glam::{Vec3, Vec3A};
use physics_design::{
    Geometry, IShapeQueries, Pose, ShapeCast, ShapeFilter, ShapeHit, ShapeId, ShapePenetration,
};

use super::{Scene, keep_nearest};
use crate::broad_phase::Shape;
use crate::bvh::{Bounds, Nearby, Probe, STOP, Sweep};
use crate::geometry::{Found, Placed, Wanted, world_bounds};
use crate::narrow_phase::{self, Convex};

impl IShapeQueries for Scene<'_> {
    fn cast_shape(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best = None;
        self.cast(cast, filter, &mut |hit| keep_nearest(&mut best, hit));
        best
    }

    fn cast_shape_any(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> bool {
        self.cast(cast, filter, &mut |_| STOP)
    }

    fn cast_shape_all(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.cast(cast, filter, &mut |hit| {
            hits.push(hit);
            cast.max_distance
        });
    }

    fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeId),
    ) {
        let (query, bounds) = (Placed { geometry, pose }, world_bounds(geometry, pose));
        self.overlapping(bounds, filter, &mut |id, shape| {
            if overlaps(query, bounds, shape) {
                found(id);
            }
        });
    }

    fn overlap_point(&self, point: Vec3, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(ShapeId)) {
        self.overlapping(around(point), filter, &mut |id, shape| {
            if shape.bounds().intersects(around(point)) && shape.contains(point) {
                found(id);
            }
        });
    }

    fn closest_point(&self, point: Vec3, max_distance: f32, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best = None;
        self.closest_points(point, max_distance, filter, &mut |hit| keep_nearest(&mut best, hit));
        best
    }

    fn closest_point_all(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &ShapeFilter<'_>,
        hits: &mut Vec<ShapeHit>,
    ) {
        self.closest_points(point, max_distance, filter, &mut |hit| {
            hits.push(hit);
            max_distance
        });
    }

    fn penetrations(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapePenetration),
    ) {
        let Some(convex) = Convex::new(geometry, pose) else { return };
        let bounds = world_bounds(geometry, pose);
        self.overlapping(bounds, filter, &mut |id, shape| {
            if shape.bounds().intersects(bounds)
                && let Some(Found { contact, triangle }) = shape.penetration(&convex, Wanted::by(filter, id))
            {
                let narrow_phase::Contact { distance, point, normal } = contact;
                found(ShapePenetration::new(id, distance as f32, normal, point).with_triangle(triangle));
            }
        });
    }
}

impl Scene<'_> {
    /// Calls `found` with each hit within the limit, which it returns anew. Returns whether it stopped.
    fn cast(
        self,
        cast: &ShapeCast<'_>,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeHit) -> f32,
    ) -> bool {
        let Some(convex) = Convex::new(cast.geometry, cast.pose) else { return false };
        let sweep = sweep_of(cast);
        let test =
            |id, shape: Placed<'_>, limit| shape.cast(&convex, cast.direction, limit, Wanted::by(filter, id));
        self.hits(&sweep, cast.max_distance, filter, &test, found)
    }

    /// The same for the closest point of each shape.
    fn closest_points(
        self,
        point: Vec3,
        limit: f32,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeHit) -> f32,
    ) {
        let test = |_, shape: Placed<'_>, limit| shape.closest_point(point, limit);
        self.hits(&Nearby::new(around(point), Vec3A::ONE), limit, filter, &test, found);
    }

    fn hits(
        self,
        probe: &impl Probe,
        limit: f32,
        filter: &ShapeFilter<'_>,
        test: &dyn Fn(ShapeId, Placed<'_>, f32) -> Option<Found>,
        found: &mut dyn FnMut(ShapeHit) -> f32,
    ) -> bool {
        self.nearest_first(probe, limit, filter, |id, shape, limit| {
            hit_on(id, shape, probe, limit, test).map_or(limit, &mut *found)
        })
    }
}

/// Whether `query`, whose box is `bounds`, shares a point with `shape`.
#[inline]
pub(super) fn overlaps(query: Placed<'_>, bounds: Bounds, shape: Placed<'_>) -> bool {
    query.clearly_touches(shape).unwrap_or_else(|| shape.bounds().intersects(bounds) && shape.touches(query))
}

/// The hit on one shape that `test` finds within `limit`.
#[inline]
fn hit_on(
    id: ShapeId,
    shape: &Shape,
    probe: &impl Probe,
    limit: f32,
    test: &dyn Fn(ShapeId, Placed<'_>, f32) -> Option<Found>,
) -> Option<ShapeHit> {
    let box_distance = probe.distance_to(shape.bounds(), limit)?;
    let Found { contact, triangle } = test(id, shape.placed(), limit)?;
    let distance = (contact.distance as f32).max(box_distance) + 0.0;
    Some(ShapeHit::new(id, distance, contact.point, contact.normal).with_triangle(triangle))
}

/// The hit of a cast on one shape, within `limit`.
#[cfg(not(target_family = "wasm"))]
pub(super) fn cast_hit(
    cast: &ShapeCast<'_>,
    id: ShapeId,
    shape: &Shape,
    limit: f32,
    filter: &ShapeFilter<'_>,
) -> Option<ShapeHit> {
    let convex = Convex::new(cast.geometry, cast.pose)?;
    hit_on(id, shape, &sweep_of(cast), limit, &|id, shape, limit| {
        shape.cast(&convex, cast.direction, limit, Wanted::by(filter, id))
    })
}

#[inline]
fn sweep_of(cast: &ShapeCast<'_>) -> Sweep {
    Sweep::new(world_bounds(cast.geometry, cast.pose), cast.direction.into())
}

#[inline]
pub(super) fn around(point: Vec3) -> Bounds {
    Bounds::around(Vec3A::from_vec4(point.extend(0.0)), Vec3A::ZERO).padded()
}
