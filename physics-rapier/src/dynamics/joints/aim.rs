//! Parts that are set anew before each step, for what rapier cannot express: soft limits, a least distance, limits
//! and motors on the whole angle, a twist limit far into a swing, and a servo that must go the long way round.
//!
//! The part's X axis is turned to the direction in which the coordinate grows, and a plain limit or motor acts
//! along or about that for one step. A soft limit is a motor that has force only beyond the limit.

use std::f32::consts::{PI, TAU};

use physics_design::glam::{Quat, Vec3};
use physics_design::{JointCoordinate, JointDesc, Pose};
use rapier3d::prelude::{GenericJoint, JointAxesMask};

use super::lower::{axes, first_axis};

/// How far a body may turn within a step before an aimed limit loses sight of it, in radians. Rapier needs both
/// ends of an angle's range, less than a turn apart.
const REACH: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Action {
    HardLimit {
        min: f32,
        max: f32,
    },
    SoftLimit {
        min: f32,
        max: f32,
    },
    /// A twist is taken within half a turn of `middle`.
    Motor {
        target: f32,
        middle: f32,
    },
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Aim {
    coordinate: JointCoordinate,
    action: Action,
}

impl Aim {
    pub(super) fn hard_limit(coordinate: JointCoordinate, min: f32, max: f32) -> Self {
        Self { coordinate, action: Action::HardLimit { min, max } }
    }

    pub(super) fn soft_limit(coordinate: JointCoordinate, min: f32, max: f32) -> Self {
        Self { coordinate, action: Action::SoftLimit { min, max } }
    }

    pub(super) fn motor(coordinate: JointCoordinate, target: f32, middle: f32) -> Self {
        Self { coordinate, action: Action::Motor { target, middle } }
    }

    /// The axes on which the part acts. Rapier's own motors follow any length, so only their target changes.
    pub(super) fn axes(&self) -> JointAxesMask {
        match self.action {
            _ if self.coordinate.is_angular() => JointAxesMask::ANG_X,
            Action::HardLimit { .. } => JointAxesMask::LIN_X,
            _ => axes(self.coordinate),
        }
    }

    /// An axis of the connected frame about which the part turns the body, if it does, for judging its inertia.
    pub(super) fn typical_spin(self) -> Option<Vec3> {
        self.coordinate.is_angular().then(|| self.gradient(Pose::IDENTITY).0)
    }

    /// `relative` is the body's frame in the connected one, and `midway` predicts that for the middle of the step.
    pub(super) fn apply(
        &self,
        part: &mut GenericJoint,
        desc: &JointDesc,
        relative: Pose,
        midway: impl FnOnce() -> Pose,
    ) {
        let (direction, rate) = self.gradient(relative);
        // What rapier measures on the part is `(value - origin) / rate`.
        let mut origin = 0.0;
        if self.coordinate.is_angular() {
            origin = self.measure(relative);
            let turn = Quat::from_rotation_arc(Vec3::X, direction);
            part.local_frame1.rotation = desc.connected_frame.rotation * turn;
            part.local_frame2.rotation =
                (desc.frame.rotation * relative.rotation.conjugate() * turn).normalize();
        } else if matches!(self.action, Action::HardLimit { .. }) {
            part.local_frame1.rotation =
                desc.connected_frame.rotation * Quat::from_rotation_arc(Vec3::X, direction);
        }
        let reach = if self.coordinate.is_angular() { REACH } else { 1e12 };
        let on_part = |value: f32| ((value - origin) / rate).clamp(-reach, reach);

        let axis = first_axis(self.axes());
        match self.action {
            Action::HardLimit { min, max } => {
                (part.limits[axis].min, part.limits[axis].max) = (on_part(min), on_part(max))
            }
            Action::Motor { target, .. } => part.motors[axis].target_pos = on_part(target),
            Action::SoftLimit { min, max } => {
                // Judged at the middle of the step, the spring comes late no more often than early.
                let value = self.measure(midway());
                let motor = &mut part.motors[axis];
                motor.target_pos = on_part(value.clamp(min, max));
                motor.max_force = if (min..=max).contains(&value) { 0.0 } else { f32::MAX };
            }
        }
    }

    /// The coordinate; a twist within half a turn of the middle of its range.
    fn measure(&self, relative: Pose) -> f32 {
        let value = self.coordinate.measure(relative);
        let middle = match self.action {
            Action::HardLimit { min, max } | Action::SoftLimit { min, max } => 0.5 * (min + max),
            Action::Motor { middle, .. } => middle,
        };
        match self.coordinate {
            JointCoordinate::Twist(_) => value - TAU * ((value - middle + PI) / TAU).floor(),
            _ => value,
        }
    }

    /// The unit direction, in the connected frame, of the motion or spin that makes the coordinate grow fastest,
    /// and how fast it then grows.
    fn gradient(&self, relative: Pose) -> (Vec3, f32) {
        let Pose { position, rotation } = relative;
        let unit_or = |vector: Vec3, axis: Vec3| (vector.normalize_or(axis.any_orthonormal_vector()), 1.0);
        match self.coordinate {
            JointCoordinate::Offset(axis) => (axis.unit(), 1.0),
            JointCoordinate::DistanceFrom(axis) => unit_or(position * (Vec3::ONE - axis.unit()), axis.unit()),
            JointCoordinate::Distance => unit_or(position, Vec3::Z),
            JointCoordinate::Twist(axis) => {
                let between = axis.unit() + rotation * axis.unit();
                (between.normalize_or(axis.unit()), 2.0 / between.length().max(0.1))
            }
            JointCoordinate::Swing(axis) => unit_or(axis.unit().cross(rotation * axis.unit()), axis.unit()),
            _ => unit_or(rotation.xyz() * rotation.w.signum(), Vec3::Z),
        }
    }
}
