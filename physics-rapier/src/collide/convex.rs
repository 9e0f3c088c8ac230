//! The patch between two convex pieces: find the normal, then clip the features that face each other along it.

use physics_design::glam::DVec3;
use physics_lite::pieces::{Convex, Core, Cuboid, Piece, Separation, separation};

use super::clip::{Polygon, Reference, clip, cut};
use super::feature::Feature;
use super::{Patch, PatchPoint, lowest_point};

/// A face that is seen at a flatter angle than this cosine says little about where the shapes touch.
const FACING: f64 = 0.3;
/// Two edges within this cosine, 8 degrees, of each other touch along a line.
const PARALLEL: f64 = 0.99;

/// Makes `patch`, without points if the two are farther apart than `margin`. `guess` is the last step's normal.
pub(super) fn patch(
    shape: &Convex<'_>,
    piece: &Piece<'_>,
    margin: f64,
    guess: Option<DVec3>,
    patch: &mut Patch,
) {
    let target = match piece {
        Piece::Plane(plane)
            if (lowest_point(shape, plane.normal) - plane.point).dot(plane.normal) > margin =>
        {
            return patch.reset(plane.normal);
        }
        Piece::Plane(plane) => return plane_patch(shape, plane.point, plane.normal, patch),
        Piece::Convex(target) => target,
    };
    let clearance = |normal: DVec3| (lowest_point(shape, normal) - lowest_point(target, -normal)).dot(normal);
    if let Some(normal) = guess.filter(|&normal| clearance(normal) > margin) {
        return patch.reset(normal);
    }
    let found = above_box_face(shape, target).unwrap_or_else(|| separation(shape, piece, guess));
    if found.distance > margin { patch.reset(found.normal) } else { patch_along(shape, target, found, patch) }
}

/// The usual case on a floor or wall needs no search: the lowest point is over a face, and clear of its edges.
fn above_box_face(shape: &Convex<'_>, target: &Convex<'_>) -> Option<Separation> {
    let Core::Cuboid(Cuboid { axes, half }) = target.core else { return None };
    let local = |point: DVec3| axes.mul_transpose_vec3(point - target.position);
    let center = local(super::center_of(shape));
    let axis = (center.abs() - half).max_position();
    let normal = axes.col(axis) * center[axis].signum();
    let lowest = lowest_point(shape, normal);
    let distance = (lowest - target.position).dot(normal) - half[axis];
    let room = half - local(lowest).abs();
    let is_clear = [1, 2].iter().all(|turn| room[(axis + turn) % 3] >= (-distance).max(0.0));
    is_clear.then_some(Separation { distance, normal, point: lowest - normal * distance })
}

/// Makes `patch` that of two shapes that lie to each other as `found` says.
pub(super) fn patch_along(shape: &Convex<'_>, target: &Convex<'_>, found: Separation, patch: &mut Patch) {
    let nearest =
        PatchPoint { position: found.point + found.normal * found.distance, distance: found.distance };
    patch.reset(found.normal);
    if !matches!(shape.core, Core::Point) && !matches!(target.core, Core::Point) {
        let (own, other) = (Feature::towards(shape, -found.normal), Feature::towards(target, found.normal));
        let facing = |feature: &Feature| feature.normal.map_or(0.0, |normal| normal.dot(found.normal).abs());
        // Of two faces that are about as good, the target's always wins.
        if facing(&other) > FACING && facing(&other) + 1e-4 >= facing(&own) {
            clip(&own.corners, shape.radius, other.as_reference(0.0), found.normal, patch);
        } else if facing(&own) > FACING {
            clip(&other.corners, target.radius, own.as_reference(0.0), -found.normal, patch);
            patch.swap_shapes();
        } else if let (&[a, b], &[c, d]) = (&own.corners[..], &other.corners[..]) {
            along_edges([a, b], [c, d], shape.radius, target.radius, patch);
        }
        patch.points.iter_mut().for_each(|point| point.distance = point.distance.max(found.distance));
    }
    if patch.points.is_empty() {
        patch.normal = found.normal;
    }
    if patch.distance()
        > found.distance + 1e-3 * (shape.reach + shape.radius).min(target.reach + target.radius)
    {
        patch.points.push(nearest);
    }
}

/// Makes `patch` that against the plane through `origin` with the unit `normal`.
pub(crate) fn plane_patch(shape: &Convex<'_>, origin: DVec3, normal: DVec3, patch: &mut Patch) {
    let point = |position: DVec3| PatchPoint { position, distance: (position - origin).dot(normal) };
    patch.reset(normal);
    match shape.core {
        // A rocking hull lands on corners that are not on its lowest face.
        Core::Hull(hull, matrix) => {
            let highest = point(lowest_point(shape, normal)).distance + 0.1 * shape.reach;
            let corners =
                hull.vertices().iter().map(|vertex| point(shape.position + matrix * vertex.as_dvec3()));
            patch.points.extend(corners.filter(|point| point.distance <= highest));
        }
        Core::Point
        | Core::Segment(_)
        | Core::Triangle(_)
        | Core::Cuboid(_)
        | Core::Cylinder(_)
        | Core::Cone(_) => {
            let feature = Feature::towards(shape, -normal);
            patch.points.extend(feature.corners.iter().map(|&it| point(it - normal * shape.radius)));
        }
    }
}

/// The points of `shape` that are over `face`, or at most `slack` metres beside it. There may be none.
pub(crate) fn face_patch(shape: &Convex<'_>, face: &Feature, slack: f64) -> Option<Patch> {
    let (normal, mut patch) = (face.normal?, Patch::default());
    clip(
        &Feature::towards(shape, -normal).corners,
        shape.radius,
        face.as_reference(slack),
        normal,
        &mut patch,
    );
    Some(patch)
}

/// Adds the ends of the stretch along which two rounded edges lie side by side.
fn along_edges(own: [DVec3; 2], [from, to]: [DVec3; 2], radius: f64, other_radius: f64, patch: &mut Patch) {
    let (along, length) = (to - from).normalize_and_length();
    if (own[1] - own[0]).normalize_or_zero().dot(along).abs() < PARALLEL || length == 0.0 {
        return;
    }
    let (mut first, mut second) = (Polygon::new(), Polygon::new());
    let ends = if cut(&own, &mut first, |end| (end - from).dot(along)) { &first[..] } else { &own };
    let ends = if cut(ends, &mut second, |end| (to - end).dot(along)) { &second[..] } else { ends };
    for &end in ends {
        let between = (end - from).reject_from_normalized(along);
        let height = between.dot(patch.normal);
        // An end that has swung aside is farther away than its height says.
        let aside = between.length() - height.abs();
        let distance = height + aside - radius - other_radius;
        patch.points.push(PatchPoint { position: end - patch.normal * radius, distance });
    }
}

impl Feature {
    /// Of a polygon.
    fn as_reference(&self, slack: f64) -> Reference<'_> {
        Reference { corners: &self.corners, normal: self.normal.unwrap_or_default(), slack }
    }
}

impl Patch {
    fn swap_shapes(&mut self) {
        self.points.iter_mut().for_each(|point| point.position -= self.normal * point.distance);
        self.normal = -self.normal;
    }
}
