//! A mesh, a height field or the surface of voxels under a signed scale. Searches go into its unscaled frame.

use physics_design::cells::Search;
use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Vec3, Vec3A};
use physics_design::{Aabb, Geometry, Pose, RayCast, TriangleId, TriangleRay};

use super::triangles::{Corners, Triangles, Wanted, bounds_of};
use crate::bvh::{Bounds, Nearby, Probe, Sweep};

/// Dividing by a tiny scale can carry a coordinate past this. Such an axis then rules nothing out.
const FARTHEST: Vec3A = Vec3A::splat(1e30);

/// How far a search is taken to reach, as a share of how far it does. That is far more than its rounding.
const SPARE: f32 = 1.001;

/// Takes a triangle whose box is within the limit, and that box's distance in metres. Returns the limit from then on.
pub(super) type Visit<'a> = dyn FnMut(TriangleId, Corners, f32) -> f32 + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    triangles: Triangles<'a>,
    /// Unscaled.
    bounds: Aabb,
    pub(crate) scale: Vec3,
}

impl<'a> Surface<'a> {
    /// The surface of a mesh, a height field or voxels. The first call for a mesh builds its tree.
    #[inline]
    pub(crate) fn of(geometry: &'a Geometry) -> Option<Self> {
        match geometry.view() {
            GeometryView::TriangleMesh { mesh, scale } => {
                Some(Self { triangles: Triangles::of_mesh(mesh), bounds: mesh.bounds(), scale })
            }
            GeometryView::HeightField { field, scale } => {
                Some(Self { triangles: Triangles::Field(field), bounds: field.bounds(), scale })
            }
            GeometryView::Voxels { voxels, scale } => {
                Some(Self { triangles: Triangles::Voxels(voxels), bounds: voxels.bounds(), scale })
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

    /// The cells behind the surface, if it has any.
    #[inline]
    pub(super) fn inside(&self) -> Option<&'a dyn Search> {
        if let Triangles::Voxels(voxels) = self.triangles { Some(voxels.search()) } else { None }
    }

    /// The first triangle that `ray` hits, and of those equally far the lowest, with its distance and normal.
    pub(crate) fn raycast(
        &self,
        pose: Pose,
        ray: &RayCast,
        wanted: Wanted<'_>,
    ) -> Option<(f32, TriangleId, Vec3)> {
        let local = TriangleRay::new(pose, self.scale, ray);
        let start = Bounds::around(local.origin().into(), local.margin(self.bounds).into());
        let (mut limit, mut best) = (ray.max_distance, None);
        let path = Path::new(start, local.direction().into());
        let reach = || path.reach(self.bounds, ray.max_distance);
        self.triangles.nearest_first(&path.sweep(), reach, limit, |id, corners| {
            if let Some(distance) = local.distance(corners, limit)
                && best.is_none_or(|(best, _)| (distance, id) < (limit, best))
                && wanted.has(id)
            {
                (limit, best) = (distance, Some((id, corners)));
            }
            limit
        });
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
        self.triangles
            .overlapping(bounds, |id, corners| !bounds_of(corners).intersects(bounds) || visit(id, corners))
    }

    /// Visits the triangles that the box `start` may meet on its way along `direction`, which are both unscaled.
    pub(super) fn along(&self, start: Aabb, direction: Vec3, limit: f32, visit: &mut Visit<'_>) {
        let path = Path::new(self.padded(start), direction.into());
        self.nearest_first(&path.sweep(), path.reach(self.bounds, limit), limit, visit);
    }

    /// Visits the triangles around the world's `point`, with the surface at `pose`.
    pub(super) fn around(&self, pose: Pose, point: Vec3, limit: f32, visit: &mut Visit<'_>) {
        let point = pose.inverse_transform_point(point) / self.scale;
        let (point, scale) = (tamed(self.padded(Aabb { min: point, max: point })), self.scale.abs().into());
        self.nearest_first(&Nearby::new(point, scale), point.grown(SPARE * limit / scale), limit, visit);
    }

    fn nearest_first(&self, probe: &impl Probe, reach: Bounds, mut limit: f32, visit: &mut Visit<'_>) {
        self.triangles.nearest_first(
            probe,
            || reach,
            limit,
            |id, corners| {
                if let Some(distance) = probe.distance_to(bounds_of(corners), limit) {
                    limit = visit(id, corners, distance);
                }
                limit
            },
        );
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

/// A box and the direction in which it travels, both unscaled and tamed.
#[derive(Clone, Copy)]
struct Path {
    start: Bounds,
    direction: Vec3A,
}

impl Path {
    #[inline]
    fn new(start: Bounds, direction: Vec3A) -> Self {
        let is_tame = direction.abs().cmplt(FARTHEST);
        let start = Bounds { min: Vec3A::select(is_tame, start.min, Vec3A::NEG_INFINITY), max: start.max };
        Self { start: tamed(start), direction: Vec3A::select(is_tame, direction, Vec3A::ZERO) }
    }

    #[inline]
    fn sweep(self) -> Sweep {
        Sweep::new(self.start, self.direction)
    }

    /// A box around the way, until that ends at `limit` or has left the heights of `surface` behind.
    #[inline]
    fn reach(self, surface: Aabb, limit: f32) -> Bounds {
        let Self { start, direction } = self;
        let rise = (start.max.y - surface.min.y).max(surface.max.y - start.min.y);
        let way = direction * (SPARE * (rise / direction.y.abs()).min(limit).min(FARTHEST.x));
        start.union(Bounds { min: start.min + way, max: start.max + way })
    }
}
