//! Queries by shape and by point over the whole scene.

use std::cell::Cell;

use physics_design::glam::Vec3;
use physics_design::{
    Aabb, Geometry, IShapeQueries, Pose, ShapeCast, ShapeFilter, ShapeHit, ShapeId, ShapePenetration,
};

use super::shape_pair::{cast_at_shape, closest_on_shape, holds_point, overlaps_shape, penetration_of_shape};
use super::{Convex, accepted, keep_nearest};
use crate::scene::{Classes, Scene, Shape, Sweep};

impl Scene {
    /// Calls `found` with hits. It returns how far to look from then on.
    fn sweep(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>, mut found: impl FnMut(ShapeHit) -> f32) {
        let Some(convex) = Convex::new(cast.geometry, cast.pose) else { return };
        let bounds = convex.bounds();
        let sweep = Sweep::new(bounds.center(), bounds.half_extents(), cast.direction);
        let limit = Cell::new(cast.max_distance);
        self.index().along(Classes::accepted_by(filter), &sweep, &limit, |slot| {
            let shape = accepted(self, slot, filter);
            if let Some(hit) =
                shape.and_then(|shape| cast_at_shape(&convex, cast.direction, limit.get(), shape))
            {
                limit.set(found(hit));
            }
        });
    }

    fn for_each_near(&self, bounds: Aabb, filter: &ShapeFilter<'_>, mut visit: impl FnMut(&Shape)) {
        self.index().overlapping(Classes::accepted_by(filter), Some(bounds), |slot| {
            if let Some(shape) = accepted(self, slot, filter) {
                visit(shape);
            }
        });
    }
}

impl IShapeQueries for Scene {
    fn cast_shape(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best = None;
        self.sweep(cast, filter, |hit| keep_nearest(&mut best, hit));
        best
    }

    fn cast_shape_any(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> bool {
        let mut is_hit = false;
        self.sweep(cast, filter, |_| {
            is_hit = true;
            -1.0
        });
        is_hit
    }

    fn cast_shape_all(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.sweep(cast, filter, |hit| {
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
        let Some(convex) = Convex::new(geometry, pose) else { return };
        self.for_each_near(convex.bounds(), filter, |shape| {
            if overlaps_shape(&convex, shape) {
                found(shape.id);
            }
        });
    }

    fn overlap_point(&self, point: Vec3, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(ShapeId)) {
        self.for_each_near(Aabb::around(point, Vec3::ZERO), filter, |shape| {
            if holds_point(point, shape) {
                found(shape.id);
            }
        });
    }

    fn closest_point(&self, point: Vec3, max_distance: f32, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best = None;
        let limit = Cell::new(max_distance);
        self.index().nearest(
            Classes::accepted_by(filter),
            |node| point.distance(point.clamp(node.mins(), node.maxs())) * 0.9999,
            &limit,
            |slot| {
                let shape = accepted(self, slot, filter);
                if let Some(hit) = shape.and_then(|shape| closest_on_shape(point, limit.get(), shape)) {
                    limit.set(keep_nearest(&mut best, hit));
                }
            },
        );
        best
    }

    fn penetrations(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapePenetration),
    ) {
        let Some(convex) = Convex::new(geometry, pose) else { return };
        self.for_each_near(convex.bounds(), filter, |shape| {
            if let Some(penetration) = penetration_of_shape(&convex, shape) {
                found(penetration);
            }
        });
    }
}
