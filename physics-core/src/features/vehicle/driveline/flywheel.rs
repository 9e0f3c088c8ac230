//! The engine over one step, as the clutch sees it.

use super::super::DriveTrain;
use super::super::drive_train::RPM;

/// Speeds are in rad/s, and impulses in N m s.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flywheel {
    inertia: f32,
    idle: f32,
    limiter: f32,
    /// The speed that it would reach if it drove nothing: with the driver's throttle, and with none.
    driven: f32,
    coasting: f32,
    clutch: f32,
}

impl Flywheel {
    /// `throttle` and `engagement`, that of the clutch, are from 0 to 1.
    pub(super) fn new(train: &DriveTrain, rpm: f32, throttle: f32, engagement: f32, dt: f32) -> Self {
        let drag = train.engine_braking * rpm / train.max_rpm;
        let torque = throttle * train.torque_curve.at(rpm) - (1.0 - throttle) * drag;
        let after = |torque: f32| rpm * RPM + torque * dt / train.inertia;
        Self {
            inertia: train.inertia,
            idle: train.idle_rpm * RPM,
            limiter: train.max_rpm * RPM,
            driven: after(torque),
            coasting: after(-drag),
            clutch: train.clutch_torque * engagement * dt,
        }
    }

    /// The least and most that the clutch takes from it. It slips rather than stall the engine.
    pub(super) fn clutch_limits(&self) -> (f32, f32) {
        (-self.clutch, self.clutch.min(self.inertia * (self.driven - self.idle)).max(0.0))
    }

    /// Its speed once it has given `impulse`, and by how much that falls for each N m s more.
    pub(super) fn respond(&self, impulse: f32) -> (f32, f32) {
        let [driven, coasting] = [self.driven, self.coasting].map(|speed| speed - impulse / self.inertia);
        // The limiter cuts as much throttle as it must, but the wheels can still drive the engine past it.
        let speed = driven.min(self.limiter).max(coasting).max(self.idle);
        (speed, if speed == driven || speed == coasting { self.inertia.recip() } else { 0.0 })
    }
}
