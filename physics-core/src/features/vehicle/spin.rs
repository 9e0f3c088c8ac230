//! What a step does around the `driveline`: changing gear before it, and keeping what it found.

use super::drive_train::ShaftSpeeds;
use super::driveline::Spin;
use super::{VehicleState, Wheel};

impl VehicleState {
    /// Chooses the gear. `speeds` has each wheel's speed over its ground, in m/s, and `airspeed` is the chassis's.
    pub(super) fn prepare_spin(&mut self, speeds: &[Option<f32>], airspeed: f32) {
        // A vehicle that is added in motion is already rolling, and in a gear to suit.
        let is_new = std::mem::take(&mut self.is_new);
        if is_new {
            for ((wheel, state), speed) in self.definition.wheels.iter().zip(&mut self.wheels).zip(speeds) {
                state.roll_speed = speed.unwrap_or(airspeed) / wheel.radius;
            }
        }
        let Some(train) = &self.definition.drive_train else { return };
        let actual = self.shaft_speed();
        let rolling = self.mean_of_driven(|index, wheel| Some(speeds[index]? / wheel.radius));
        let speeds = ShaftSpeeds { actual, rolling: if is_new { Some(actual) } else { rolling } };
        self.transmission.choose_gear(train, self.input.throttle, speeds);
        if is_new {
            self.transmission.match_speed(train, actual, f32::INFINITY);
        }
    }

    /// Keeps the state of the drive train, once the wheels have their new speeds.
    pub(super) fn keep_spin(&mut self, spin: &Spin, dt: f32) {
        self.coupling_loads.clear();
        self.coupling_loads.extend(&spin.loads);
        let (Some(train), Some(rpm)) = (&self.definition.drive_train, spin.engine_rpm) else { return };
        if self.transmission.shift_left > 0.0 {
            self.transmission.match_speed(train, self.shaft_speed(), dt);
        } else {
            self.transmission.engine_rpm = rpm.max(train.idle_rpm);
        }
    }

    /// In rad/s.
    fn shaft_speed(&self) -> f32 {
        self.mean_of_driven(|index, _| Some(self.wheels[index].roll_speed)).unwrap_or(0.0)
    }

    /// Weighted by the shares of the drive, over the wheels that have a `value`.
    fn mean_of_driven(&self, value: impl Fn(usize, &Wheel) -> Option<f32>) -> Option<f32> {
        let wheels = self.definition.wheels.iter().enumerate();
        let values = wheels.filter_map(|(index, wheel)| Some((value(index, wheel)?, wheel.drive)));
        let (sum, total) =
            values.fold((0.0, 0.0), |(sum, total), (value, share)| (sum + value * share, total + share));
        (total > 0.0).then(|| sum / total)
    }
}
