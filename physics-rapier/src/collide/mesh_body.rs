//! Patches of a mesh that moves, against a plane or another surface.

use physics_design::glam::DVec3;
use physics_design::{Aabb, Geometry, Pose};
use physics_lite::pieces::{Convex, Piece, separation};

use super::mesh::{MERGE, Toucher, WELD, rises};
use super::pieces::for_each_triangle;
use super::triangle::Triangle;
use super::{Patch, PatchPoint, Scratch, bounds_at, grown};

/// A triangle of the mesh rises above a plane from this slope on. Its face may rest a little askew.
const STEEP: f64 = 0.1;
/// How deep one mesh can be in another and still be pushed back, as a share of its size.
const BAND: f64 = 0.1;

fn find_triangles(surface: &Geometry, pose: Pose, bounds: Aabb, near: &mut Vec<Triangle>) {
    near.clear();
    for_each_triangle(surface, pose, bounds, |corners| near.extend(Triangle::new(corners)));
}

/// Makes `patch` the corners of a surface at `pose` that are near the plane y = 0.
pub(super) fn plane_patch(surface: &Geometry, pose: Pose, margin: f64, patch: &mut Patch) {
    let mut bounds = bounds_at(surface, pose);
    bounds.max.y = bounds.max.y.min(margin as f32);
    patch.reset(DVec3::Y);
    if bounds.min.y <= bounds.max.y {
        for_each_triangle(surface, pose, bounds, |corners| {
            let near = corners.into_iter().filter(|corner| corner.y <= margin);
            patch.points.extend(near.map(|position| PatchPoint { position, distance: position.y }));
        });
    }
}

impl Scratch {
    /// Each triangle of `mesh`, at `pose`, against those of `surface`. `before` are the normals that bore a load.
    pub(super) fn collide_meshes(
        &mut self,
        (mesh, pose): (&Geometry, Pose),
        surface: &Geometry,
        margin: f64,
        before: &[DVec3],
    ) -> Option<()> {
        let Self { patches, patch, triangles: near, own_triangles: own, .. } = self;
        let (own_bounds, other_bounds) = (mesh.local_bounds()?, surface.local_bounds()?);
        let center = pose.transform_point(own_bounds.center()).as_dvec3();
        // Without an inside to tell, a triangle that is deeper than this behind another is taken to be on that side.
        let band = margin.min(BAND * f64::from(own_bounds.half_extents().length()));
        let margin = margin.min(2.0 * band);
        find_triangles(mesh, pose, grown(other_bounds, margin as f32), own);
        let find_near = |triangle: &Triangle, near: &mut Vec<Triangle>| {
            let bounds = grown(Aabb::from_points(triangle.corners.map(DVec3::as_vec3)), margin as f32);
            find_triangles(surface, Pose::IDENTITY, bounds, near);
            Convex::triangle(triangle.corners)
        };
        let crosses = |triangle: &Triangle| {
            let shape = find_near(triangle, near);
            let mut others = near.iter().map(|other| Piece::Convex(Convex::triangle(other.corners)));
            others.any(|other| separation(&shape, &other, None).distance <= WELD)
        };
        let is_sunk = before.is_empty() && own.iter().any(crosses);
        for triangle in own.iter() {
            let shape = &find_near(triangle, near);
            let toucher = Toucher { shape, polytope: None, near, range: -band..margin };
            for other in near.iter() {
                // A triangle that lies along the other may have sunk through it. The last step tells, or else the
                // side that its mesh is on.
                let heights = triangle.corners.map(|corner| other.height_of(corner));
                let farthest =
                    heights.into_iter().fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a });
                let last =
                    before.iter().map(|normal| normal.dot(other.normal)).find(|along| along.abs() > 0.9);
                let side = match last {
                    Some(along) if farthest.abs() <= band => along,
                    None if farthest.abs() <= band && is_sunk => other.height_of(center),
                    _ => farthest,
                };
                // The same test as for the surface's edges, on the mesh's own: nothing of it may reach farther.
                let is_outermost = |patch: &Patch| {
                    let is_passed =
                        |it: &PatchPoint| own.iter().any(|own| rises(own, it.position, -patch.normal, STEEP));
                    patch.deepest().is_some_and(|it| !is_passed(it))
                };
                if toucher.touches(other, other.normal * side.signum(), patch, &mut None)
                    && is_outermost(patch)
                {
                    patches.merge(patch, MERGE);
                }
            }
        }
        patches.keep_deepest();
        Some(())
    }
}
