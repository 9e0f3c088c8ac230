use glam::Quat;

use super::{JointCoordinate, Spring};
use crate::exhaustive::members;

/// Drives one coordinate of a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointMotor {
    /// What it drives.
    pub coordinate: JointCoordinate,
    /// Where the spring's stiffness pulls, in metres or radians.
    pub target_position: f32,
    /// The rate towards which it drives, in m/s or rad/s.
    pub target_velocity: f32,
    /// How it pulls. Without a spring it holds the target velocity exactly, as far as `max_force` allows.
    pub spring: Option<Spring>,
    /// The most that it gives, in newtons or N m; [`f32::MAX`] for no limit.
    pub max_force: f32,
}

members!(struct JointMotor: coordinate, target_position, target_velocity, spring, max_force);

impl JointMotor {
    /// A motor that holds `velocity`. At 0 and with a [maximum force](Self::with_max_force) it is friction.
    #[must_use]
    pub const fn velocity(coordinate: JointCoordinate, velocity: f32) -> Self {
        Self {
            coordinate,
            target_position: 0.0,
            target_velocity: velocity,
            spring: None,
            max_force: f32::MAX,
        }
    }

    /// A motor that pulls towards `position` by `spring`.
    #[must_use]
    pub const fn position(coordinate: JointCoordinate, position: f32, spring: Spring) -> Self {
        Self { target_position: position, ..Self::velocity(coordinate, 0.0).with_spring(spring) }
    }

    /// The same motor with another target velocity.
    #[must_use]
    pub const fn with_target_velocity(self, target_velocity: f32) -> Self {
        Self { target_velocity, ..self }
    }

    /// The same motor pulling by `spring`.
    #[must_use]
    pub const fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// The same motor with a limit on its force or torque.
    #[must_use]
    pub const fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }
}

/// Turns a joint's body the short way towards an orientation, as a muscle does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OrientationMotor {
    /// How the body's frame should be turned in the connected frame.
    pub target: Quat,
    /// How it pulls.
    pub spring: Spring,
    /// The most that it gives about each axis, in N m; [`f32::MAX`] for no limit.
    pub max_torque: f32,
}

members!(struct OrientationMotor: target, spring, max_torque);

impl OrientationMotor {
    /// A motor that pulls towards `target` by `spring`.
    #[must_use]
    pub const fn new(target: Quat, spring: Spring) -> Self {
        Self { target, spring, max_torque: f32::MAX }
    }

    /// The same motor with a limit on its torque.
    #[must_use]
    pub const fn with_max_torque(self, max_torque: f32) -> Self {
        Self { max_torque, ..self }
    }
}
