//! Solids bounded by planes. A line is inside from the last plane that it enters to the first that it leaves.

use glam::DVec3;

use super::{Entry, Line};
use crate::HullPlane;

/// The distances between which a line is within `half` of 0 on one axis.
///
/// A line along a face gives NaN for that face. Callers ignore it, which makes the face part of the solid.
#[inline(always)]
pub(super) fn slab(origin: f64, direction: f64, half: f64) -> (f64, f64) {
    let (ahead, pace) = (half.copysign(direction), direction.recip());
    ((-ahead - origin) * pace, (ahead - origin) * pace)
}

/// The larger, or `known` if `other` is NaN. Unlike `f64::max` it is one instruction.
#[inline(always)]
pub(super) fn later(known: f64, other: f64) -> f64 {
    if other > known { other } else { known }
}

/// The smaller, or `known` if `other` is NaN.
#[inline(always)]
pub(super) fn sooner(known: f64, other: f64) -> f64 {
    if other < known { other } else { known }
}

#[inline(always)]
pub(super) fn cuboid(Line { origin, direction }: Line, half: DVec3) -> Option<Entry> {
    let x = slab(origin.x, direction.x, half.x);
    let y = slab(origin.y, direction.y, half.y);
    let z = slab(origin.z, direction.z, half.z);
    let enter = later(later(later(0.0, x.0), y.0), z.0);
    let leave = sooner(sooner(sooner(f64::MAX, x.1), y.1), z.1);
    (enter <= leave).then(|| {
        let axis = if enter == x.0 {
            DVec3::X
        } else if enter == y.0 {
            DVec3::Y
        } else {
            DVec3::Z
        };
        Entry { distance: enter, normal: axis * -direction }
    })
}

pub(super) fn plane(Line { origin, direction }: Line) -> Option<Entry> {
    if origin.y <= 0.0 {
        return Some(Entry::INSIDE);
    }
    // Any flatter, and the ray is parallel but for rounding.
    (direction.y < -1e-12).then(|| Entry { distance: -origin.y / direction.y, normal: DVec3::Y })
}

pub(super) fn hull(line: Line, planes: &[HullPlane], scale: DVec3) -> Option<Entry> {
    let Line { origin, direction } = line.unscaled(scale);
    let (mut entry, mut leave) = (Entry::INSIDE, f64::MAX);
    for plane in planes {
        let normal = plane.normal.as_dvec3();
        let (height, descent) = (normal.dot(origin) - f64::from(plane.offset), -normal.dot(direction));
        if descent > 0.0 {
            if height > entry.distance * descent {
                entry = Entry { distance: height / descent, normal };
            }
        } else if height > 0.0 {
            return None;
        } else if descent < 0.0 {
            leave = sooner(leave, height / descent);
        }
        if entry.distance > leave {
            return None;
        }
    }
    // Normals scale inversely, which also keeps them outward in a mirror.
    Some(Entry { normal: entry.normal / scale, ..entry })
}
