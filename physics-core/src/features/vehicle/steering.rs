//! Ackermann steering: the wheels of an axle aim at one centre, so a slow turn scrubs no tyre.

use physics_design::glam::{Vec2, Vec3};

use super::{VehicleState, Wheel};

impl VehicleState {
    /// Turns the wheels towards the input for `dt` seconds, on an entity of this `scale`.
    pub(super) fn steer(&mut self, scale: Vec3, dt: f32) {
        let most = self.definition.steering_rate * dt;
        self.steering = self.input.steering.clamp(self.steering - most, self.steering + most);

        // It turns about a point abreast of its fixed wheels, or of its middle if all of them steer.
        let wheels = &self.definition.wheels;
        let middle = mean_position(wheels.iter()).unwrap_or_default();
        let fixed = mean_position(wheels.iter().filter(|wheel| wheel.max_steering == 0.0)).unwrap_or(middle);
        let pivot = Vec3::new(middle.x, 0.0, fixed.z);
        for (wheel, state) in wheels.iter().zip(&mut self.wheels) {
            let offset = (wheel.position - pivot) * scale;
            state.steering_angle = ackermann_angle(self.steering * wheel.max_steering, offset.x, -offset.z);
        }
    }
}

fn mean_position<'a>(wheels: impl Iterator<Item = &'a Wheel>) -> Option<Vec3> {
    let (sum, count) =
        wheels.fold((Vec3::ZERO, 0.0), |(sum, count), wheel| (sum + wheel.position, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The angle of a wheel `right` of and `ahead` of the pivot, where one on the centre line would have `angle`.
fn ackermann_angle(angle: f32, right: f32, ahead: f32) -> f32 {
    if angle == 0.0 || ahead.abs() < 1e-3 {
        return angle;
    }
    let central = Vec2::from_angle(angle);
    Vec2::new(central.x - central.y * right / ahead, central.y).to_angle()
}
