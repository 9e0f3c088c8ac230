//! Rapier solves a motor before the joint's locks and starts each substep from no impulse, so a load that reaches
//! the motor through a lock is always met late: a braked arm sinks by degrees a second.
//!
//! We add up the distance that a velocity motor loses, and ask it for a little more speed to make that good.

use physics_design::JointCoordinate;
use rapier3d::prelude::GenericJoint;

use super::coordinates::unwrapped;
use super::{LinearisedRow, Posed, axes, first_axis};

/// The share of the lost distance that a step makes good.
const GAIN: f32 = 0.5;
/// The most speed added, in m/s or rad/s. It bounds how much harder a blocked motor pushes.
const MAX_EXTRA_SPEED: f32 = 2.0;
/// Both are scaled by this for a winch, whose load would fly on into a slack rope after any overshoot.
const GENTLE: f32 = 0.1;
/// The speed that a motor may lose before it counts as strained, in m/s or rad/s.
const TOLERATED_SLIP: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MotorIntegral {
    coordinate: JointCoordinate,
    velocity: f32,
    extra_speed: f32,
    /// 1, or `GENTLE`.
    strength: f32,
    /// The coordinate at the start of the last step, and that step's length.
    last: Option<(f32, f32)>,
}

impl MotorIntegral {
    pub(crate) fn new(coordinate: JointCoordinate, velocity: f32) -> Self {
        Self { coordinate, velocity, extra_speed: 0.0, strength: 1.0, last: None }
    }

    /// The speed that the motor loses, as a multiple of what is tolerated. Where a load reaches it through a light
    /// body it loses so much that making that good sets the load swinging.
    pub(crate) fn strain(&self) -> f32 {
        self.extra_speed.abs() / TOLERATED_SLIP
    }

    pub(crate) fn make_gentle(&mut self) {
        self.strength = GENTLE;
    }

    pub(crate) fn is_angular(&self) -> bool {
        self.coordinate.is_angular()
    }

    /// Takes over the sum from before an edit, unless the edit stops or reverses the motor.
    pub(crate) fn follow(&mut self, old: &Self) {
        if self.coordinate == old.coordinate
            && self.velocity.partial_cmp(&0.0) == old.velocity.partial_cmp(&0.0)
        {
            self.extra_speed = old.extra_speed;
            self.last = old.last.map(|(value, dt)| (value + (old.velocity - self.velocity) * dt, dt));
        }
    }

    /// Sets the speed of the motor of `part` for a step of `dt` seconds. Its last substep took `substep` seconds.
    pub(crate) fn apply(
        &mut self,
        part: &mut GenericJoint,
        row: Option<&LinearisedRow>,
        posed: &Posed<'_>,
        dt: f32,
        substep: f32,
    ) {
        let value = self.coordinate.measure(posed.relative);
        let (axis, rate) = match row {
            Some(row) => (row.axis(), posed.gradient(self.coordinate).1),
            None => (first_axis(axes(self.coordinate)), 1.0),
        };
        let motor = &mut part.motors[axis];
        if let Some((before, last_dt)) = self.last.replace((value, dt)) {
            let lost = self.velocity * last_dt - (value - before);
            let change = GAIN * if self.coordinate.is_angular() { unwrapped(lost, 0.0) } else { lost } / dt;
            // Distance lost at full force, or to a teleport, is not made good.
            let is_at_full_force = motor.impulse.abs() >= 0.99 * motor.max_force * substep;
            if change.abs() > MAX_EXTRA_SPEED {
                self.extra_speed = 0.0;
            } else if !is_at_full_force || change * self.extra_speed < 0.0 {
                let most =
                    if is_at_full_force { self.extra_speed.abs() } else { MAX_EXTRA_SPEED * self.strength };
                self.extra_speed = (self.extra_speed + change * self.strength).min(most).max(-most);
            }
        }
        motor.target_vel = (self.velocity + self.extra_speed) / rate;
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_lets_a_braked_arm_sink() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let (arm, _) = bare.arm(Vec3::Z, 1.0 / 12.0, hinge().motor_velocity(JointAxis::AngX, 0.0, 1e9));
        bare.run(120);
        assert!(bare.twist(arm) > 0.1);
    }
}
