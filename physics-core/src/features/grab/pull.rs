//! A spring from a point of a body to a point that the game moves. It is solved implicitly, so it is stable at
//! any frequency, and feels the same on any mass.

use std::f32::consts::TAU;

use physics_design::glam::{DMat3, Vec3};
use physics_design::{ColliderKind, Velocity};

use super::{Grab, GrabState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::{MAX_MASS, MAX_SPEED};
use crate::features::volume::gravity_on;
use crate::world::PhysicsManager;
use crate::world::view::ColliderRef;

impl GrabState {
    pub(super) fn pull(
        &self,
        physics: &mut PhysicsManager,
        entity: Entity,
        dt: f32,
    ) -> Result<(), PhysicsError> {
        let Grab { frequency, damping_ratio, max_acceleration, angular_damping } = self.grab;
        let (pose, body) = (physics.world_transform(entity)?.pose(), physics.collider(entity)?);
        let point = pose.transform_point(self.anchor);
        if body.kind() != ColliderKind::Dynamic
            || !physics.is_active(entity)?
            || !check::is_sound(point.into())
        {
            return Ok(());
        }
        // The spin is slowed about the held point, so that a dangling body stops swinging too.
        let arm = point - body.center_of_mass();
        let spin = body.angular_velocity() / (1.0 + angular_damping * dt);
        let velocity = Velocity::new(body.velocity_at_point(point) - spin.cross(arm), spin);

        let rate = TAU * frequency;
        let resistance = (2.0 * damping_ratio + rate * dt) * rate;
        let spring = (self.target - point) * (rate * rate)
            - (velocity.linear + velocity.angular.cross(arm)) * resistance;
        let weight = if body.mass().is_finite() {
            gravity_on(physics, entity) * body.settings().gravity_scale
        } else {
            Vec3::ZERO
        };
        let acceleration = spring / (1.0 + resistance * dt) - weight;
        let force = point_mass(&body, physics, arm)? * acceleration.as_dvec3();
        let strength = f64::from(max_acceleration) * f64::from(body.mass().min(MAX_MASS));
        let force = force.clamp_length_max(strength).as_vec3();

        let mut body = physics.collider_mut(entity)?;
        // A body whose motion is about to leave the limits is not pulled, so that the frame does not fail.
        let is_tame =
            [velocity.linear, velocity.angular].iter().all(|&part| check::is_within(part, MAX_SPEED));
        if !is_tame || !arm.cross(force).is_finite() {
            return Ok(());
        }
        body.set_velocity(velocity)?;
        body.apply_force_at_point(force, point)
    }
}

/// The force that a unit of acceleration takes at `arm` from the centre of mass.
fn point_mass(body: &ColliderRef<'_>, physics: &PhysicsManager, arm: Vec3) -> Result<DMat3, PhysicsError> {
    let (mass, locks) = (body.mass_properties(), body.settings().locks);
    let axes = physics.world_transform(body.entity())?.rotation * mass.inertia_rotation;
    let [x, y, z] = Vec3::AXES.map(|push| {
        let torque = Vec3::select(locks.angular, Vec3::ZERO, arm.cross(push));
        let spin = Vec3::select(locks.angular, Vec3::ZERO, axes * (axes.conjugate() * torque / mass.inertia));
        (Vec3::select(locks.linear, Vec3::ZERO, push / mass.mass) + spin.cross(arm)).as_dvec3()
    });
    // This is the least-squares inverse: along a direction in which the body cannot move, it asks for nothing.
    let mobility = DMat3::from_cols(x, y, z);
    let squared = mobility * mobility;
    Ok((squared + DMat3::IDENTITY * (1e-10 * squared.diagonal().element_sum())).inverse() * mobility)
}
