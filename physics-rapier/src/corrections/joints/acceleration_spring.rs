//! Rapier scales a spring in acceleration mode by the mass that its row would meet if the joint had no locks. A
//! door then swings by the inertia about its middle and not its hinge, at half the frequency asked for.
//!
//! We multiply the spring by the ratio of the two masses.

use rapier3d::prelude::{GenericJoint, JointMotor, MotorModel};

use super::{Posed, Rows, Wrench};

/// Corrects the motors of a part that keeps its frames.
pub(crate) fn scale_acceleration_springs(posed: &Posed<'_>, part: &mut GenericJoint) {
    let rows = Rows::new(posed.rows.bodies, part);
    for axis in rows.axes_with_rows(part.motor_axes) {
        scale_acceleration_spring(posed, rows.row(axis), &mut part.motors[axis]);
    }
}

pub(super) fn scale_acceleration_spring(posed: &Posed<'_>, row: Wrench, motor: &mut JointMotor) {
    if motor.model == MotorModel::AccelerationBased && motor.stiffness + motor.damping > 0.0 {
        let rows = &posed.rows;
        let unlocked = rows.without(row, &rows.locks());
        let ratio = rows.response(row, row) / rows.response(unlocked, unlocked);
        // On an axis that the locks forbid, the ratio is only rounding error.
        if (1.0..1e5).contains(&ratio) {
            motor.stiffness *= ratio;
            motor.damping *= ratio;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_swings_a_door_at_half_the_frequency() {
        let mut bare = Bare::new(Vec3::ZERO);
        let stiffness = std::f32::consts::TAU * std::f32::consts::TAU;
        let (door, _) =
            bare.arm(Vec3::Y * 0.5, 1.0 / 12.0, hinge().motor_position(JointAxis::AngX, 0.5, stiffness, 0.0));
        // At 1 Hz it would be back at its start, and not at the far end.
        bare.run(60);
        assert!(bare.twist(door) > 0.9);
    }
}
