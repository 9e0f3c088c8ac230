//! One moving shape against one obstacle that stands still. Each function returns the share of the move that is free.

use physics_design::glam::Vec3;
use physics_design::{Geometry, HullPlane, Pose, RayCast};

use crate::query::{cast_at_shape, for_each_piece, ray};
use crate::scene::Shape;

/// The gap left before an obstacle, in metres: within the distance at which rapier makes contacts.
const GAP: f32 = 0.005;
/// A shorter move cannot pass through anything, since rapier makes contacts from this far, in metres.
pub(super) const SAFE_TRAVEL: f32 = 0.02;
/// How near a convex shape's middle may come to an obstacle, as a share of its depth within the shape.
const CORE: f32 = 0.4;

/// Sweeps `geometry` through the poses that `pose_at` gives from 0 to 1, unless it starts in contact with the plane.
pub(super) fn until_plane(geometry: &Geometry, pose_at: impl Fn(f32) -> Pose, plane: Pose) -> f32 {
    let sample = |time: f32| {
        let mut height = f32::INFINITY;
        for_each_piece(geometry, pose_at(time).relative_to(plane), |piece| {
            height = height.min(piece.bounds().min.y)
        });
        (time, height)
    };
    let mut below = sample(1.0);
    if below.1 >= -GAP {
        return 1.0;
    }
    let mut above = sample(0.0);
    if above.1 <= SAFE_TRAVEL {
        return 1.0;
    }
    // The height is not linear in time if the body turns, so the crossing is narrowed down.
    for _ in 0..8 {
        match sample(above.0 + (below.0 - above.0) * (above.1 - GAP) / (above.1 - below.1)) {
            (time, height) if height.abs() <= 2.0 * GAP => return time,
            found if found.1 > 0.0 => above = found,
            found => below = found,
        }
    }
    below.0
}

/// Sweeps the whole of `shape` by `travel`, without turning it.
pub(super) fn until_shape(shape: &Shape, travel: Vec3, target: &Shape) -> f32 {
    let (direction, length) = travel.normalize_and_length();
    let mut free = length;
    if length > SAFE_TRAVEL {
        for_each_piece(&shape.desc.geometry, shape.pose, |piece| {
            if let Some(hit) = cast_at_shape(piece, direction, free, target).filter(|hit| hit.distance > 0.0)
            {
                free = hit.distance;
            }
        });
    }
    if free < length { (free - GAP).max(0.5 * free) / length } else { 1.0 }
}

/// Sweeps only points that no ordinary contact brings to the obstacle, so this also works for a shape that touches
/// it: a convex shape's middle, or those corners of a mesh that are still clear of it.
pub(super) fn until_core_hits(shape: &Shape, pose_at: impl Fn(f32) -> Pose, target: &Shape) -> f32 {
    // The points of a turning body move in arcs, so a shortened move is tested again.
    let mut fraction = 1.0;
    for _ in 0..4 {
        match until_core_hits_in_line(shape, pose_at(fraction), target) {
            share if share > 0.99 => return fraction * share,
            share => fraction *= share,
        }
    }
    fraction
}

fn until_core_hits_in_line(shape: &Shape, end: Pose, target: &Shape) -> f32 {
    // The heights above the obstacle at which a point starts and ends, if its way or `beyond` that meets it.
    let heights = |point: Vec3, beyond: f32| {
        let start = shape.pose.transform_point(point);
        let (direction, length) = (end.transform_point(point) - start).normalize_and_length();
        let way = (length > 0.0).then(|| RayCast::new(start, direction, length + beyond))?;
        let hit = ray::cast_at(target, &way).filter(|hit| hit.distance > 0.0)?;
        let steepness = -hit.normal.dot(direction);
        Some((hit.distance * steepness, (hit.distance - length) * steepness))
    };
    let until_height = |height: f32, (start, end): (f32, f32)| {
        if end < height { ((start - height) / (start - end)).max(0.0) } else { 1.0 }
    };
    let middle = match &shape.desc.geometry {
        Geometry::TriangleMesh { mesh, scale } => {
            let ways = mesh.vertices().iter().filter_map(|&vertex| heights(vertex * *scale, 0.0));
            let deep = ways.filter(|&(start, end)| start > 2.0 * GAP && end < -SAFE_TRAVEL);
            return deep.map(|way| until_height(GAP, way)).fold(1.0, f32::min);
        }
        Geometry::ConvexHull { hull, scale } => {
            hull.vertices().iter().sum::<Vec3>() * *scale / hull.vertices().len() as f32
        }
        Geometry::Cone { half_height, .. } => Vec3::Y * (-0.5 * half_height),
        _ => Vec3::ZERO,
    };
    let radius = CORE * inner_radius(&shape.desc.geometry, middle);
    heights(middle, radius).map_or(1.0, |way| until_height(radius, way))
}

/// The radius of a ball about `middle` that a convex shape holds.
fn inner_radius(geometry: &Geometry, middle: Vec3) -> f32 {
    match *geometry {
        Geometry::ConvexHull { ref hull, scale } => {
            let depth = |plane: &HullPlane| {
                (plane.offset - plane.normal.dot(middle / scale)) / (plane.normal / scale).length()
            };
            hull.planes().iter().map(depth).fold(f32::INFINITY, f32::min).max(0.0)
        }
        Geometry::Cone { radius, half_height } => {
            half_height * (1.5 * radius / Vec3::new(radius, 2.0 * half_height, 0.0).length()).min(0.5)
        }
        _ => geometry.local_bounds().map_or(0.0, |bounds| bounds.half_extents().min_element()),
    }
}
