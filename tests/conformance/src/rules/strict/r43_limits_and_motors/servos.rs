//! Motors on every coordinate.

use physics_core::JointCoordinate::{self, Angle, Distance, DistanceFrom, Offset, Swing, Twist};
use physics_core::{Axis, JointLimit, JointMotor, Spring};

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        a_servo_twists_a_swung_body_to_its_target,
        a_servo_reaches_its_target_on_whatever_a_joint_leaves_free,
        a_motor_twists_a_swung_body_at_its_speed,
        a_slow_servo_arrives_before_its_body_sleeps,
        an_arm_of_servos_sags_by_hookes_law,
    );
}

/// Drives a floating bar that is held by its end, and returns the coordinate after each step.
fn drive(subject: &Subject, joint: Joint, motor: JointMotor, seconds: f32) -> Check<Vec<f32>> {
    let mut engine = weightless(subject)?;
    let bar = body(ColliderShape::cuboid(Vec3::new(0.6, 0.15, 0.2))).with_mass(3.0).with_damping(2.0, 2.0);
    let bar = engine.put(Vec3::X * 0.3, bar)?;
    let joint = engine.add_joint(bar, None, joint.with_anchor(Vec3::X * -0.3).with_motor(motor))?;
    Ok(engine.record(seconds, |engine| engine.joint(joint).unwrap().coordinate(motor.coordinate))?)
}

/// Nothing else loads the joint, so its spring comes to rest at the target.
fn expect_arrival(subject: &Subject, joint: &Joint, coordinate: JointCoordinate, target: f32) -> Check {
    for spring in [Spring::from_frequency(3.0, 1.0), Spring::new(200.0, 30.0)] {
        let values = drive(subject, joint.clone(), JointMotor::position(coordinate, target, spring), 4.0)?;
        near(format_args!("{coordinate:?} of {joint:?} with {spring:?}"), values[239], target, 0.01)?;
    }
    Ok(())
}

/// The connected frame of a body that has swung by `angle` away from `axis`.
fn swung(axis: Axis, angle: f32) -> Pose {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(axis.unit().cross(Vec3::ONE).normalize(), angle))
}

fn a_servo_twists_a_swung_body_to_its_target(subject: &Subject) -> Check {
    for axis in Axis::ALL {
        for (swing, target) in [(0.3, -2.8), (1.0, 1.5), (2.2, 2.5)] {
            let held = Joint::ball().with_limit(JointLimit::new(Swing(axis), swing, swing));
            for joint in [Joint::ball(), Joint::generic(), held] {
                expect_arrival(
                    subject,
                    &joint.with_connected_frame(swung(axis, swing)),
                    Twist(axis),
                    target,
                )?;
            }
        }
    }
    Ok(())
}

/// Each starts at 0, where a distance or a swing has no direction yet.
fn a_servo_reaches_its_target_on_whatever_a_joint_leaves_free(subject: &Subject) -> Check {
    let (x, y, z) = (Axis::X, Axis::Y, Axis::Z);
    let cases: [(Joint, &[JointCoordinate]); 4] = [
        (Joint::hinge(Vec3::Y), &[Twist(x), Swing(y), Swing(z), Angle]),
        (Joint::slider(Vec3::ONE), &[Offset(x), DistanceFrom(y), DistanceFrom(z), Distance]),
        (Joint::ball(), &[Twist(y), Twist(z), Swing(x), Swing(y), Swing(z), Angle]),
        (Joint::generic(), &[Offset(y), Offset(z), DistanceFrom(x), Distance, Swing(z), Angle]),
    ];
    for (joint, coordinates) in cases {
        coordinates.iter().try_for_each(|&coordinate| expect_arrival(subject, &joint, coordinate, 1.2))?;
    }
    Ok(())
}

fn a_motor_twists_a_swung_body_at_its_speed(subject: &Subject) -> Check {
    for axis in Axis::ALL {
        for swing in [0.0, 0.8, 1.8] {
            let joint = Joint::ball().with_connected_frame(swung(axis, swing));
            let twists = drive(subject, joint, JointMotor::velocity(Twist(axis), 0.5), 2.0)?;
            near(
                format_args!("a second's twist about {axis:?} at a swing of {swing}"),
                twists[119] - twists[59],
                0.5,
                0.01,
            )?;
        }
    }
    Ok(())
}

/// Its error shrinks by e in 2 s, so it is slower than the sleep thresholds for the last tenth of the way.
fn a_slow_servo_arrives_before_its_body_sleeps(subject: &Subject) -> Check {
    for joint in [Joint::hinge(Vec3::Y), Joint::slider(Vec3::Y)] {
        let motor = JointMotor::position(joint.kind.coordinate(), 1.0, Spring::new(50.0, 100.0));
        near(
            format_args!("where a {:?} ends", joint.kind),
            drive(subject, joint.clone(), motor, 15.0)?[899],
            1.0,
            0.01,
        )?;
    }
    Ok(())
}

fn an_arm_of_servos_sags_by_hookes_law(subject: &Subject) -> Check {
    for shape in [ColliderShape::cuboid(Vec3::new(1.0, 0.1, 0.1)), ColliderShape::sphere(0.2)] {
        for (links, stiffness) in [(1_u8, 1e3), (1, 1e5), (3, 3e3), (3, 1e5)] {
            let (mut engine, mut above, mut joints) = (subject.engine()?, None, Vec::new());
            let servo = Joint::hinge(Vec3::Z).with_anchor(Vec3::X * -0.5);
            let servo = servo.with_position_motor(0.0, Spring::new(stiffness, 0.1 * stiffness), f32::MAX);
            for link in 0..links {
                let link =
                    engine.put(Vec3::X * (0.5 + f32::from(link)), body(shape.clone()).with_mass(3.0))?;
                joints.push(engine.add_joint(link, above.replace(link), servo.clone())?);
            }
            engine.run(4.0)?;
            let moment = 3.0 * G * 0.5 * f32::from(links * links);
            let what = format!("the sag of {links} links at {stiffness} N m/rad");
            near(what, engine.joint(joints[0])?.angle(), -moment / stiffness, 0.02)?;
        }
    }
    Ok(())
}
