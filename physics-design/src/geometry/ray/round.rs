//! Solids with a curved side.
//!
//! Each solves a quadratic. The discriminants are built from the line's moment (origin cross direction), as
//! the usual `b * b - a * c` cancels to nothing when the origin is far away.

use glam::DVec3;

use super::flat::{later, slab, sooner};
use super::{Entry, Line};

/// Drops the part along the axis.
const LEVEL: DVec3 = DVec3::new(1.0, 0.0, 1.0);

/// The direction may have any length, 0 included.
#[inline(always)]
pub(super) fn sphere(line: Line, radius: f64) -> Option<Entry> {
    let Line { origin, direction } = line;
    let squared = radius * radius;
    let discriminant = squared * direction.length_squared() - origin.cross(direction).length_squared();
    let (outside, approach) = (origin.length_squared() - squared, -origin.dot(direction));
    if outside <= 0.0 {
        return Some(Entry::INSIDE);
    }
    (discriminant >= 0.0 && approach > 0.0).then(|| {
        let distance = outside / (approach + discriminant.sqrt());
        Entry { distance, normal: line.at(distance) }
    })
}

/// The entry into an endless cylinder around Y.
fn tube(line: Line, radius: f64) -> Option<Entry> {
    sphere(Line { origin: line.origin * LEVEL, direction: line.direction * LEVEL }, radius)
}

pub(super) fn capsule(line: Line, radius: f64, half_segment: f64) -> Option<Entry> {
    let side = tube(line, radius)?;
    let height = line.at(side.distance).y;
    if height.abs() <= half_segment {
        return Some(side);
    }
    // Within the tube and beyond an end, the only way in is through that end's cap.
    sphere(Line { origin: line.origin - DVec3::Y * half_segment.copysign(height), ..line }, radius)
}

pub(super) fn cylinder(line: Line, radius: f64, half_height: f64) -> Option<Entry> {
    let (enter, leave) = between_ends(line, half_height)?;
    from_end(line, enter, leave, |rest| tube(rest, radius))
}

pub(super) fn cone(line: Line, radius: f64, half_height: f64) -> Option<Entry> {
    let (enter, leave) = between_ends(line, half_height)?;
    let slope = radius / (2.0 * half_height);
    from_end(line, enter, leave, |rest| {
        double_cone(Line { origin: rest.origin - DVec3::Y * half_height, ..rest }, slope * slope)
    })
}

/// The stretch of the ray that lies between the planes of the two ends.
fn between_ends(line: Line, half_height: f64) -> Option<(f64, f64)> {
    let (enter, leave) = slab(line.origin.y, line.direction.y, half_height);
    let (enter, leave) = (later(0.0, enter), sooner(f64::MAX, leave));
    (enter <= leave).then_some((enter, leave))
}

/// Tests the side from where the ray comes between the ends. One test thus decides between end and side,
/// and no ray slips through the rim.
fn from_end(line: Line, enter: f64, leave: f64, side: impl Fn(Line) -> Option<Entry>) -> Option<Entry> {
    let entry = side(Line { origin: line.at(enter), ..line })?;
    let normal = if entry.distance == 0.0 { DVec3::Y * -line.direction.y } else { entry.normal };
    let distance = enter + entry.distance;
    (distance <= leave).then_some(Entry { distance, normal })
}

/// The entry into `x * x + z * z <= slope_squared * y * y`.
fn double_cone(line: Line, slope_squared: f64) -> Option<Entry> {
    let Line { origin, direction } = line;
    let form = DVec3::new(1.0, -slope_squared, 1.0);
    let (outside, approach) = (origin.dot(origin * form), -origin.dot(direction * form));
    if outside <= 0.0 {
        return Some(Entry::INSIDE);
    }
    let moment = origin.cross(direction);
    let discriminant = slope_squared * (moment * LEVEL).length_squared() - moment.y * moment.y;
    // A line steeper than the side always meets it, whatever rounding did to the discriminant.
    let steepness = -direction.dot(direction * form);
    let root = later(0.0, discriminant).sqrt();
    let distance = if approach > 0.0 && (discriminant >= 0.0 || steepness > 0.0) {
        outside / (approach + root)
    } else if steepness > 0.0 {
        (root - approach) / steepness
    } else {
        return None;
    };
    let outward = (line.at(distance) * LEVEL).normalize_or_zero();
    let normal = outward + DVec3::Y * slope_squared.sqrt();
    // At the apex, rounding picks the side, and may pick one that faces away.
    let at_apex = DVec3::Y - direction * later(0.0, direction.y);
    Some(Entry { distance, normal: if normal.dot(direction) > 0.0 { at_apex } else { normal } })
}
