//! Rapier puts slow bodies to sleep whatever drives them, so a slow motor stops, and a heavily damped servo comes to
//! rest short of its target.
//!
//! We keep a joint's bodies awake while a motor has a target velocity, or a servo still has some way to go.

use physics_design::{JointCoordinate, JointDesc, Pose, Spring};

use super::Posed;

/// A servo whose error decays faster than this has arrived before its body can fall asleep, in seconds.
const QUICK: f32 = 0.2;
/// A servo has arrived when it would go no further than this, in metres or radians.
const ARRIVED: f32 = 2e-3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wakefulness {
    /// How far the slow servos were from their targets a step ago, each times its time constant.
    last_error: f32,
}

impl Wakefulness {
    /// Whether a joint could ever need to be kept awake.
    pub(crate) fn concerns(desc: &JointDesc) -> bool {
        is_running(desc) || springs(desc).any(|spring| time_constant(spring).is_some())
    }

    /// Whether the joint must stay awake. Call it once before each step of `dt` seconds.
    pub(crate) fn update(&mut self, desc: &JointDesc, posed: &Posed<'_>, dt: f32) -> bool {
        let of_motors = desc.motors.iter().filter_map(|motor| {
            let target = motor.target_position;
            Some(time_constant(motor.spring?)? * (posed.measure(motor.coordinate, target) - target).abs())
        });
        let of_orientation = desc.orientation_motor.and_then(|motor| {
            let rotation = motor.target.conjugate() * posed.relative.rotation;
            Some(
                time_constant(motor.spring)?
                    * JointCoordinate::Angle.measure(Pose { rotation, ..posed.relative }),
            )
        });
        let error = of_motors.chain(of_orientation).sum();
        // An exponential approach has its speed times its time constant still to go.
        let remaining = (std::mem::replace(&mut self.last_error, error) - error).abs() / dt;
        remaining > ARRIVED || is_running(desc)
    }
}

fn springs(desc: &JointDesc) -> impl Iterator<Item = Spring> {
    desc.motors
        .iter()
        .filter_map(|motor| motor.spring)
        .chain(desc.orientation_motor.map(|motor| motor.spring))
}

/// In seconds, if the spring is a slow one. One that takes over a minute is a damper rather than a servo.
fn time_constant(spring: Spring) -> Option<f32> {
    Some(spring.damping / spring.stiffness).filter(|time| (QUICK..=60.0).contains(time))
}

fn is_running(desc: &JointDesc) -> bool {
    desc.motors.iter().any(|motor| {
        motor.target_velocity != 0.0
            && motor.max_force > 0.0
            && motor.spring.is_none_or(|spring| spring.damping > 0.0)
    })
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_puts_a_slow_motor_to_sleep() {
        let mut bare = Bare::new(Vec3::ZERO);
        let (body, _) = bare.arm(Vec3::ZERO, 1.0, slider().motor_velocity(JointAxis::LinX, 0.01, 1e9));
        *bare.body(body).activation_mut() = rapier3d::prelude::RigidBodyActivation::active();
        bare.run(600);
        assert!(bare.body(body).is_sleeping() && bare.body(body).translation().x < 0.05);
    }
}
