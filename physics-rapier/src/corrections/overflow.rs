//! Rapier squares whatever speed a force gives a body. An infinity then spreads to all that the body touches.
//!
//! A force is cut to what still leaves the body far above any speed limit. One that cannot even be stated as an
//! acceleration never reaches rapier, and its body is reported as diverged.

use physics_design::glam::Vec3;
use rapier3d::prelude::RigidBody;

/// The most that a force may change a speed or spin in one step.
const MAX_SPEED_CHANGE: f64 = 1e9;

/// The force and torque for rapier, whose masses are `mass_scale` times the real ones.
pub(crate) fn limit_load(
    rigid: &RigidBody,
    mass_scale: f32,
    force: Vec3,
    torque: Vec3,
    dt: f32,
) -> Option<(Vec3, Vec3)> {
    let mass = &rigid.mass_properties().local_mprops;
    let limited = |load: Vec3, inverse_mass: f32| {
        let load = load.as_dvec3() * f64::from(mass_scale);
        let acceleration = load.length() * f64::from(inverse_mass);
        let excess = (acceleration * f64::from(dt) / MAX_SPEED_CHANGE).max(1.0);
        (acceleration <= f64::from(f32::MAX)).then(|| (load / excess).as_vec3())
    };
    limited(force, mass.inv_mass).zip(limited(torque, mass.inv_principal_inertia.max_element()))
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_does_not_move_a_body_under_a_vast_force() {
        let mut bare = Bare::weightless();
        let body = bare.add(body_at(0.0, 0.0, 0.0), cube(1.0));
        bare.0.bodies[body].add_force(Vec3::X * 1e30, true);
        assert_eq!(bare.after(1, body).translation(), Vec3::ZERO);
    }
}
