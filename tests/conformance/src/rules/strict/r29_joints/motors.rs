//! Motors, servos and brakes.

use physics_core::{Axis, JointCoordinate, JointMotor, OrientationMotor, Spring};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        a_velocity_motor_accelerates_by_its_maximum_and_then_holds_its_speed,
        a_lift_raises_only_what_its_motor_can_carry,
        a_motor_slower_than_the_sleep_threshold_runs_on,
        a_position_motor_in_hertz_has_that_frequency_on_a_door,
        a_servo_reaches_its_target_unless_the_load_is_beyond_it,
        a_servo_goes_the_way_that_its_limits_leave_open,
        an_orientation_motor_turns_a_limb_to_any_target,
        a_winch_reels_in_and_a_swing_motor_tilts,
        a_velocity_motor_does_not_slip_under_the_weight_of_an_arm,
        a_brake_slips_at_its_torque_and_stays_where_it_stops,
        a_motor_of_any_force_stalls_at_a_limit_and_leaves_it_when_reversed,
    );
}

/// A door of 12 kg and 1 m, hinged at its edge, about which its inertia is 4 kg m².
fn door(engine: &mut Engine, hinge: Joint) -> Check<(Entity, JointId)> {
    let door =
        engine.put(Vec3::X * 0.5, body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 0.01))).with_mass(12.0))?;
    Ok((door, engine.add_joint(door, None, hinge.with_anchor(Vec3::X * -0.5))?))
}

fn a_velocity_motor_accelerates_by_its_maximum_and_then_holds_its_speed(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (door, _) = door(&mut engine, Joint::hinge(Vec3::Y).with_velocity_motor(3.0, 8.0))?;
    engine.run(1.0)?;
    ensure_near!(engine.spin(door), Vec3::Y * 2.0, 0.02);
    engine.run(1.0)?;
    ensure_near!(engine.spin(door), Vec3::Y * 3.0, 0.02);
    Ok(())
}

fn a_lift_raises_only_what_its_motor_can_carry(subject: &Subject) -> Check {
    for (mass, speed) in [(10.0, 0.5), (12.0, 110.0 / 12.0 - G)] {
        let mut engine = subject.engine()?;
        let car = engine.put(Vec3::ZERO, body(cube()).with_mass(mass))?;
        engine.add_joint(car, None, Joint::slider(Vec3::Y).with_velocity_motor(0.5, 110.0))?;
        engine.run(1.0)?;
        ensure_near!(engine.velocity(car), Vec3::Y * speed, 1e-3);
    }
    Ok(())
}

fn a_motor_slower_than_the_sleep_threshold_runs_on(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (_, hinge) = door(&mut engine, Joint::hinge(Vec3::Y).with_velocity_motor(0.01, 100.0))?;
    engine.run(10.0)?;
    ensure_near!(engine.joint(hinge).unwrap().angle(), 0.1, 1e-3);
    Ok(())
}

fn a_position_motor_in_hertz_has_that_frequency_on_a_door(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (_, hinge) = door(
        &mut engine,
        Joint::hinge(Vec3::Y).with_position_motor(0.5, Spring::from_frequency(1.25, 0.0), f32::MAX),
    )?;
    let angles = engine.record(4.0, |engine| engine.joint(hinge).unwrap().angle() - 0.5)?;
    ensure_near!(period(&angles)?, 0.8, 0.008);
    Ok(())
}

fn a_servo_reaches_its_target_unless_the_load_is_beyond_it(subject: &Subject) -> Check {
    for (max_force, expected) in [(100.0, 0.7 - G / 500.0), (9.0, -1.0)] {
        let mut engine = subject.engine()?;
        let car = engine.put(Vec3::ZERO, body(cube()))?;
        let servo = Joint::slider(Vec3::Y).with_range(-1.0, 1.0).with_position_motor(
            0.7,
            Spring::new(500.0, 50.0),
            max_force,
        );
        let servo = engine.add_joint(car, None, servo)?;
        engine.run(3.0)?;
        ensure_near!(engine.joint(servo)?.offset(), expected, 2e-3);
    }
    Ok(())
}

fn a_servo_goes_the_way_that_its_limits_leave_open(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (_, hinge) = door(&mut engine, Joint::hinge(Vec3::Y).with_range(-2.6, 2.6))?;
    for target in [2.5, -2.5] {
        engine.joint_mut(hinge)?.set_position_motor(target, Spring::from_frequency(1.0, 1.0), f32::MAX)?;
        engine.run(3.0)?;
        ensure_near!(engine.joint(hinge)?.angle(), target, 0.01);
    }
    Ok(())
}

fn an_orientation_motor_turns_a_limb_to_any_target(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let limb = engine.put(Vec3::X * 0.3, body(ColliderShape::cuboid(Vec3::new(0.6, 0.1, 0.1))))?;
    let shoulder = engine.add_joint(limb, None, Joint::ball().with_anchor(Vec3::X * -0.3))?;
    for turn in [Vec3::new(0.3, 1.0, -0.5), Vec3::new(-1.5, 0.2, 2.0), Vec3::Y * 3.0] {
        let target = Quat::from_scaled_axis(turn);
        engine
            .joint_mut(shoulder)?
            .set_orientation_motor(Some(OrientationMotor::new(target, Spring::from_frequency(2.0, 1.0))))?;
        engine.run(2.0)?;
        ensure_near!(engine.rotation(limb).angle_between(target), 0.0, 0.01);
    }
    Ok(())
}

fn a_winch_reels_in_and_a_swing_motor_tilts(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let load = engine.put(Vec3::Y * -3.0, body(cube()))?;
    engine.add_joint(
        load,
        None,
        Joint::rope(5.0).with_connected_anchor(Vec3::ZERO).with_velocity_motor(-1.0, 100.0),
    )?;
    let top = engine.put(Vec3::X * 5.0, body(cube()))?;
    let swing = JointCoordinate::Swing(Axis::Y);
    let tilt = engine.add_joint(
        top,
        None,
        Joint::ball().with_motor(JointMotor::position(swing, 0.8, Spring::from_frequency(2.0, 1.0))),
    )?;
    engine.run(2.0)?;
    ensure_near!(engine.position(load).y, -1.0, 0.02);
    ensure_near!(engine.joint(tilt)?.coordinate(swing), 0.8, 0.01);
    Ok(())
}

fn a_velocity_motor_does_not_slip_under_the_weight_of_an_arm(subject: &Subject) -> Check {
    for (velocity, max_force, length) in
        [(0.0, 500.0, 2.0), (0.2, 500.0, 2.0), (-0.2, f32::MAX, 2.0), (0.0, 500.0, 0.5)]
    {
        let mut engine = subject.engine()?;
        let arm =
            engine.put(Vec3::X, body(ColliderShape::cuboid(Vec3::new(length, 0.2, 0.2))).with_mass(10.0))?;
        let shoulder =
            Joint::hinge(Vec3::Z).with_anchor(Vec3::NEG_X).with_velocity_motor(velocity, max_force);
        let shoulder = engine.add_joint(arm, None, shoulder)?;
        engine.run(2.0)?;
        let start = engine.joint(shoulder)?.angle();
        engine.run(2.0)?;
        ensure_near!(start, 2.0 * velocity, 0.06);
        ensure_near!(engine.joint(shoulder)?.angle() - start, 2.0 * velocity, 2e-3);
    }
    Ok(())
}

fn a_brake_slips_at_its_torque_and_stays_where_it_stops(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let wheel = engine.put(Vec3::ZERO, body(cube()).with_mass(6.0).with_angular_velocity(Vec3::Y * 2.0))?;
    let brake = engine.add_joint(wheel, None, Joint::hinge(Vec3::Y).with_velocity_motor(0.0, 2.0))?;
    let angles = engine.record(2.0, |engine| engine.joint(brake).unwrap().angle())?;
    ensure_near!(angles[119], 1.0, 0.01);
    ensure_near!(extent(angles.iter().copied()).1, angles[119], 1e-3);
    Ok(())
}

fn a_motor_of_any_force_stalls_at_a_limit_and_leaves_it_when_reversed(subject: &Subject) -> Check {
    for joint in [Joint::hinge(Vec3::Y), Joint::slider(Vec3::Y)] {
        for max_force in [50.0, f32::MAX] {
            let mut engine = weightless(subject)?;
            let block = engine.put(Vec3::ZERO, body(cube()))?;
            let id = engine.add_joint(
                block,
                None,
                joint.clone().with_range(-0.5, 0.5).with_velocity_motor(1.0, max_force),
            )?;
            let read = |engine: &Engine| engine.joint(id).unwrap().coordinate(joint.kind.coordinate());
            ensure_near!(extent(engine.record(2.0, read)?).1, 0.5, 0.015);
            engine.joint_mut(id)?.set_velocity_motor(-0.5, max_force)?;
            ensure_near!(engine.record(1.0, read)?[59], 0.0, 0.02);
        }
    }
    Ok(())
}
