//! How far rapier's solver has fallen short on a joint, as a multiple of what is tolerated.

use physics_design::JointDesc;
use physics_design::glam::Vec2;
use rapier3d::prelude::{ImpulseJoint, MotorModel, RigidBodySet};

use super::coordinates::unwrapped;
use super::{Posed, Rows};

/// The error tolerated in an angle, in radians.
const ANGLE: f32 = 0.01;
/// The error tolerated in a length, as a share of the way from one body's centre through the joint to the other's.
const STRETCH: f32 = 0.03;
/// The least and most error tolerated in a length, in metres.
const LENGTHS: (f32, f32) = (0.003, 0.02);
/// A servo may also lag by this share of its distance from the target.
const LAG: f32 = 0.05;

/// The strain of a joint's hard limits and locks.
pub(crate) fn of_limits(desc: &JointDesc, posed: &Posed<'_>) -> f32 {
    let limits = desc.limits.iter().filter(|limit| limit.spring.is_none());
    let strains =
        limits.map(|limit| posed.excess(limit).abs() / tolerance(&posed.rows, limit.coordinate.is_angular()));
    strains.fold(0.0, f32::max)
}

/// The strain of a part's springs: how far from where it is each would have to be to give the force that it gave.
pub(crate) fn of_springs(bodies: &RigidBodySet, part: &ImpulseJoint, substep: f32) -> f32 {
    let Some(rows) = Rows::of(bodies, part) else { return 0.0 };
    let ([first, second], motors) = (rows.frames, &part.data.motors);
    let is_within_its_force = |&axis: &usize| {
        motors[axis].stiffness > 0.0 && motors[axis].impulse.abs() < 0.99 * motors[axis].max_force * substep
    };
    let strains = rows.axes_with_rows(part.data.motor_axes).filter(is_within_its_force).map(|axis| {
        let (motor, row) = (&motors[axis], rows.row(axis));
        let error = if axis < 3 {
            motor.target_pos - row.linear.dot(second.position - first.position)
        } else {
            let turn = first.rotation.conjugate() * second.rotation;
            let sine = turn.xyz()[axis - 3] * turn.w.signum();
            let angle = 2.0 * Vec2::new((1.0 - sine * sine).max(0.0).sqrt(), sine).to_angle();
            unwrapped(motor.target_pos - angle, 0.0)
        };
        let given = -motor.impulse / substep
            * if motor.model == MotorModel::AccelerationBased { rows.response(row, row) } else { 1.0 };
        let damped = motor.damping * (motor.target_vel - rows.velocity(row));
        let lag = error + (damped - given) / motor.stiffness;
        lag.abs() / (tolerance(&rows, axis >= 3) + LAG * (error.abs() + damped.abs() / motor.stiffness))
    });
    strains.fold(0.0, f32::max)
}

fn tolerance(rows: &Rows<'_>, is_angle: bool) -> f32 {
    if is_angle {
        return ANGLE;
    }
    let ends = rows.bodies.iter().zip(rows.frames).filter(|(body, _)| body.is_dynamic());
    let way: f32 = ends.map(|(body, frame)| body.center_of_mass().distance(frame.position)).sum();
    // Far from the origin, no number of substeps gets below the rounding error.
    let rounding = 8.0 * f32::EPSILON * rows.frames[1].position.abs().max_element();
    (STRETCH * way).max(LENGTHS.0).min(LENGTHS.1) + rounding
}
