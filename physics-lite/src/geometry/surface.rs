//! A mesh or height field under a signed scale. Searches go into its unscaled frame, where its tree is.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Vec3, Vec3A};
use physics_design::{Aabb, Geometry, Pose, RayCast, TriangleId, TriangleRay};

use super::triangles::{Corners, Triangles, bounds_of};
use crate::bvh::{Bounds, Nearby, Probe, Sweep};

/// Dividing by a tiny scale can carry a coordinate past this. Such an axis then rules nothing out.
const FARTHEST: Vec3A = Vec3A::splat(1e30);

#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    triangles: Triangles<'a>,
    /// Unscaled.
    bounds: Aabb,
    pub(crate) scale: Vec3,
}

impl<'a> Surface<'a> {
    /// The surface of a mesh or height field. The first call for one builds its tree.
    #[inline]
    pub(crate) fn of(geometry: &'a Geometry) -> Option<Self> {
        match geometry.view() {
            GeometryView::TriangleMesh { mesh, scale } => {
                Some(Self { triangles: Triangles::of_mesh(mesh), bounds: mesh.bounds(), scale })
            }
            GeometryView::HeightField { field, scale } => {
                Some(Self { triangles: Triangles::of_field(field), bounds: field.bounds(), scale })
            }
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::ConvexHull { .. } => None,
        }
    }

    /// The first triangle that `ray` hits, and of those equally far the lowest, with its distance and normal.
    pub(crate) fn raycast(&self, pose: Pose, ray: &RayCast) -> Option<(f32, TriangleId, Vec3)> {
        let local = TriangleRay::new(pose, self.scale, ray);
        let start = Bounds::around(local.origin().into(), local.margin(self.bounds).into());
        let (mut limit, mut best) = (ray.max_distance, None);
        self.triangles.view().nearest_first(
            &sweep(start, local.direction().into()),
            limit,
            &mut |leaf, _| {
                self.triangles.visit_leaf(leaf, |id, corners| {
                    if let Some(distance) = local.distance(corners, limit)
                        && best.is_none_or(|(best, _)| (distance, id) < (limit, best))
                    {
                        (limit, best) = (distance, Some((id, corners)));
                    }
                });
                limit
            },
        );
        best.map(|(id, corners)| (limit, id, local.normal(corners)))
    }

    /// Calls `visit` with each triangle whose box meets the unscaled `bounds`, until it returns `false`.
    /// Returns whether it never did.
    pub(crate) fn overlapping(
        &self,
        bounds: Aabb,
        visit: &mut dyn FnMut(TriangleId, Corners) -> bool,
    ) -> bool {
        let bounds = tamed(bounds.into());
        self.triangles.view().overlapping(&bounds, &mut |leaf| {
            let mut goes_on = true;
            self.triangles.visit_leaf(leaf, |id, corners| {
                goes_on = goes_on && (!bounds_of(corners).intersects(bounds) || visit(id, corners));
            });
            goes_on
        })
    }

    /// Calls `visit` with each triangle whose box is within the limit, and that box's distance. It returns
    /// the limit from then on.
    pub(super) fn nearest_first(
        &self,
        probe: &impl Probe,
        mut limit: f32,
        visit: &mut dyn FnMut(TriangleId, Corners, f32) -> f32,
    ) {
        self.triangles.view().nearest_first(probe, limit, &mut |leaf, _| {
            self.triangles.visit_leaf(leaf, |id, corners| {
                if let Some(distance) = probe.distance_to(bounds_of(corners), limit) {
                    limit = visit(id, corners, distance);
                }
            });
            limit
        });
    }

    /// Measures, in metres, the travel of `start` along `direction`, which are both unscaled.
    pub(super) fn sweep(&self, start: Aabb, direction: Vec3) -> Sweep {
        sweep(self.padded(start), direction.into())
    }

    /// Measures metres from the world's `point`, with the surface at `pose`.
    pub(super) fn nearby(&self, pose: Pose, point: Vec3) -> Nearby {
        let point = pose.inverse_transform_point(point) / self.scale;
        Nearby::new(tamed(self.padded(Aabb { min: point, max: point })), self.scale.abs().into())
    }

    /// Gives an unscaled box room for the rounding of the whole way from it to any triangle.
    fn padded(&self, bounds: Aabb) -> Bounds {
        let (both, scale) = (Bounds::from(bounds.union(self.bounds)), Vec3A::from(self.scale).abs());
        // The cap keeps an axis that overflowed from spoiling the others.
        let metres = (both.max.max(-both.min).min(FARTHEST) * scale).max_element();
        Bounds::from(bounds).grown(metres * Bounds::ROUNDING / scale)
    }
}

#[inline]
fn tamed(bounds: Bounds) -> Bounds {
    let is_tame = bounds.min.abs().cmplt(FARTHEST) & bounds.max.abs().cmplt(FARTHEST);
    Bounds {
        min: Vec3A::select(is_tame, bounds.min, -FARTHEST),
        max: Vec3A::select(is_tame, bounds.max, FARTHEST),
    }
}

#[inline]
fn sweep(start: Bounds, direction: Vec3A) -> Sweep {
    let is_tame = direction.abs().cmplt(FARTHEST);
    let start = Bounds { min: Vec3A::select(is_tame, start.min, Vec3A::NEG_INFINITY), max: start.max };
    Sweep::new(tamed(start), Vec3A::select(is_tame, direction, Vec3A::ZERO))
}
