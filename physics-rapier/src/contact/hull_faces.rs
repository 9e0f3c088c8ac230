//! Contacts over the whole face of a hull.
//!
//! Parry uses only the first four corners of a face, so a barrel would stand on a sliver of its end, and sink into
//! a plane. Here a larger face is cut into a fan of quadrilaterals, and the outline of all their contacts is kept.

use physics_design::glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher, TrackedContact};
use rapier3d::parry::shape::{ConvexPolyhedron, PackedFeatureId, PolygonalFeature, Shape};
use rapier3d::prelude::{ContactData, ContactManifold};
use smallvec::SmallVec;

type Point = TrackedContact<ContactData>;

/// A face with more corners is thinned to this many, which keeps 97% of a circle's area.
const MAX_CORNERS: usize = 16;
/// Points this close are the same point, in metres.
const SAME: f32 = 1e-3;

/// Adds what parry left out of `manifold`, whose points were `before` in the last step.
pub(super) fn complete_manifold(
    relative: &Pose,
    shapes: [&dyn Shape; 2],
    prediction: f32,
    before: &[Point],
    manifold: &mut ContactManifold,
) {
    let hulls = shapes.map(|shape| shape.as_convex_polyhedron());
    match (hulls, shapes.map(|shape| shape.as_halfspace())) {
        ([None, Some(hull)], [Some(plane), _]) => {
            touch_plane(relative, plane.normal, hull, prediction, false, manifold)
        }
        ([Some(hull), None], [_, Some(plane)]) => {
            touch_plane(&relative.inverse(), plane.normal, hull, prediction, true, manifold)
        }
        _ if clip_faces(relative, shapes, prediction, manifold).is_some() => {}
        _ => return,
    }
    keep_outline(manifold);
    for point in &mut manifold.points {
        let is_same = |old: &&Point| {
            old.local_p1.abs_diff_eq(point.local_p1, SAME) || old.local_p2.abs_diff_eq(point.local_p2, SAME)
        };
        point.data = before.iter().find(is_same).map(|old| old.data).unwrap_or_default();
    }
}

/// Every corner near the plane, in whose frame the hull is at `pose`.
fn touch_plane(
    pose: &Pose,
    normal: Vec3,
    hull: &ConvexPolyhedron,
    prediction: f32,
    is_flipped: bool,
    manifold: &mut ContactManifold,
) {
    manifold.points.clear();
    for (index, &corner) in (0..).zip(hull.points()) {
        let placed = pose * corner;
        let height = placed.dot(normal);
        if height <= prediction {
            let (face, vertex) = (PackedFeatureId::face(0), PackedFeatureId::vertex(index));
            manifold.points.push(Point::flipped(
                placed - normal * height,
                corner,
                face,
                vertex,
                height,
                is_flipped,
            ));
        }
    }
}

/// `None` if parry's points are complete.
fn clip_faces(
    relative: &Pose,
    shapes: [&dyn Shape; 2],
    prediction: f32,
    manifold: &mut ContactManifold,
) -> Option<()> {
    // Parry may have found no point at all on the corners that it used, but it has set the normals.
    let (deepest, first_normal, second_normal) =
        (manifold.find_deepest_contact().copied(), manifold.local_n1, manifold.local_n2);
    let (first, first_radius) =
        patches(shapes[0], first_normal, deepest.map_or(Vec3::ZERO, |point| point.local_p1))?;
    let (second, second_radius) =
        patches(shapes[1], second_normal, deepest.map_or(Vec3::ZERO, |point| point.local_p2))?;
    if (first.len() == 1 && second.len() == 1) || first_normal.dot(relative.rotation * second_normal) > -0.99
    {
        return None;
    }
    let gap = DefaultQueryDispatcher.contact(relative, shapes[0], shapes[1], prediction).ok()??.dist;
    manifold.points.clear();
    let inverse = relative.inverse();
    for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
        PolygonalFeature::contacts(relative, &inverse, first_normal, second_normal, a, b, manifold, false);
    }
    manifold.points.retain_mut(|point| {
        point.local_p1 += first_normal * first_radius;
        point.local_p2 += second_normal * second_radius;
        point.dist -= first_radius + second_radius;
        // Where a mesh has bent the normal, clipping can overstate the depth.
        (gap.min(0.0) * 5.0 - SAME..=prediction).contains(&point.dist)
    });
    manifold.points.extend(deepest);
    Some(())
}

/// The face of `shape` towards `normal`, near `point`, in pieces; and the radius by which the shape is rounded.
fn patches(shape: &dyn Shape, normal: Vec3, point: Vec3) -> Option<(SmallVec<[PolygonalFeature; 1]>, f32)> {
    let (faces, radius) = shape.as_polygonal_feature_map()?;
    let mut patch = PolygonalFeature::default();
    faces.local_support_feature_toward(normal, point, &mut patch);
    let mut patches = SmallVec::new();
    if let Some(hull) = shape.as_convex_polyhedron()
        && let Some(face) = hull.faces().get(patch.fid.unpack().unwrap_face() as usize)
        && face.num_vertices_or_edges > 4
    {
        let all = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..]
            [..face.num_vertices_or_edges as usize];
        let count = all.len().min(MAX_CORNERS);
        for second in (1..count - 1).step_by(2) {
            let corners = [0, second, second + 1, (second + 2).min(count - 1)]
                .map(|corner| all[corner * all.len() / count]);
            patch.vertices = corners.map(|corner| hull.points()[corner as usize]);
            patch.num_vertices = if second + 2 < count { 4 } else { 3 };
            patches.push(patch.clone());
        }
    } else {
        patches.push(patch);
    }
    Some((patches, radius))
}

/// Keeps the deepest point, and the farthest in each of eight directions across the normal.
fn keep_outline(manifold: &mut ContactManifold) {
    let (u, v) = manifold.local_n1.normalize_or(Vec3::Y).any_orthonormal_pair();
    let farthest = |direction: Vec3| {
        manifold.points.iter().max_by(|a, b| a.local_p1.dot(direction).total_cmp(&b.local_p1.dot(direction)))
    };
    let outline = [u, u + v, v, v - u, -u, -u - v, -v, u - v].into_iter().filter_map(farthest);
    let mut kept = SmallVec::<[Point; 9]>::new();
    for point in manifold.find_deepest_contact().into_iter().chain(outline) {
        if kept.iter().all(|other| !other.local_p1.abs_diff_eq(point.local_p1, 2.0 * SAME)) {
            kept.push(*point);
        }
    }
    manifold.points.clear();
    manifold.points.extend(kept);
}
