//! Cuts a polygon, segment or point to what lies over a face.

use physics_design::glam::DVec3;
use smallvec::SmallVec;

use super::{Patch, PatchPoint};

/// A normal within this cosine, 2.6 degrees, of a face's becomes that face's, so that resting contacts do not wobble.
const SNAP: f64 = 0.999;

/// Each cut can add one corner, and no feature has half as many as this.
pub(super) type Polygon = SmallVec<[DVec3; 64]>;

/// A flat, convex face.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    /// In order around it, either way.
    pub(super) corners: &'a [DVec3],
    /// With unit length.
    pub(super) normal: DVec3,
    /// How far beside it a point still counts, in metres.
    pub(super) slack: f64,
}

/// Makes `patch` the part of `incident`, which is rounded by `radius`, that lies over `reference` along `normal`.
pub(super) fn clip(
    incident: &[DVec3],
    radius: f64,
    reference: Reference<'_>,
    normal: DVec3,
    patch: &mut Patch,
) {
    let Reference { corners: outline, normal: face, slack } = reference;
    let normal = if face.dot(normal) > SNAP { face } else { normal };
    patch.reset(normal);
    let Some(&last) = outline.last() else { return };
    let center = outline.iter().sum::<DVec3>() / outline.len() as f64;
    let axis = normal * (outline[0] - last).cross(normal).dot(center - last).signum();

    let (mut first, mut second) = (Polygon::new(), Polygon::new());
    let (mut corners, mut spare, mut from) = (&mut first, &mut second, last);
    corners.extend_from_slice(incident);
    for &to in outline {
        let inward = (to - from).cross(axis);
        let slack = if slack > 0.0 { slack * inward.length() } else { 0.0 };
        if cut(corners, spare, |corner| inward.dot(corner - to) + slack) {
            std::mem::swap(&mut corners, &mut spare);
        }
        from = to;
    }
    let slope = face / normal.dot(face);
    for &corner in corners.iter() {
        let distance = (corner - center).dot(slope) - radius;
        patch.points.push(PatchPoint { position: corner - normal * radius, distance });
    }
}

/// Returns whether a corner's `height` is negative. If so, `kept` becomes the part of `whole` where it is not.
#[inline]
pub(super) fn cut(whole: &[DVec3], kept: &mut Polygon, height: impl Fn(DVec3) -> f64) -> bool {
    if whole.iter().all(|&corner| height(corner) >= 0.0) {
        return false;
    }
    kept.clear();
    let mut start = height(whole[0]);
    for (index, &from) in whole.iter().enumerate() {
        let to = *whole.get(index + 1).unwrap_or(&whole[0]);
        let end = height(to);
        if start >= 0.0 {
            kept.push(from);
        }
        // A segment has one edge, not two.
        if (start < 0.0) != (end < 0.0) && (whole.len() > 2 || index == 0) {
            kept.push(from.lerp(to, start / (start - end)));
        }
        start = end;
    }
    true
}
