//! Rapier keeps a contact where it was at the start of a step. On the rim of a tilted disc the true contact runs
//! ahead, so the force that rights the disc always comes late, and a wobble grows instead of dying down.
//!
//! The contact is moved to the point of the rim that will be lowest at the end of the step.

use physics_design::Geometry;
use physics_design::glam::{Quat, Vec3};

use crate::collide::UPRIGHT;
use crate::contact::{ContactEdit, anchor};

/// The cosine of the most that a contact moves around a rim, 20 degrees. The next corner of the patch is beyond that.
const FARTHEST: f32 = 0.94;
/// A contact that is this near to the rim's lowest point, as a share of the radius, is that point.
const SAME: f32 = 0.03;
/// A disc that is tilted by more than this sine, 45 degrees, rolls like a wheel.
const STEEPEST: f32 = 0.7;

pub(crate) fn has_rim(geometry: &Geometry) -> bool {
    matches!(geometry, Geometry::Cylinder { .. } | Geometry::Cone { .. })
}

pub(crate) fn lead(contact: &mut ContactEdit<'_, '_>) {
    for index in 0..2 {
        let (side, other) = (&contact.sides[index], &contact.sides[1 - index]);
        let (Geometry::Cylinder { radius, half_height } | Geometry::Cone { radius, half_height }) =
            side.shape.desc.geometry
        else {
            continue;
        };
        let (down, axis) = (contact.normal_from(index), side.pose.rotation * Vec3::Y);
        let (now, tilt) = down.reject_from_normalized(axis).normalize_and_length();
        // Spin about its own axis leaves the lowest point where it is.
        let swing = Quat::from_scaled_axis((side.turn - other.turn).reject_from_normalized(axis));
        let ahead = (swing.conjugate() * down).reject_from_normalized(axis).normalize_or_zero();
        if !(UPRIGHT as f32..STEEPEST).contains(&tilt) || now.dot(ahead) < FARTHEST {
            continue;
        }
        let lowest = side.pose.position + axis * half_height.copysign(axis.dot(down)) + now * radius;
        let shift = (ahead - now) * radius;
        let rise = -shift.dot(down);
        for it in contact
            .manifold
            .solver_contacts
            .iter_mut()
            .filter(|it| anchor(it, index).distance(lowest) < SAME * radius)
        {
            let shifts = [shift, shift + down * rise];
            (it.anchor1, it.anchor2) = (it.anchor1 + shifts[index], it.anchor2 + shifts[1 - index]);
            it.dist += rise;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_keeps_a_disc_wobbling_in_a_groove() {
        let mut bare = Bare::new();
        for side in [-1.0, 1.0] {
            let slope = ColliderBuilder::cuboid(1.0, 0.1, 1.0).rotation(Vec3::Z * (0.2 * side));
            bare.fix(Vec3::X * side, slope);
        }
        let disc = body_at(0.0, 0.0, 0.0).rotation(Vec3::X * 0.05).angular_damping(0.2).can_sleep(false);
        let disc = bare.add(disc, ColliderBuilder::cylinder(0.02, 0.25));
        bare.after(1800, disc);
        let spin = bare.peak(60, disc, |disc| disc.angvel().length());
        assert!(spin > 0.1, "{spin} rad/s");
    }
}
