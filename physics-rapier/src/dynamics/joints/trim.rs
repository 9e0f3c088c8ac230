//! Keeps a velocity motor from slipping under load.
//!
//! Rapier solves a motor before the joint's locks and starts each substep from no impulse, so a load that reaches
//! the motor through a lock is always met late: a braked arm sinks by degrees a second. The distance lost is added
//! up, and the motor is asked for a little more speed to make it good.

use std::f32::consts::{PI, TAU};

use physics_design::{JointCoordinate, Pose};
use rapier3d::prelude::{GenericJoint, IntegrationParameters};

use super::lower::{axes, first_axis};

/// The share of the lost distance that a step makes good.
const GAIN: f32 = 0.5;
/// The most speed added, in m/s or rad/s. It bounds how much harder a blocked motor pushes.
const MAX_EXTRA_SPEED: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trim {
    coordinate: JointCoordinate,
    velocity: f32,
    extra_speed: f32,
    /// The coordinate at the start of the last step, and that step's length.
    last: Option<(f32, f32)>,
}

impl Trim {
    pub(super) fn new(coordinate: JointCoordinate, velocity: f32) -> Self {
        Self { coordinate, velocity, extra_speed: 0.0, last: None }
    }

    /// Takes over what the motor had learned before an edit, unless the edit stops or reverses it.
    pub(super) fn follow(&mut self, old: &Self) {
        if self.coordinate == old.coordinate
            && self.velocity.partial_cmp(&0.0) == old.velocity.partial_cmp(&0.0)
        {
            self.extra_speed = old.extra_speed;
            self.last = old.last.map(|(value, dt)| (value + (old.velocity - self.velocity) * dt, dt));
        }
    }

    /// `relative` is the body's frame in the connected one.
    pub(super) fn apply(
        &mut self,
        part: &mut GenericJoint,
        relative: Pose,
        parameters: &IntegrationParameters,
    ) {
        let (value, dt) = (self.coordinate.measure(relative), parameters.dt);
        let motor = &mut part.motors[first_axis(axes(self.coordinate))];
        if let Some((before, last_dt)) = self.last.replace((value, dt)) {
            let mut lost = self.velocity * last_dt - (value - before);
            if self.coordinate.is_angular() {
                lost -= TAU * ((lost + PI) / TAU).floor();
            }
            let change = GAIN * lost / dt;
            // What a motor loses at its full force is meant to be lost, and so is a teleport.
            let is_at_full_force = motor.impulse.abs()
                >= 0.99 * motor.max_force * last_dt / parameters.num_solver_iterations as f32;
            if change.abs() > MAX_EXTRA_SPEED {
                self.extra_speed = 0.0;
            } else if !is_at_full_force || change * self.extra_speed < 0.0 {
                let most = if is_at_full_force { self.extra_speed.abs() } else { MAX_EXTRA_SPEED };
                self.extra_speed = (self.extra_speed + change).min(most).max(-most);
            }
        }
        motor.target_vel = self.velocity + self.extra_speed;
    }
}
