//! The spring that rapier makes of a chain is hardly damped. A heavy load bounces on it for many seconds, the joints
//! read anything up to twice its weight, and it falls asleep in the middle of a bounce.
//!
//! We put a damper on the chain's tether, which acts only while the chain is longer than it can be.

use rapier3d::prelude::{ImpulseJointHandle, JointAxesMask, PhysicsWorld};

use super::super::Rows;

/// Per second, as an acceleration. It is about critical for a chain that its load stretches by 1 cm.
const DAMPING: f32 = 60.0;
/// The most that it gives, in m/s². It takes no more than this from a load that is knocked back in mid-step.
const MAX_ACCELERATION: f32 = 10.0;
/// A chain within this share of its length counts as taut, whatever the rounding.
const TOLERANCE: f32 = 1e-5;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Damper {
    pub(super) tether: ImpulseJointHandle,
    /// The length of the chain.
    pub(super) length: f32,
}

impl Damper {
    /// Switches it on or off for the next step.
    pub(super) fn prepare(&self, world: &mut PhysicsWorld) -> Option<()> {
        let tether = world.impulse_joints.get(self.tether)?;
        let rows = Rows::of(&world.bodies, tether)?;
        let (row, distance) = (rows.row(0), rows.frames[0].position.distance(rows.frames[1].position));
        let midway = distance + rows.velocity(row).min(0.0) * 0.5 * world.integration_parameters.dt;
        let is_taut = midway >= self.length * (1.0 - TOLERANCE);
        if is_taut == tether.data.motor_axes.is_empty() {
            let inverse_mass: f32 =
                rows.bodies.iter().map(|it| it.mass_properties().effective_inv_mass.max_element()).sum();
            let data = &mut world.impulse_joints.get_mut(self.tether, false)?.data;
            data.motor_axes.set(JointAxesMask::LIN_X, is_taut);
            data.motors[0].damping = DAMPING;
            data.motors[0].max_force = (MAX_ACCELERATION / inverse_mass).min(f32::MAX);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_lets_a_load_bounce_on_its_chain_for_seconds() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        bare.world.integration_parameters.num_solver_iterations = 16;
        let links = bare.chain(&[&[1.0; 20][..], &[200.0]].concat(), Vec3::Y * -0.25, ball());
        bare.run(180);
        assert!(bare.peak(60, |bare| bare.body(links[20]).linvel().y) > 0.1);
    }
}
