//! Turns the wheels after a step's forces are known, and notes their slip.

use std::f32::consts::TAU;

use physics_design::glam::{Vec2, Vec3};

use super::driveline::SLOWEST;
use super::solver::Tyre;
use super::{VehicleState, WheelState};
use crate::base::limits::MAX_SPEED;

/// The mass that a freely spinning wheel's tread seems to have, as a share of what the wheel carries.
const WHEEL_INERTIA: f32 = 0.1;

impl VehicleState {
    /// What a wheel's part of the chassis's `acceleration` does to its own tread in `dt` seconds, in m/s.
    fn tread_change(&self, acceleration: f32, dt: f32) -> f32 {
        acceleration * self.wheels.len() as f32 / WHEEL_INERTIA * dt
    }

    /// The speed of the tread of a wheel that has no inertia of its own, in m/s.
    pub(super) fn tread_in_air(&self, index: usize, dt: f32) -> f32 {
        let wheel = &self.definition.wheels[index];
        let mut tread = self.wheels[index].roll_speed * wheel.radius;
        tread += self.tread_change(self.drive_on(wheel, tread), dt);
        let braked = self.tread_change(self.brake_on(wheel), dt);
        if self.is_held(wheel) { 0.0 } else { tread - tread.clamp(-braked, braked) }
    }

    /// The same on the ground, over which the chassis has `velocity` at the tyre.
    pub(super) fn tread_on_ground(&self, tyre: &Tyre, velocity: Vec3, mass: f32, dt: f32) -> f32 {
        let (wheel, result) = (&self.definition.wheels[tyre.wheel], tyre.result);
        let speed = velocity.dot(tyre.forward);
        let mut tread = if result.is_locked { 0.0 } else { speed };
        // Drive that the ground does not take spins the wheel up.
        if result.is_sliding && tyre.drive.abs() > tyre.brake {
            let before = self.wheels[tyre.wheel].roll_speed * wheel.radius;
            let spun =
                before + self.tread_change(self.drive_on(wheel, before) - result.grip.x / (mass * dt), dt);
            tread = if tyre.drive > 0.0 {
                spun.max(speed).min(MAX_SPEED)
            } else {
                spun.min(speed).max(-MAX_SPEED)
            };
        }
        tread
    }

    pub(super) fn roll(&mut self, index: usize, tread_speed: f32, dt: f32) {
        let state = &mut self.wheels[index];
        state.roll_speed = tread_speed / self.definition.wheels[index].radius;
        let angle = state.roll_angle + state.roll_speed * dt;
        state.roll_angle = angle - TAU * (angle / TAU).floor();
    }
}

impl WheelState {
    pub(super) fn lift_off(&mut self) {
        (self.force, self.is_sliding) = (Vec3::ZERO, false);
        (self.slip_speed, self.slip_ratio, self.slip_angle) = (0.0, 0.0, 0.0);
    }

    /// `velocity` is that of the chassis over the ground at the tyre, and `tread` the speed of its tread.
    pub(super) fn bear(&mut self, tyre: &Tyre, velocity: Vec3, tread: f32, dt: f32) {
        let (speed, drift) = (velocity.dot(tyre.forward), velocity.dot(tyre.right()));
        let reference = speed.abs().max(SLOWEST);
        self.slip_speed = (tyre.forward * (speed - tread) + tyre.right() * drift).length();
        (self.slip_ratio, self.slip_angle) =
            ((tread - speed) / reference, Vec2::new(reference, drift).to_angle());
        (self.force, self.is_sliding) = (tyre.impulse() / dt, tyre.result.is_sliding);
    }
}
