//! Rapier has one speed limit for a whole world, and a limit on spin that is a share of a turn in each step. It
//! also keeps for ever a velocity along an axis that is locked.
//!
//! We lift its limits, and hold each body to its own limits and locks.

use physics_design::glam::{Quat, Vec3};
use physics_design::{BodySettings, Pose, Velocity};

use crate::dynamics::Body;

/// Rounding may take a speed this far over its limit.
const LIMIT_TOLERANCE: f32 = 1.0001;

#[inline]
pub(crate) fn exceeds_limits(velocity: Velocity, settings: &BodySettings) -> bool {
    let exceeds = |squared: f32, limit: f32| squared > limit * limit * LIMIT_TOLERANCE;
    exceeds(velocity.linear.length_squared(), settings.max_linear_speed)
        || exceeds(velocity.angular.length_squared(), settings.max_angular_speed)
}

/// Slows a body to its limits, and returns the pose that it could have reached within them.
pub(crate) fn hold_to_limits(body: &mut Body, before: Pose, after: Pose, dt: f32) -> Pose {
    let (settings, center) = (body.desc.settings, body.desc.mass.center);
    let limited = |vector: Vec3, limit: f32| vector.as_dvec3().clamp_length_max(f64::from(limit)).as_vec3();
    body.velocity.linear = limited(body.velocity.linear, settings.max_linear_speed);
    body.velocity.angular = limited(body.velocity.angular, settings.max_angular_speed);
    (body.edits.velocity, body.edits.pose) = (true, true);

    let start = before.transform_point(center);
    let travel = limited(after.transform_point(center) - start, settings.max_linear_speed * dt);
    let turn = after.rotation * before.rotation.conjugate();
    let turn = (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis();
    let turn = Quat::from_scaled_axis(limited(turn, settings.max_angular_speed * dt));
    let rotation = (turn * before.rotation).normalize();
    Pose::new(start + travel - rotation * center, rotation)
}

/// The body's velocity without what its locks forbid.
pub(crate) fn unlocked_velocity(body: &Body) -> Velocity {
    let locks = body.desc.settings.locks;
    Velocity::new(
        Vec3::select(locks.linear, Vec3::ZERO, body.velocity.linear),
        Vec3::select(locks.angular, Vec3::ZERO, body.velocity.angular),
    )
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_holds_spin_to_an_eighth_of_a_turn_in_a_step() {
        let mut bare = Bare::weightless();
        let wheel = bare.add(RigidBodyBuilder::dynamic().angvel(Vec3::Y * 100.0), ColliderBuilder::ball(0.3));
        assert!(bare.after(1, wheel).angvel().y < 48.0);
    }

    #[test]
    fn bare_rapier_moves_a_body_along_a_locked_axis() {
        let mut bare = Bare::weightless();
        let body = bare.add(body_at(0.0, 0.0, 0.0).linvel(Vec3::X).lock_translations(), cube(1.0));
        assert!(bare.after(60, body).translation().x > 0.9);
    }
}
