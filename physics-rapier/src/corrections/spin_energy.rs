//! Rapier keeps a body's inertia and lever arms as they were at the start of a step. A splinter that turns far within
//! the step is pushed as if it had not, and can leave the floor with more energy than it came with.
//!
//! A fast spinning body that nothing has done work on loses what it gained, from its spin.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Pose, Velocity};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

use crate::dynamics::{Body, Outcome};
use crate::surface::belts::is_carried;

/// Below this turn in a step, in radians, the gain is too small to see.
const SLOW: f32 = 0.05;
/// A gain of this share of the spin's energy is rounding.
const ROUNDING: f64 = 1e-4;

/// The spin that the body should end the step with, if that is less than it has. It began at `start`, with the
/// velocity that `body` still holds.
#[inline]
pub(crate) fn spin_without_gain(
    world: &PhysicsWorld,
    handle: RigidBodyHandle,
    body: &Body,
    start: Pose,
    end: Outcome,
) -> Option<Vec3> {
    let (rigid, mass) = (world.bodies.get(handle)?, &body.desc.mass);
    let turn = end.velocity.angular * world.integration_parameters.dt;
    if turn.length_squared() < SLOW * SLOW || !rigid.gyroscopic_forces_enabled() || !mass.mass.is_finite() {
        return None;
    }
    let of_spin = |pose: Pose, Velocity { angular, .. }| {
        let principal = ((pose.rotation * mass.inertia_rotation).conjugate() * angular).as_dvec3();
        0.5 * (principal * principal).dot(mass.inertia.as_dvec3())
    };
    let gravity = (world.gravity * body.desc.settings.gravity_scale).as_dvec3();
    let of_center = |pose: Pose, Velocity { linear, .. }| {
        let center: DVec3 = pose.position.as_dvec3() + (pose.rotation * mass.center).as_dvec3();
        f64::from(mass.mass) * (0.5 * linear.as_dvec3().length_squared() - gravity.dot(center))
    };
    let spin = of_spin(end.pose, end.velocity);
    let gain = spin - of_spin(start, body.velocity) + of_center(end.pose, end.velocity)
        - of_center(start, body.velocity);
    (gain > ROUNDING * spin && is_left_alone(world, handle)?)
        .then(|| end.velocity.angular * (1.0 - gain / spin).max(0.0).sqrt() as f32)
}

/// Whether it has no force, joint or soft body on it, and touches only ground that stands still.
fn is_left_alone(world: &PhysicsWorld, handle: RigidBodyHandle) -> Option<bool> {
    let rigid = world.bodies.get(handle)?;
    let pairs = rigid.colliders().iter().flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
    let touched =
        pairs.filter(|pair| pair.has_any_active_contact()).flat_map(|pair| [pair.collider1, pair.collider2]);
    let mut others =
        touched.filter_map(|it| world.colliders.get(it)?.parent()).filter(|&other| other != handle);
    let is_still = |other: RigidBodyHandle| {
        let other = &world.bodies[other];
        other.is_fixed() || (other.is_kinematic() && other.vels().is_zero())
    };
    let mut attachments = world.soft_bodies.iter().flat_map(|(_, soft)| soft.particle_attachments());
    Some(
        rigid.user_force() == Vec3::ZERO
            && rigid.user_torque() == Vec3::ZERO
            && world.impulse_joints.attached_joints(handle).next().is_none()
            && attachments.all(|attachment| attachment.body != handle)
            && others.all(is_still)
            && !is_carried(world, rigid),
    )
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_gives_a_dropped_splinter_energy() {
        // As the height to which it would lift the body.
        let energy = |body: &RigidBody| {
            let mass = &body.mass_properties().local_mprops;
            let spin = (*body.rotation() * mass.principal_inertia_local_frame).conjugate() * body.angvel();
            let twice =
                (spin * spin).dot(mass.principal_inertia()) * mass.inv_mass + body.linvel().length_squared();
            body.center_of_mass().y + twice / (2.0 * 9.81)
        };
        let gain = |drop: u8| {
            let mut bare = Bare::with_floor();
            let corners =
                [Vec3::X * -0.5, Vec3::X * 0.5, Vec3::new(0.0, 0.03, 0.02), Vec3::new(0.1, -0.01, 0.04)];
            let body = body_at(0.0, 1.5, 0.0).rotation(Vec3::new(0.5, 1.0, 0.3) * f32::from(drop));
            let splinter = bare
                .add(body.gyroscopic_forces_enabled(true), ColliderBuilder::convex_hull(&corners).unwrap());
            let energies: Vec<f32> = (0..120).map(|_| energy(bare.after(1, splinter))).collect();
            energies.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max)
        };
        let most = (0..20).map(gain).fold(0.0, f32::max);
        assert!(most > 0.05, "{most} m");
    }
}
