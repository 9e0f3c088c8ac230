//! Rapier reuses a pair's contacts, with their lever arms, until it has moved by 5 cm or turned by 11 degrees. That
//! is most of a small body, makes a rider spiral off a turntable, and leaves the contacts of a static shape behind
//! after a short move.
//!
//! It reuses nothing of a collider with a hook. So static and kinematic shapes always have the hook that corrects
//! contacts, and so does a body that has a rim, or is small, fast or spinning. The rest, which make up piles, keep the saving.
//!
//! Reused contacts between the limbs of a ragdoll can also feed a tremor that keeps it awake. So a jointed body that is
//! settling down to sleep has a hook too.

use rapier3d::prelude::{ActiveHooks, PhysicsWorld, RigidBody, RigidBodyHandle};

use crate::dynamics::Body;

/// How far a pair may move before its contacts are worked out again, in metres.
pub(crate) const RECYCLE_DISTANCE: f32 = 0.02;
/// A body whose inner radius is less than this is small, in metres.
const SMALL: f32 = 0.04;
/// One that moves farther in a step is fast, in metres.
const FAST: f32 = 0.04;
/// One that turns farther in a step is spinning, in radians.
const SPINNING: f32 = 0.05;
/// A body is settling if it is within this many times the speeds at which it would sleep.
const SETTLING: f32 = 10.0;

#[inline]
pub(crate) fn needs_fresh_contacts(body: &Body, dt: f32) -> bool {
    let velocity = body.velocity;
    body.has_rim
        || body.size.inner_radius < SMALL
        || velocity.linear.length_squared() * dt * dt > FAST * FAST
        || velocity.angular.length_squared() * dt * dt > SPINNING * SPINNING
}

/// Makes rapier work out a body's contacts anew, where it would reuse them. Only a new shape does that.
pub(crate) fn redo_contacts(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    for &handle in world.bodies.get(body).map_or(&[][..], RigidBody::colliders) {
        if let Some(collider) = world.colliders.get_mut(handle) {
            collider.set_shape(collider.shared_shape().clone());
        }
    }
}

/// Gives a jointed body a hook while it is settling. It is one that is never called, and setting it wakes nothing.
pub(crate) fn hook_while_settling(world: &mut PhysicsWorld, body: &Body) -> Option<()> {
    const IDLE: ActiveHooks = ActiveHooks::FILTER_INTERSECTION_PAIR;
    let (sleep, velocity) = (body.desc.settings.sleep?, body.velocity);
    let is_settling = velocity.linear.length() < SETTLING * sleep.linear_speed
        && velocity.angular.length() < SETTLING * sleep.angular_speed;
    for &handle in world.bodies.get(body.handle?)?.colliders() {
        let hooks = world.colliders.get(handle)?.active_hooks();
        if hooks.contains(IDLE) != is_settling {
            world.colliders.get_mut(handle)?.set_active_hooks(hooks ^ IDLE);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_leaves_a_box_in_the_air_when_its_floor_is_lowered_a_little() {
        let mut bare = Bare::new();
        let floor = bare.fix(Vec3::Y * -0.5, cube(1.0));
        let rider = bare.add(body_at(0.0, 0.25, 0.0), cube(0.5));
        bare.after(10, rider);
        bare.0.bodies[floor].set_translation(Vec3::Y * -0.53, true);
        let gap = bare.after(60, rider).translation().y - 0.22;
        assert!(gap > 0.02, "{gap} m");
    }
}
