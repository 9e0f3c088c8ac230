//! Rapier limits a distance only from above, so it has no rod. A linearised least distance would not do either: that
//! is a plane, which a swinging body cannot follow while it stays within a sphere of the same size.
//!
//! We make a rod of a motor with a spring too stiff to stretch.

use physics_design::{JointCoordinate, JointLimit, JointMotor, Spring, SpringMode};
use rapier3d::prelude::MotorModel;

/// A range of distances narrower than this share of its length is a rod.
const TOLERANCE: f32 = 0.01;
/// Damped so that it closes half its error in a usual substep.
const SPRING: Spring = Spring::new(1e9, 4e6).with_mode(SpringMode::Acceleration);

/// The motor that stands in for `limit`, if that is a rod.
pub(crate) fn rod_motor(limit: &JointLimit) -> Option<JointMotor> {
    let JointLimit { coordinate, min, max, spring, .. } = *limit;
    let is_length = matches!(coordinate, JointCoordinate::Distance | JointCoordinate::DistanceFrom(_));
    (is_length && spring.is_none() && min > 0.0 && max - min <= TOLERANCE * max)
        .then(|| JointMotor::position(coordinate, min.midpoint(max), SPRING))
}

/// Whether a motor on a distance holds it as a rod does.
pub(super) fn is_rod(motor: &rapier3d::prelude::JointMotor) -> bool {
    motor.model == MotorModel::AccelerationBased
        && motor.stiffness >= SPRING.stiffness
        && motor.max_force == f32::MAX
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_takes_a_rod_for_a_rope() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let body = bare.add(Vec3::Y, 1.0, 1.0);
        bare.join([bare.ground, body], distance().limits(JointAxis::LinX, [1.0, 1.0]));
        bare.run(20);
        assert!(bare.body(body).translation().length() < 0.5);
    }
}
