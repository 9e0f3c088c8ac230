//! Rapier has one sleep threshold, on half the speed of a body's farthest point, where the engine has one for speed
//! and one for spin.
//!
//! It is set so that it passes whatever those two pass, and each step restarts the timer of a body that exceeds either.

use physics_design::{BodyDesc, Pose, SleepThresholds};
use rapier3d::prelude::{RigidBody, RigidBodyActivation};

pub(crate) fn set_thresholds(rigid: &mut RigidBody, thresholds: Option<SleepThresholds>, dt: f32) {
    let reach = rigid.mass_properties().max_extent() + rigid.local_center_of_mass().length();
    let activation = rigid.activation_mut();
    (activation.normalized_linear_threshold, activation.angular_threshold) = (-1.0, -1.0);
    if let Some(thresholds) = thresholds {
        activation.normalized_linear_threshold =
            0.5 * (thresholds.linear_speed + thresholds.angular_speed * reach);
        activation.angular_threshold = thresholds.angular_speed;
        // The timer counts a step before that step is solved, so it takes two to know that a body is still.
        activation.time_until_sleep = thresholds.time.max(1.5 * dt);
    }
}

/// Rapier lets a kinematic body, and so all that rests on it, sleep only at a velocity of exactly 0. It derives that
/// from the pose with rounding, so one that stands still is excused from waiting instead.
pub(crate) fn set_standing(kinematic: &mut RigidBody, is_standing: bool) {
    let wait = if is_standing { 0.0 } else { RigidBodyActivation::default_time_until_sleep() };
    kinematic.activation_mut().time_until_sleep = wait;
}

/// Whether a step's motion was within the sleep thresholds. Poses tell that better than velocities, which hum
/// under load.
#[inline]
pub(crate) fn is_still(desc: &BodyDesc, before: Pose, after: Pose, dt: f32) -> bool {
    let Some(sleep) = desc.settings.sleep else { return false };
    let center = desc.mass.center;
    let travel = after.position - before.position + (after.rotation * center - before.rotation * center);
    let turn = 2.0 * (after.rotation * before.rotation.conjugate()).xyz().length();
    travel.length() <= sleep.linear_speed * dt && turn <= sleep.angular_speed * dt
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_stops_a_small_body_that_spins_faster_than_its_threshold() {
        let mut bare = Bare::weightless();
        let top = bare.add(body_at(0.0, 0.0, 0.0).angvel(Vec3::Y), ColliderBuilder::ball(0.01));
        bare.0.bodies[top].activation_mut().angular_threshold = 0.1;
        assert!(bare.after(300, top).is_sleeping());
    }
}
