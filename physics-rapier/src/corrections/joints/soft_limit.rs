//! Rapier's only spring is a motor, which pushes as readily as it pulls. Used as a soft limit, its damper holds back
//! a body that is on its way in again, and a soft rope acts as a strut.
//!
//! We give the motor force only in a step in which spring and damper together pull inwards, and then little more
//! than they can need, so that a blow in the middle of that step meets little resistance.

use rapier3d::prelude::{JointMotor, MotorModel};

use super::coordinates::Motion;

/// The force allowed, as a multiple of the force foreseen.
const MARGIN: f32 = 2.0;

/// `spring` as a motor for the next `dt` seconds. In the last substep it pulled downwards with `last_force`.
pub(super) fn motor(
    spring: JointMotor,
    [min, max]: [f32; 2],
    value: f32,
    motion: &Motion,
    last_force: f32,
    dt: f32,
) -> JointMotor {
    // Judged at the middle of the step, the spring comes late no more often than early.
    let half = 0.5 * dt;
    let midway = value + (motion.velocity + 0.5 * motion.acceleration * half) * half;
    let bound = midway.max(min).min(max);
    let outwards = (midway - bound).signum();
    let (excess, speed) = ((value - bound) * outwards, motion.velocity * outwards);
    let pull = |excess: f32, speed: f32| spring.stiffness * excess + spring.damping * speed;

    let mut max_force = 0.0;
    if midway != bound && pull((midway - bound).abs(), speed) > 0.0 {
        let mass = match spring.model {
            MotorModel::AccelerationBased => 1.0 / motion.inverse_effective_mass,
            MotorModel::ForceBased => 1.0,
        };
        let speed = speed.max(0.0);
        let foreseen = pull((excess + speed * dt).max(0.0), speed) * mass;
        max_force = (MARGIN * foreseen.max(last_force * outwards).max(0.0)).min(f32::MAX);
    }
    JointMotor { target_pos: bound, max_force, ..spring }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_has_no_spring_that_only_pulls() {
        let mut bare = Bare::new(Vec3::ZERO);
        let spring = slider().motor_model(JointAxis::LinX, MotorModel::ForceBased);
        let (body, _) = bare.arm(Vec3::ZERO, 1.0, spring.motor_position(JointAxis::LinX, -0.1, 200.0, 28.0));
        bare.body(body).set_linvel(Vec3::X * -3.0, true);
        // It is still beyond the bound, on its way in, and has already been slowed.
        bare.run(2);
        assert!(bare.body(body).translation().x > -0.1 && bare.body(body).linvel().x > -2.0);
    }
}
