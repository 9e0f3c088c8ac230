//! Rapier has no least distance, no soft limit, no motor on a swing, and nothing on the whole angle. It measures and
//! applies a twist about the connected frame's axis, which goes wrong as the body swings away from that. Its servos
//! turn the short way even where a limit blocks it, and one on a distance cannot start from 0.
//!
//! We give each of these a part of its own, and linearise it before every step: the part's X axis is turned to the
//! direction in which the coordinate grows, and a plain limit or motor acts along or about that for one step.

use physics_design::glam::{Quat, Vec3};
use physics_design::{JointCoordinate, JointDesc};
use rapier3d::prelude::{GenericJoint, JointAxesMask, JointMotor, MotorModel};

use super::acceleration_spring::scale_acceleration_spring;
use super::{Posed, axes, first_axis, set_range, soft_limit};

/// How far a linearised angle may change within a step, in radians. Rapier needs both ends of an angle's range,
/// less than a turn apart.
pub(super) const REACH: f32 = 2.5;
/// Anchors closer than this have no direction between them, in metres.
const COINCIDENT: f32 = 1e-5;
/// How far such anchors are set apart for one step, in metres.
const NUDGE: f32 = 1e-3;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Action {
    HardLimit {
        min: f32,
        max: f32,
    },
    SoftLimit {
        min: f32,
        max: f32,
        spring: JointMotor,
    },
    /// A twist is taken within half a turn of `middle`.
    Motor {
        motor: JointMotor,
        middle: f32,
    },
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LinearisedRow {
    pub(crate) coordinate: JointCoordinate,
    pub(crate) action: Action,
}

/// Whether a motor on `coordinate` would have to start from anchors in the same place.
pub(crate) fn starts_from_nothing(posed: &Posed<'_>, coordinate: JointCoordinate) -> bool {
    !coordinate.is_signed() && coordinate.measure(posed.relative) < COINCIDENT
}

impl LinearisedRow {
    /// Gives a blank part the one row that this needs.
    pub(crate) fn declare(&self, part: &mut GenericJoint) {
        let axes = self.axes();
        if axes.bits().count_ones() > 1 {
            part.coupled_axes = axes;
        }
        match self.action {
            Action::HardLimit { .. } => part.limit_axes = axes,
            _ => part.motor_axes = axes,
        }
    }

    /// The axes on which the part acts. Rapier's own motors follow any length, so their frames need not turn.
    fn axes(&self) -> JointAxesMask {
        match self.action {
            _ if self.coordinate.is_angular() => JointAxesMask::ANG_X,
            Action::HardLimit { .. } => JointAxesMask::LIN_X,
            _ => axes(self.coordinate),
        }
    }

    pub(super) fn axis(&self) -> usize {
        first_axis(self.axes())
    }

    /// Sets `part` for a step of `dt` seconds. Its last substep took `substep` seconds.
    pub(crate) fn apply(
        &self,
        part: &mut GenericJoint,
        desc: &JointDesc,
        posed: &Posed<'_>,
        dt: f32,
        substep: f32,
    ) {
        let (coordinate, axis) = (self.coordinate, self.axis());
        let (direction, rate) = posed.gradient(coordinate);
        self.place(part, desc, posed, direction);
        let middle = match self.action {
            Action::HardLimit { min, max } | Action::SoftLimit { min, max, .. } => min.midpoint(max),
            Action::Motor { middle, .. } => middle,
        };
        let value = posed.measure(coordinate, middle);
        let (origin, reach) = if coordinate.is_angular() { (value, REACH) } else { (0.0, 1e12) };
        let on_part = |value: f32| ((value - origin) / rate).clamp(-reach, reach);

        let impulse = part.motors[axis].impulse;
        let mut motor = match self.action {
            Action::HardLimit { min, max } => {
                return set_range(part, axis, [min, max].map(on_part));
            }
            Action::Motor { motor, .. } => motor,
            Action::SoftLimit { min, max, spring } => {
                let motion = posed.motion(coordinate);
                soft_limit::motor(spring, [min, max], value, &motion, impulse / (substep * rate), dt)
            }
        };
        motor.impulse = impulse;
        motor.target_pos = on_part(motor.target_pos);
        motor.target_vel /= rate;
        motor.max_force = (motor.max_force * rate).min(f32::MAX);
        if motor.model == MotorModel::ForceBased {
            motor.stiffness *= rate * rate;
            motor.damping *= rate * rate;
        }
        scale_acceleration_spring(posed, posed.row(coordinate), &mut motor);
        part.motors[axis] = motor;
    }

    /// Sets the part's frames. Those of an angle come to coincide, so rapier measures it from its present value.
    fn place(&self, part: &mut GenericJoint, desc: &JointDesc, posed: &Posed<'_>, direction: Vec3) {
        let (connected, turn) = (desc.connected_frame, Quat::from_rotation_arc(Vec3::X, direction));
        match self.action {
            _ if self.coordinate.is_angular() => {
                part.local_frame1.rotation = connected.rotation * turn;
                part.local_frame2.rotation =
                    (desc.frame.rotation * posed.relative.rotation.conjugate() * turn).normalize();
            }
            Action::HardLimit { .. } => part.local_frame1.rotation = connected.rotation * turn,
            _ => {
                let mut nudge = Vec3::ZERO;
                if starts_from_nothing(posed, self.coordinate) {
                    // The body leaves the way that it would fall, if it can.
                    let fall = posed.rows.frames[0].rotation.conjugate() * posed.fall;
                    nudge = (fall * posed.free_axes(self.coordinate)).normalize_or(direction) * NUDGE;
                }
                part.local_frame1.translation = connected.transform_point(-nudge);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_twists_a_swung_body_past_its_target() {
        let mut bare = Bare::new(Vec3::ZERO);
        let (body, _) = bare.arm(Vec3::ZERO, 1.0, ball().motor_position(JointAxis::AngX, 1.5, 400.0, 40.0));
        bare.body(body).set_rotation(Quat::from_rotation_z(1.0), true);
        bare.run(180);
        assert!(bare.twist(body) > 1.7);
    }

    #[test]
    fn rapier_ignores_a_least_distance() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let body = bare.add(Vec3::Y * 1.5, 1.0, 1.0);
        bare.join([bare.ground, body], distance().limits(JointAxis::LinX, [1.0, 2.0]));
        bare.run(30);
        assert!(bare.body(body).translation().length() < 0.5);
    }

    #[test]
    fn rapier_ignores_a_motor_on_a_swing() {
        let mut bare = Bare::new(Vec3::ZERO);
        let swing = ball().coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z);
        let (body, _) = bare.arm(Vec3::ZERO, 1.0, swing.motor_position(JointAxis::AngY, 0.0, 400.0, 40.0));
        bare.body(body).set_rotation(Quat::from_rotation_y(1.0), true);
        bare.run(60);
        assert!(bare.body(body).rotation().angle_between(Quat::IDENTITY) > 0.99);
    }

    #[test]
    fn rapier_cannot_drive_a_distance_from_zero() {
        let mut bare = Bare::new(Vec3::ZERO);
        let (body, _) =
            bare.arm(Vec3::ZERO, 1.0, distance().motor_position(JointAxis::LinX, 1.0, 400.0, 40.0));
        bare.run(60);
        assert_eq!(bare.body(body).translation(), Vec3::ZERO);
    }

    #[test]
    fn rapier_turns_the_short_way_into_a_limit() {
        let mut bare = Bare::new(Vec3::ZERO);
        let servo =
            hinge().limits(JointAxis::AngX, [-2.6, 2.6]).motor_position(JointAxis::AngX, -2.5, 400.0, 40.0);
        let (body, _) = bare.arm(Vec3::ZERO, 1.0, servo);
        bare.body(body).set_rotation(Quat::from_rotation_x(2.5), true);
        bare.run(120);
        assert!(bare.twist(body) > 2.5);
    }
}
