//! Makes one patch of those that a slow body has on the gentle slopes of one surface.
//!
//! Each point keeps its own distance, so the body rests where it would. Only the direction of the push is shared,
//! which matters as far as the body moves along the surface before its contacts are worked out again.

use physics_design::glam::DVec3;
use physics_lite::pieces::{Convex, Core};

use super::Patches;

/// How far off a gap may be at the end of a step, as a share of the body's reach and at most in metres.
const ERROR: (f64, f64) = (0.005, 2e-3);
/// The widest angle between two normals that are blended, in radians.
const WIDEST: f64 = 0.17;
/// A patch that is this much higher than the deepest, as a share of the error, has no say in the normal.
const IDLE: f64 = 1.0;
/// A capsule that touches two faces this near along its axis, as a share of its radius, lies in a crease.
const CREASE: f64 = 0.3;

/// `travel` is how far the shape moved over the surface in the last step, in metres.
pub(super) fn blend(patches: &mut Patches, shape: &Convex<'_>, travel: f64) {
    let axis = match shape.core {
        Core::Segment(half) => half.try_normalize(),
        Core::Cuboid(_) | Core::Hull(..) => None,
        // These roll on one point, and rest in a hollow only by its several normals.
        Core::Point | Core::Cylinder(_) | Core::Cone(_) | Core::Triangle(_) => return,
    };
    let Some(lead) =
        (0..patches.len()).min_by(|&a, &b| patches[a].distance().total_cmp(&patches[b].distance()))
    else {
        return;
    };
    let error = (ERROR.0 * (shape.reach + shape.radius)).min(ERROR.1);
    let angle = (error / travel).min(WIDEST);
    let (normal, lowest) = (patches[lead].normal, patches[lead].distance());
    let place_of = |patches: &Patches, index: usize| {
        Some((patches[index].deepest()?.position + patches[index].normal * shape.radius).dot(axis?))
    };
    let lead_place = place_of(patches, lead);

    let (mut lead, mut sum) = (lead, normal);
    for index in (0..patches.len()).rev() {
        let is_crease = |(a, b): (f64, f64)| (a - b).abs() < CREASE * shape.radius;
        if index == lead
            || patches[index].normal.dot(normal) < 1.0 - 0.5 * angle * angle
            || place_of(patches, index).zip(lead_place).is_some_and(is_crease)
        {
            continue;
        }
        let Ok([into, other]) = patches.get_disjoint_mut([lead, index]) else { continue };
        let weight = (1.0 - (other.distance().max(0.0) - lowest.max(0.0)) / (IDLE * error)).max(0.0);
        sum += other.normal * weight;
        other.turn_to(normal, shape.radius);
        into.points.extend_from_slice(&other.points);
        into.is_uneven = true;
        lead = if lead + 1 == patches.len() { index } else { lead };
        patches.swap_remove(index);
    }
    if patches[lead].is_uneven {
        patches[lead].turn_to(sum.normalize(), shape.radius);
    }
}

impl super::Patch {
    /// The points move around a shape that is rounded by `radius`, so that the push still goes through its axis.
    fn turn_to(&mut self, normal: DVec3, radius: f64) {
        let shift = (std::mem::replace(&mut self.normal, normal) - normal) * radius;
        self.points.iter_mut().for_each(|point| point.position += shift);
    }
}
