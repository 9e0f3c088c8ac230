//! Rays. The walk finds distances only; a solid's normal is computed once its hit is reported.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{RayCast, ShapeFilter, ShapeHit, ShapeId, TriangleId};

use super::Scene;
use crate::broad_phase::Shape;
use crate::bvh::{STOP, Sweep};
use crate::geometry::Surface;

/// A hit on a solid, without its normal, or on the best triangle of a surface, with it.
#[derive(Clone, Copy)]
struct Strike {
    distance: f32,
    shape: ShapeId,
    triangle: Option<(TriangleId, Vec3)>,
}

impl Scene<'_> {
    #[inline]
    pub(crate) fn raycast(self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best: Option<Strike> = None;
        self.strikes(ray, filter, &mut |strike| {
            if best.is_none_or(|best| (strike.distance, strike.shape) < (best.distance, best.shape)) {
                best = Some(strike);
            }
            strike.distance
        });
        self.complete(ray, best?)
    }

    pub(crate) fn raycast_any(self, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
        self.strikes(ray, filter, &mut |_| STOP)
    }

    pub(crate) fn raycast_all(self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.strikes(ray, filter, &mut |strike| {
            hits.extend(self.complete(ray, strike));
            ray.max_distance
        });
    }

    /// Calls `found` with each hit within the limit, which it returns anew. Returns whether it stopped.
    fn strikes(self, ray: &RayCast, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(Strike) -> f32) -> bool {
        self.nearest_first(&Sweep::of_ray(ray), ray.max_distance, filter, |id, shape, limit| {
            strike(id, shape, &RayCast::new(ray.origin, ray.direction, limit)).map_or(limit, &mut *found)
        })
    }

    fn complete(self, ray: &RayCast, strike: Strike) -> Option<ShapeHit> {
        let shape = &self.shapes[strike.shape.index()];
        let normal = match strike.triangle {
            Some((_, normal)) => normal,
            None => shape.geometry.raycast_solid(shape.pose(), ray)?.normal,
        };
        let hit = ShapeHit::new(strike.shape, strike.distance, ray.point_at(strike.distance), normal);
        Some(hit.with_triangle(strike.triangle.map(|(id, _)| id)))
    }
}

#[inline]
fn strike(id: ShapeId, shape: &Shape, ray: &RayCast) -> Option<Strike> {
    let (distance, triangle) = match shape.geometry.view() {
        GeometryView::TriangleMesh { .. } | GeometryView::HeightField { .. } => {
            let (distance, triangle, normal) = Surface::of(&shape.geometry)?.raycast(shape.pose(), ray)?;
            (distance, Some((triangle, normal)))
        }
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. } => (shape.geometry.ray_distance(shape.pose(), ray)?, None),
    };
    Some(Strike { distance, shape: id, triangle })
}
