//! The locks, limits and motors of a machine's joints, as rapier left them.

use physics_design::{Axis, JointCoordinate};
use rapier3d::prelude::{ImpulseJoint, MotorModel};

use super::super::coordinates::unwrapped;
use super::super::{Rows, Wrench};
use super::machine::{Machine, Stepped};
use super::row::Row;

/// A motor counts as no stronger than one that gives its whole machine this acceleration, in m/s². One without a
/// limit that runs into a stop would otherwise have no force to settle at.
const MAX_DRIVE: f32 = 1e4;
/// A limit that is farther out than this is open.
const OPEN: f32 = 1e11;

impl Machine {
    pub(super) fn add_joint_rows(&self, stepped: &Stepped<'_>, rows: &mut Vec<Row>) {
        let strongest = MAX_DRIVE * self.members.iter().map(|it| it.mass * it.extent.max(1.0)).sum::<f32>();
        for (place, member) in self.members.iter().enumerate() {
            for (a, b, _, part) in stepped.world.impulse_joints.attached_joints(member.handle) {
                if self.lists(stepped.world, place, if a == member.handle { b } else { a }) {
                    self.add_part(stepped, part, strongest, rows);
                }
            }
        }
    }

    fn add_part(&self, stepped: &Stepped<'_>, part: &ImpulseJoint, strongest: f32, rows: &mut Vec<Row>) {
        let Some(posed) = Rows::of(&stepped.world.bodies, part) else { return };
        let (ends, anchor) = ([part.body1(), part.body2()], posed.frames[1].position);
        let (dt, substep) = (stepped.world.integration_parameters.dt, stepped.substep(ends));
        let rate = |direction, when| stepped.rate(ends.map(Some), anchor, direction, when);
        let mut push = |mut row: Row, direction: Wrench| {
            self.add_terms(&mut row, ends.map(Some), anchor, direction);
            rows.push(row);
        };
        for axis in (0..6).filter(|axis| posed.locked.bits() >> axis & 1 != 0) {
            push(Row::lock(), posed.lock_row(axis));
        }
        for axis in posed.axes_with_rows(part.data.limit_axes) {
            let (limit, direction) = (&part.data.limits[axis], posed.row(axis));
            let value = value_of(&posed, axis, limit.min.midpoint(limit.max));
            let has_min = axis >= 3 || posed.coupled.bits() >> axis & 1 == 0;
            for (bound, sign) in [(limit.min, 1.0), (limit.max, -1.0)] {
                if bound.abs() < OPEN && (has_min || sign < 0.0) {
                    let (direction, impulse) = (direction * sign, -sign * limit.impulse * dt / substep);
                    push(
                        Row::stop(sign * (value - bound), rate(direction, Stepped::after), impulse),
                        direction,
                    );
                }
            }
        }
        for axis in posed.axes_with_rows(part.data.motor_axes) {
            let (motor, direction) = (&part.data.motors[axis], posed.row(axis));
            let (force, now) = (-motor.impulse / substep, rate(direction, Stepped::after));
            let (is_at_full_force, most) =
                (force.abs() >= 0.99 * motor.max_force, motor.max_force.min(strongest) * dt);
            let mut row =
                Row { bounds: [(-most).into(), most.into()], impulse: (force * dt).into(), ..Row::lock() };
            let resistance =
                f64::from(dt) * (f64::from(motor.damping) + f64::from(motor.stiffness) * f64::from(dt));
            if resistance > 0.0 {
                if is_at_full_force {
                    continue;
                }
                let is_by_mass = motor.model == MotorModel::AccelerationBased;
                row.compliance =
                    f64::from(if is_by_mass { posed.response(direction, direction) } else { 1.0 })
                        / resistance;
            } else if is_at_full_force {
                row.impulse = f64::from(motor.max_force * dt).copysign(force.into());
                row.rate = (now - motor.target_vel).into();
            } else {
                // Rapier keeps only the last substep's impulse. A change of speed was made before that.
                let free = posed.without(direction, &posed.locks());
                let early = (now - rate(direction, Stepped::before)) / posed.response(free, free);
                row.impulse += if early.is_finite() { early.into() } else { 0.0 };
            }
            push(row, direction);
        }
    }
}

/// What a limit on `axis` bounds. A twist is taken within half a turn of `middle`.
fn value_of(posed: &Rows<'_>, axis: usize, middle: f32) -> f32 {
    let ([first, second], coupled) = (posed.frames, posed.coupled.bits());
    match (axis < 3, coupled >> axis & 1 != 0) {
        (true, _) => (second.position - first.position).dot(posed.row(axis).linear),
        (false, false) => {
            unwrapped(JointCoordinate::Twist(Axis::ALL[axis - 3]).measure(second.relative_to(first)), middle)
        }
        (false, true) => JointCoordinate::Swing(Axis::ALL[(coupled >> 3).trailing_ones() as usize % 3])
            .measure(second.relative_to(first)),
    }
}
