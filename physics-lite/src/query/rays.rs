//! Rays.

use physics_design::exhaustive::GeometryView;
use physics_design::{RayCast, ShapeFilter, ShapeHit, ShapeId};

use super::{Scene, keep_nearest};
use crate::broad_phase::Shape;
use crate::bvh::{STOP, Sweep};
use crate::geometry::{Surface, Wanted};

impl Scene<'_> {
    #[inline]
    pub(crate) fn raycast(self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        let mut best = None;
        self.raycast_into(ray, filter, &mut best);
        best
    }

    /// `best` is `None`. Writing it in place saves a copy, which would wait for the normal.
    #[inline(never)]
    pub(super) fn raycast_into(self, ray: &RayCast, filter: &ShapeFilter<'_>, best: &mut Option<ShapeHit>) {
        self.ray_hits(ray, filter, true, &mut |hit| keep_nearest(best, hit));
    }

    pub(crate) fn raycast_any(self, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
        self.ray_hits(ray, filter, true, &mut |_| STOP)
    }

    pub(crate) fn raycast_all(self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.ray_hits(ray, filter, false, &mut |hit| {
            hits.push(hit);
            ray.max_distance
        });
    }

    /// Calls `found` with each hit within the limit, which it returns anew. Returns whether it stopped. With
    /// `only_better`, a hit that would lose a tie with the last is left out, and its normal is not worked out.
    #[inline]
    fn ray_hits(
        self,
        ray: &RayCast,
        filter: &ShapeFilter<'_>,
        only_better: bool,
        found: &mut dyn FnMut(ShapeHit) -> f32,
    ) -> bool {
        let mut last = None;
        self.nearest_first(&Sweep::of_ray(ray), ray.max_distance, filter, |id, shape, limit| {
            let reach = if last.is_some_and(|last| last < id) { limit.next_down() } else { limit };
            if reach < 0.0 {
                return limit;
            }
            ray_hit(id, shape, &RayCast::new(ray.origin, ray.direction, reach), filter).map_or(limit, |hit| {
                last = only_better.then_some(id);
                found(hit)
            })
        })
    }
}

#[inline(always)]
pub(super) fn ray_hit(
    id: ShapeId,
    shape: &Shape,
    ray: &RayCast,
    filter: &ShapeFilter<'_>,
) -> Option<ShapeHit> {
    let (distance, normal, triangle) = match shape.geometry.view() {
        GeometryView::TriangleMesh { .. } | GeometryView::HeightField { .. } => {
            let (distance, triangle, normal) =
                Surface::of(&shape.geometry)?.raycast(shape.pose(), ray, Wanted::by(filter, id))?;
            (distance, normal, Some(triangle))
        }
        GeometryView::Voxels { voxels, scale } => {
            voxels.search().raycast(shape.pose(), scale, ray, &|it| Wanted::by(filter, id).has(it))?
        }
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. } => {
            let hit = shape.geometry.raycast_solid(shape.pose(), ray)?;
            (hit.distance, hit.normal, None)
        }
    };
    Some(ShapeHit::new(id, distance, ray.point_at(distance), normal).with_triangle(triangle))
}
