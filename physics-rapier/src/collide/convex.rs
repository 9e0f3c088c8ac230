//! The patch between two convex pieces: find the normal, then clip the features that face each other along it.

use physics_design::glam::DVec3;
use physics_lite::pieces::{Convex, Core, Cuboid, Piece, Separation, separation};

use super::feature::{Corners, Feature};
use super::{Patch, PatchPoint, lowest_point};

/// A normal within this cosine, 2.6 degrees, of a face's becomes that face's, so that resting contacts do not wobble.
const SNAP: f64 = 0.999;
/// A face that is seen at a flatter angle than this cosine says little about where the shapes touch.
const FACING: f64 = 0.3;
/// Two edges within this cosine, 8 degrees, of each other touch along a line.
const PARALLEL: f64 = 0.99;

/// Without points if the two are farther apart than `margin`. `guess` is the last step's normal.
pub(super) fn patch(shape: &Convex<'_>, piece: &Piece<'_>, margin: f64, guess: Option<DVec3>) -> Patch {
    let target = match piece {
        Piece::Plane(plane)
            if (lowest_point(shape, plane.normal) - plane.point).dot(plane.normal) > margin =>
        {
            return Patch::new(plane.normal);
        }
        Piece::Plane(plane) => return plane_patch(shape, plane.point, plane.normal),
        Piece::Convex(target) => target,
    };
    let clearance = |normal: DVec3| (lowest_point(shape, normal) - lowest_point(target, -normal)).dot(normal);
    if let Some(normal) = guess.filter(|&normal| clearance(normal) > margin) {
        return Patch::new(normal);
    }
    let found = above_box_face(shape, target).unwrap_or_else(|| separation(shape, piece, guess));
    if found.distance > margin { Patch::new(found.normal) } else { patch_along(shape, target, found) }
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

/// The patch of two shapes that lie to each other as `found` says.
pub(super) fn patch_along(shape: &Convex<'_>, target: &Convex<'_>, found: Separation) -> Patch {
    let nearest =
        PatchPoint { position: found.point + found.normal * found.distance, distance: found.distance };
    let mut patch = Patch::new(found.normal);
    if !matches!(shape.core, Core::Point) && !matches!(target.core, Core::Point) {
        let (own, other) = (Feature::towards(shape, -found.normal), Feature::towards(target, found.normal));
        let facing = |feature: &Feature| feature.normal.map_or(0.0, |normal| normal.dot(found.normal).abs());
        // Of two faces that are about as good, the target's always wins.
        if facing(&other) > FACING && facing(&other) + 1e-4 >= facing(&own) {
            patch = clip(&own, shape.radius, &other, found.normal, 0.0);
        } else if facing(&own) > FACING {
            patch = clip(&other, target.radius, &own, -found.normal, 0.0).seen_from_target();
        } else if let (&[a, b], &[c, d]) = (&own.corners[..], &other.corners[..]) {
            along_edges([a, b], [c, d], shape.radius, target.radius, &mut patch);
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
    patch
}

/// The patch against the plane through `origin` with the unit `normal`.
pub(crate) fn plane_patch(shape: &Convex<'_>, origin: DVec3, normal: DVec3) -> Patch {
    let point = |position: DVec3| PatchPoint { position, distance: (position - origin).dot(normal) };
    let points = match shape.core {
        // A rocking hull lands on corners that are not on its lowest face.
        Core::Hull(hull, matrix) => {
            let highest = point(lowest_point(shape, normal)).distance + 0.1 * shape.reach;
            let corners =
                hull.vertices().iter().map(|vertex| point(shape.position + matrix * vertex.as_dvec3()));
            corners.filter(|point| point.distance <= highest).collect()
        }
        Core::Point
        | Core::Segment(_)
        | Core::Triangle(_)
        | Core::Cuboid(_)
        | Core::Cylinder(_)
        | Core::Cone(_) => Feature::towards(shape, -normal)
            .corners
            .iter()
            .map(|&it| point(it - normal * shape.radius))
            .collect(),
    };
    Patch { normal, points }
}

/// The points of `shape` that are over `face`, or at most `slack` metres beside it. There may be none.
pub(crate) fn face_patch(shape: &Convex<'_>, face: &Feature, slack: f64) -> Option<Patch> {
    let normal = face.normal?;
    Some(clip(&Feature::towards(shape, -normal), shape.radius, face, normal, slack))
}

/// Cuts `incident`, which is rounded by `radius`, to what lies over the polygon `reference` along `normal`.
fn clip(incident: &Feature, radius: f64, reference: &Feature, normal: DVec3, slack: f64) -> Patch {
    let face = reference.normal.unwrap_or(normal);
    let normal = if face.dot(normal) > SNAP { face } else { normal };
    let (center, mut corners) = (reference.center(), incident.corners.clone());
    for (index, &from) in reference.corners.iter().enumerate() {
        let to = reference.corners[(index + 1) % reference.corners.len()];
        let inward = (to - from).cross(normal).normalize_or_zero();
        let inward = inward * inward.dot(center - from).signum();
        cut(&mut corners, |corner| inward.dot(corner - from) + slack);
    }
    let point = |&corner: &DVec3| PatchPoint {
        position: corner - normal * radius,
        distance: (corner - center).dot(face) / normal.dot(face) - radius,
    };
    Patch { normal, points: corners.iter().map(point).collect() }
}

/// Keeps the part of a polygon, segment or point whose `height` is not negative.
fn cut(corners: &mut Corners, height: impl Fn(DVec3) -> f64) {
    if corners.iter().all(|&corner| height(corner) >= 0.0) {
        return;
    }
    let whole = std::mem::take(corners);
    for (index, &from) in whole.iter().enumerate() {
        let to = whole[(index + 1) % whole.len()];
        let (start, end) = (height(from), height(to));
        if start >= 0.0 {
            corners.push(from);
        }
        // A segment has one edge, not two.
        if (start < 0.0) != (end < 0.0) && (whole.len() > 2 || index == 0) {
            corners.push(from.lerp(to, start / (start - end)));
        }
    }
}

/// Adds the ends of the stretch along which two rounded edges lie side by side.
fn along_edges(own: [DVec3; 2], [from, to]: [DVec3; 2], radius: f64, other_radius: f64, patch: &mut Patch) {
    let (along, length) = (to - from).normalize_and_length();
    if (own[1] - own[0]).normalize_or_zero().dot(along).abs() < PARALLEL || length == 0.0 {
        return;
    }
    let mut ends: Corners = own[..].into();
    cut(&mut ends, |end| (end - from).dot(along));
    cut(&mut ends, |end| (to - end).dot(along));
    for end in ends {
        let between = (end - from).reject_from_normalized(along);
        let height = between.dot(patch.normal);
        // An end that has swung aside is farther away than its height says.
        let aside = between.length() - height.abs();
        let distance = height + aside - radius - other_radius;
        patch.points.push(PatchPoint { position: end - patch.normal * radius, distance });
    }
}

impl Patch {
    /// The same patch with the two shapes swapped.
    fn seen_from_target(mut self) -> Self {
        self.points.iter_mut().for_each(|point| point.position -= self.normal * point.distance);
        self.normal = -self.normal;
        self
    }
}
