//! Checks a joint's definition.

use physics_design::{JointCoordinate, JointLimit, JointMotor, OrientationMotor};

use super::Joint;
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_COORDINATE, MAX_JOINT_TERMS, MAX_SPEED};

impl Joint {
    /// Returns the joint with its axis and rotations at unit length.
    pub(in crate::features) fn checked(mut self) -> Result<Self> {
        check::position("anchor", self.anchor)?;
        self.axis = check::direction("axis", self.axis)?;
        self.rotation = check::rotation("rotation", self.rotation)?;
        if let Some(anchor) = self.connected_anchor {
            check::position("connected_anchor", anchor)?;
        }
        if let Some(rotation) = &mut self.connected_rotation {
            *rotation = check::rotation("connected_rotation", *rotation)?;
        }
        if self.limits.len() + self.motors.len() > MAX_JOINT_TERMS {
            return Err(PhysicsError::LimitExceeded {
                what: "limits and motors on one joint",
                limit: MAX_JOINT_TERMS,
            });
        }
        self.limits.iter().try_for_each(|&limit| check_limit(limit).map(drop))?;
        self.motors.iter().try_for_each(|&motor| check_motor(motor).map(drop))?;
        self.orientation_motor = self.orientation_motor.map(check_orientation_motor).transpose()?;
        for (name, threshold) in [("break_force", self.break_force), ("break_torque", self.break_torque)] {
            threshold.map(|value| check::non_negative(name, value)).transpose()?;
        }
        self.checked_transmission()
    }
}

/// The least that a bound or target of `coordinate` can be.
fn lowest(coordinate: JointCoordinate) -> f32 {
    if coordinate.is_signed() { -MAX_COORDINATE } else { 0.0 }
}

pub(super) fn check_limit(limit: JointLimit) -> Result<JointLimit> {
    let JointLimit { coordinate, min, max, spring, .. } = limit;
    // Each bound may be any distance out on its own side, which is how it is left open.
    check::in_range("limit min", min, f32::MIN..=MAX_COORDINATE)?;
    check::in_range("limit max", max, lowest(coordinate)..=f32::MAX)?;
    if min > max {
        return Err(PhysicsError::invalid(
            "limit min",
            min,
            format_args!("at most the max of {coordinate:?}, {max:?}"),
        ));
    }
    spring.map(check::spring).transpose().map(|_| limit)
}

pub(super) fn check_motor(motor: JointMotor) -> Result<JointMotor> {
    check::in_range("target_position", motor.target_position, lowest(motor.coordinate)..=MAX_COORDINATE)?;
    check::in_range("target_velocity", motor.target_velocity, -MAX_SPEED..=MAX_SPEED)?;
    check::non_negative("max_force", motor.max_force)?;
    motor.spring.map(check::spring).transpose().map(|_| motor)
}

pub(super) fn check_orientation_motor(mut motor: OrientationMotor) -> Result<OrientationMotor> {
    motor.target = check::rotation("orientation_motor target", motor.target)?;
    check::spring(motor.spring)?;
    check::non_negative("max_torque", motor.max_torque).map(|_| motor)
}
