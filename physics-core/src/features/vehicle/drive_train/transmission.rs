//! The state of a drive train, and the changing of gears.

use super::{DriveTrain, Gear, Gearbox, RPM};

/// Spinning wheels make an automatic change up only once the road's own speed is this share of the way there.
const EARLIEST_UP: f32 = 0.75;
/// It changes down only if the engine then stays below this share of the speed for changing up, so it does not hunt.
const LATEST_DOWN: f32 = 0.7;

/// It has its defaults while the vehicle has no drive train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in super::super) struct Transmission {
    /// During a change, the one that is coming.
    pub(in super::super) gear: Gear,
    pub(in super::super) engine_rpm: f32,
    /// What is left of a change of gear, in seconds.
    pub(in super::super) shift_left: f32,
}

/// The mean speed of the driven wheels, in rad/s.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct ShaftSpeeds {
    pub(in super::super) actual: f32,
    /// What it would be if they did not slip; `None` while all are in the air.
    pub(in super::super) rolling: Option<f32>,
}

impl Default for Transmission {
    fn default() -> Self {
        Self { gear: Gear::Forward(1), engine_rpm: 0.0, shift_left: 0.0 }
    }
}

impl Transmission {
    /// The nearest state that `train` can be in.
    pub(in super::super) fn fitted(self, train: &DriveTrain) -> Self {
        let gear = self.gear.min(Gear::Forward(train.gearbox.top()));
        Self { gear, engine_rpm: self.engine_rpm.max(train.idle_rpm), ..self }
    }

    pub(in super::super) fn shift(&mut self, gearbox: &Gearbox, gear: Gear) {
        if gear != self.gear {
            (self.gear, self.shift_left) = (gear, gearbox.shift_time);
        }
    }

    /// Lets an automatic choose its gear.
    pub(in super::super) fn choose_gear(&mut self, train: &DriveTrain, throttle: f32, speeds: ShaftSpeeds) {
        let gearbox = &train.gearbox;
        if !gearbox.is_automatic {
            return;
        }
        // A change of direction does not wait: the clutch slips until the wheels turn the right way.
        if throttle < 0.0 {
            (self.gear, self.shift_left) = (Gear::Reverse, 0.0);
        } else if throttle > 0.0 && self.gear < Gear::Forward(1) {
            (self.gear, self.shift_left) = (Gear::Forward(1), 0.0);
        }
        let (Gear::Forward(now), Some(rolling), 0.0) = (self.gear, speeds.rolling, self.shift_left) else {
            return;
        };
        let revs =
            |number, speed: f32| speed * gearbox.overall_ratio(Gear::Forward(number)) / (RPM * train.max_rpm);
        let (up, down, mut next) = (gearbox.shift_up, gearbox.shift_down, now);
        let is_spinning_up = revs(now, speeds.actual) > up && revs(now, rolling) > EARLIEST_UP * up;
        while next < gearbox.top() && (revs(next, rolling) > up || (next == now && is_spinning_up)) {
            next += 1;
        }
        while (2..=now).contains(&next)
            && revs(next, rolling) < down
            && revs(next - 1, rolling) < LATEST_DOWN * up
        {
            next -= 1;
        }
        self.shift(gearbox, Gear::Forward(next));
    }

    /// Goes on with a change of gear for `dt` seconds, in which the engine is brought to the speed of the new gear.
    pub(in super::super) fn match_speed(&mut self, train: &DriveTrain, shaft_speed: f32, dt: f32) {
        let target = (shaft_speed * train.gearbox.overall_ratio(self.gear) / RPM).min(train.max_rpm);
        let progress = if dt < self.shift_left { dt / self.shift_left } else { 1.0 };
        self.engine_rpm = (self.engine_rpm + (target - self.engine_rpm) * progress).max(train.idle_rpm);
        self.shift_left = (self.shift_left - dt).max(0.0);
    }

    /// Whether it would stay as it is in a vehicle at rest.
    pub(in super::super) fn is_idle(&self, train: &DriveTrain) -> bool {
        self.shift_left == 0.0
            && (self.engine_rpm <= 1.01 * train.idle_rpm + 1.0 || train.engine_braking == 0.0)
    }
}
