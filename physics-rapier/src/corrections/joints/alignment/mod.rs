//! Rapier closes the whole error of a lock in one substep. For a joint added out of line that takes hundreds of metres
//! a second, and whatever of that speed it fails to take back afterwards throws the bodies away, spinning.
//!
//! We move the bodies into line ourselves. Where something else holds both of them, we have rapier close the error
//! evenly over a fraction of a second. A rod, whose motor would keep all such speed, is a plain limit until it has
//! its length.

mod shift;

use std::borrow::Cow;

use physics_design::JointDesc;
use rapier3d::prelude::GenericJoint;

pub(crate) use self::shift::shift_into_line;
use super::{Posed, is_lock, rod_motor};

/// A new joint is out of line with an error above this, in metres or radians.
const TOLERANCE_WHEN_NEW: f32 = 0.01;
/// The same after an edit or a teleport. A game that moves an end in every step expects the other to keep up.
const TOLERANCE_LATER: f32 = 0.5;
/// The speed at which a small error closes, in m/s or rad/s. Rapier uses the same for limits and contacts.
const SPEED: f32 = 3.0;
/// A larger error closes within this time, in seconds...
const DURATION: f32 = 0.25;
/// ...unless it would take more than this speed.
const MAX_SPEED: f32 = 100.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Alignment {
    /// The time in which the locks are to be closed, in seconds; 0 if they are.
    remaining: f32,
    has_loose_rod: bool,
}

impl Alignment {
    pub(crate) fn is_under_way(&self) -> bool {
        self.remaining > 0.0 || self.has_loose_rod
    }

    /// Whether a joint's locks, and its rods, are out of line.
    pub(crate) fn is_needed(desc: &JointDesc, posed: &Posed<'_>, is_new: bool) -> [bool; 2] {
        errors(desc, posed).map(|error| error > tolerance(is_new))
    }

    /// Call it before the step after an edit, and before every step while it is under way.
    pub(crate) fn update(&mut self, desc: &JointDesc, posed: &Posed<'_>, is_new: bool, dt: f32) {
        let [of_locks, of_rods] = errors(desc, posed);
        self.has_loose_rod = of_rods > tolerance(is_new || self.has_loose_rod);
        if self.remaining > 0.0 {
            self.remaining -= dt;
        } else if of_locks > tolerance(is_new) {
            self.remaining = (of_locks / SPEED).min(DURATION).max(dt);
        }
        if self.remaining > 0.0 {
            self.remaining = self.remaining.max(of_locks / MAX_SPEED);
        }
    }

    /// Opens a rod of the wrong length on the side that it has yet to reach.
    pub(crate) fn loosen_rods(&self, desc: &mut Cow<'_, JointDesc>, posed: &Posed<'_>) {
        if self.has_loose_rod {
            for limit in desc.to_mut().limits.iter_mut().filter(|limit| rod_motor(limit).is_some()) {
                if posed.excess(limit) > 0.0 { limit.min = 0.0 } else { limit.max = f32::MAX }
            }
        }
    }

    /// Slows the rate at which `main` closes its error, and leaves it as rigid as it was.
    pub(crate) fn slow_down(&self, main: &mut GenericJoint) {
        if self.remaining > 0.0 {
            // Rapier closes an error in a substep plus twice the damping ratio over the angular frequency.
            main.softness.damping_ratio = 0.5 * self.remaining * main.softness.angular_frequency();
        }
    }
}

fn tolerance(is_new: bool) -> f32 {
    if is_new { TOLERANCE_WHEN_NEW } else { TOLERANCE_LATER }
}

/// The largest error of a lock, and of a rod.
fn errors(desc: &JointDesc, posed: &Posed<'_>) -> [f32; 2] {
    [is_lock, |limit: &_| rod_motor(limit).is_some()].map(|is_of_kind| {
        let limits = desc.limits.iter().filter(|limit| is_of_kind(limit));
        limits.map(|limit| posed.excess(limit).abs()).fold(0.0, f32::max)
    })
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_throws_bodies_that_are_joined_out_of_line() {
        let spin = |offset: f32| {
            let mut bare = Bare::new(Vec3::ZERO);
            let ends = [(Vec3::ZERO, 1.0), (Vec3::new(1.0, offset, 0.0), 30.0)];
            let ends = ends.map(|(position, mass)| bare.add(position, mass, 0.05 * mass));
            bare.join(ends, slider().local_anchor2(Vec3::Z));
            bare.run(10);
            bare.body(ends[0]).angvel().length()
        };
        let spins = [2.0, 5.0, 9.0].map(spin);
        assert!(spins.iter().any(|&spin| spin > 1.0), "{spins:?}");
    }
}
