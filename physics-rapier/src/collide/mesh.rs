//! Patches against a mesh or height field, whose triangles act as one two-sided surface.
//!
//! A contact with an edge or corner only counts if no triangle that meets there rises above its plane. Otherwise
//! the edge is flat or hollow, nothing can touch it from that side, and only the triangle's face is used. This
//! needs no topology, so it holds for any winding, for unwelded triangles and for T-junctions.

use std::ops::Range;

use physics_design::glam::DVec3;
use physics_design::{Aabb, Geometry, Pose};
use physics_lite::pieces::{Convex, Core, Piece, Separation, separation};
use smallvec::SmallVec;

use super::convex::patch_along;
use super::pieces::{Triangle, for_each_triangle};
use super::{Feature, Patch, PatchPoint, Patches, bounds_at, center_of, face_patch, grown, lowest_point};

/// Triangles this close meet, in metres.
const WELD: f64 = 1e-4;
/// A neighbour rises above a plane from this slope on.
const RISE: f64 = 2e-3;
/// The same for the triangles of a mesh body, whose face may rest a little askew.
const STEEP: f64 = 0.1;
/// Deeper than this below a triangle's plane, in metres, a shape may be passing around its edge.
const SHALLOW: f64 = 0.01;
/// Patches whose normals have this cosine, 2.6 degrees, are merged.
const MERGE: f64 = 0.999;
/// The same for a round shape, which would be braked by a normal that misses its axis.
const MERGE_ROUND: f64 = 0.999_99;
/// How deep one mesh can be in another and still be pushed back, as a share of its size.
const BAND: f64 = 0.1;
/// The deepest patches are kept.
const MAX_PATCHES: usize = 8;

type Triangles = SmallVec<[Triangle; 16]>;

fn triangles_near(surface: &Geometry, pose: Pose, bounds: Aabb) -> Triangles {
    let mut near = Triangles::new();
    for_each_triangle(surface, pose, bounds, |corners| near.extend(Triangle::new(corners)));
    near
}

fn bounds_of(shape: &Convex<'_>, margin: f64) -> Aabb {
    let reach = |sign: f64| DVec3::from(DVec3::AXES.map(|axis| shape.extent(axis * sign)));
    let (min, max) = (shape.position - reach(-1.0), shape.position + reach(1.0));
    grown(Aabb { min: min.as_vec3(), max: max.as_vec3() }, margin as f32)
}

pub(super) fn convex_patches(shape: &Convex<'_>, surface: &Geometry, margin: f64, patches: &mut Patches) {
    let (near, center) =
        (triangles_near(surface, Pose::IDENTITY, bounds_of(shape, margin)), center_of(shape));
    let is_round = !matches!(shape.core, Core::Cuboid(_) | Core::Hull(..));
    for triangle in &near {
        let up = triangle.normal * triangle.height_of(center).signum();
        if let Some(patch) = triangle_patch(shape, triangle, up, &near, -f64::INFINITY..margin) {
            merge(patches, patch, if is_round { MERGE_ROUND } else { MERGE });
        }
    }
    keep_deepest(patches);
}

/// `up` is the triangle's normal on the side where the shape belongs. `range` is that of the distances to the
/// triangle's plane that count, in metres.
fn triangle_patch(
    shape: &Convex<'_>,
    triangle: &Triangle,
    up: DVec3,
    near: &[Triangle],
    range: Range<f64>,
) -> Option<Patch> {
    let (lowest, margin) = (lowest_point(shape, up), range.end);
    let height = (lowest - triangle.corners[0]).dot(up);
    if height > margin {
        return None;
    }
    let target = Convex::triangle(triangle.corners);
    if height > range.start.max(-SHALLOW) && triangle.is_under(lowest, 0.0) {
        let found = Separation { distance: height, normal: up, point: lowest - up * height };
        return Some(patch_along(shape, &target, found));
    }
    let is_beside = |&(from, outward): &(DVec3, DVec3)| {
        let outward = outward.normalize();
        (lowest_point(shape, outward) - from).dot(outward) > margin
    };
    if triangle.edges().iter().any(is_beside) {
        return None;
    }
    let found = separation(shape, &Piece::Convex(target), Some(up));
    if found.distance > margin {
        return None;
    }
    // A shape never leaves through the far side, however short that way is.
    let is_through = found.normal.dot(up) < -MERGE;
    if !is_through && !near.iter().any(|other| rises(other, found.point, found.normal, RISE)) {
        return Some(patch_along(shape, &target, found));
    }
    let mut patch =
        face_patch(shape, &Feature { corners: triangle.corners[..].into(), normal: Some(up) }, WELD)?;
    let deepest = if found.distance > 0.0 && !is_through { 0.0 } else { range.start };
    patch.points.retain(|point| point.distance >= deepest);
    (patch.distance() <= margin).then_some(patch)
}

/// Whether `triangle` comes to `point`, and rises above the plane through it with the unit `normal`, by `slope`.
fn rises(triangle: &Triangle, point: DVec3, normal: DVec3, slope: f64) -> bool {
    let is_above = |&corner: &DVec3| {
        let height = (corner - point).dot(normal) - WELD;
        height > 0.0 && height * height > slope * slope * corner.distance_squared(point)
    };
    triangle.height_of(point).abs() <= WELD
        && triangle.is_under(point, WELD)
        && triangle.corners.iter().any(is_above)
}

fn merge(patches: &mut Patches, patch: Patch, cosine: f64) {
    match patches.iter_mut().find(|other| other.normal.dot(patch.normal) >= cosine) {
        Some(other) => {
            if patch.distance() < other.distance() {
                other.normal = patch.normal;
            }
            other.points.extend(patch.points);
        }
        None => patches.push(patch),
    }
}

fn keep_deepest(patches: &mut Patches) {
    if patches.len() > MAX_PATCHES {
        patches.sort_by(|a, b| a.distance().total_cmp(&b.distance()));
        patches.truncate(MAX_PATCHES);
    }
}

/// The corners of a surface at `pose` that are near the plane y = 0.
pub(super) fn plane_patch(surface: &Geometry, pose: Pose, margin: f64) -> Patch {
    let (mut patch, mut bounds) = (Patch::new(DVec3::Y), bounds_at(surface, pose));
    bounds.max.y = bounds.max.y.min(margin as f32);
    if bounds.min.y <= bounds.max.y {
        for_each_triangle(surface, pose, bounds, |corners| {
            let near = corners.into_iter().filter(|corner| corner.y <= margin);
            patch.points.extend(near.map(|position| PatchPoint { position, distance: position.y }));
        });
    }
    patch
}

/// Each triangle of `mesh`, at `pose`, against those of `surface`.
pub(super) fn mesh_patches(
    mesh: &Geometry,
    pose: Pose,
    surface: &Geometry,
    margin: f64,
    before: &[DVec3],
    patches: &mut Patches,
) {
    let (Some(own_bounds), Some(other_bounds)) = (mesh.local_bounds(), surface.local_bounds()) else {
        return;
    };
    let center = pose.transform_point(own_bounds.center()).as_dvec3();
    // Without an inside to tell, a triangle that is deeper than this behind another is taken to be on that side.
    let band = margin.min(BAND * f64::from(own_bounds.half_extents().length()));
    let margin = margin.min(2.0 * band);
    let own = triangles_near(mesh, pose, grown(other_bounds, margin as f32));
    let pairs = || {
        own.iter().map(|triangle| {
            let shape = Convex::triangle(triangle.corners);
            (triangle, shape, triangles_near(surface, Pose::IDENTITY, bounds_of(&shape, margin)))
        })
    };
    let crosses = |shape: &Convex<'_>, other: &Triangle| {
        separation(shape, &Piece::Convex(Convex::triangle(other.corners)), None).distance <= WELD
    };
    let is_sunk =
        before.is_empty() && pairs().any(|(_, shape, near)| near.iter().any(|it| crosses(&shape, it)));
    for (triangle, shape, near) in pairs() {
        for other in &near {
            // A triangle that lies along the other may have sunk through it. The last step tells, or else the
            // side that its mesh is on.
            let heights = triangle.corners.map(|corner| other.height_of(corner));
            let farthest = heights.into_iter().fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a });
            let last = before.iter().map(|normal| normal.dot(other.normal)).find(|along| along.abs() > 0.9);
            let side = match last {
                Some(along) if farthest.abs() <= band => along,
                None if farthest.abs() <= band && is_sunk => other.height_of(center),
                _ => farthest,
            };
            // The same test as for the surface's edges, on the mesh's own: nothing of it may reach farther.
            let is_outermost = |patch: &Patch| {
                let deepest = patch.points.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
                deepest.is_some_and(|it| !own.iter().any(|own| rises(own, it.position, -patch.normal, STEEP)))
            };
            let patch = triangle_patch(&shape, other, other.normal * side.signum(), &near, -band..margin);
            if let Some(patch) = patch.filter(is_outermost) {
                merge(patches, patch, MERGE);
            }
        }
    }
    keep_deepest(patches);
}
