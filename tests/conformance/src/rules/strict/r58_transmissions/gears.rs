//! Wheels in mesh.

use std::f64::consts::TAU;

use physics_core::Spring;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 58:
        a_torque_on_either_gear_drives_the_inertia_of_both,
        gears_stay_in_step_over_hundreds_of_turns,
        a_motor_holds_a_load_through_a_train_of_gears,
        a_weak_motor_gives_only_its_torque,
        a_servo_turns_a_heavy_wheel_through_a_gear,
        a_limit_on_one_gear_stops_the_other,
        gears_on_a_free_body_turn_against_it,
        a_kinematic_wheel_drives_a_sleeping_one,
        a_ring_of_gears_turns_unless_it_is_odd,
    );
}

fn a_torque_on_either_gear_drives_the_inertia_of_both(subject: &Subject) -> Check {
    for (ratio, inertias) in
        [(1.0, [1.0, 1.0]), (3.0, [0.1, 4.0]), (-0.25, [2.0, 0.5]), (50.0, [0.01, 1.0]), (0.1, [1e-2, 100.0])]
    {
        for (driven, other_axis) in [(0, Vec3::Z), (1, Vec3::Z), (0, Vec3::new(0.6, 0.8, 0.0)), (1, Vec3::X)]
        {
            let mut engine = subject.engine()?;
            let (first, _) = hinged(&mut engine, 0.0, inertias[0])?;
            let second = engine.put(Vec3::X, wheel(inertias[1]))?;
            engine.add_joint(second, None, Joint::hinge(other_axis))?;
            let gear = engine.add_joint(
                first,
                Some(second),
                Joint::gear(Vec3::Z, ratio).with_connected_axis(other_axis),
            )?;
            // The first gains 4 rad/s in each second.
            let torque = 4.0 * (inertias[0] + inertias[1] / (ratio * ratio));
            let (pushed, push) =
                if driven == 0 { (first, Vec3::Z * torque) } else { (second, other_axis * -ratio * torque) };
            engine.edit(pushed).set_sleeping(false)?;
            engine.edit(pushed).set_constant_torque(push)?;
            engine.run(1.0)?;
            let what = format!("ratio {ratio}, driven at {driven}, about {other_axis}");
            close(&what, engine.spin(first).z, 4.0)?;
            close(&what, engine.spin(second).dot(other_axis), -4.0 / ratio)?;
            let through_teeth = 4.0 * inertias[0] - if driven == 0 { torque } else { 0.0 };
            close(&what, engine.joint(gear)?.load().torque.z, through_teeth)?;
        }
    }
    Ok(())
}

fn gears_stay_in_step_over_hundreds_of_turns(subject: &Subject) -> Check {
    for (ratio, speed) in [(37.0 / 11.0, 150.0), (-0.7, 90.0)] {
        let mut engine = subject.engine()?;
        let (small, motor) = hinged(&mut engine, 0.0, 0.02)?;
        // Off its centre of mass, and damped, so that the load keeps changing.
        let large = engine.put(Vec3::X, wheel(0.5).with_damping(0.0, 0.5))?;
        let axle = engine.add_joint(large, None, Joint::hinge(Vec3::Z).with_anchor(Vec3::X * 0.05))?;
        engine.add_joint(small, Some(large), Joint::gear(Vec3::Z, ratio))?;
        let (mut turned, mut worst) = ([0.0_f64; 2], 0.0_f64);
        for step in 0..1500 {
            let target = if step % 500 < 450 { speed } else { -0.2 * speed };
            engine.joint_mut(motor)?.set_velocity_motor(target, 500.0)?;
            engine.step()?;
            for (total, hinge) in turned.iter_mut().zip([motor, axle]) {
                let angle = f64::from(engine.joint(hinge)?.angle());
                *total = angle + TAU * ((*total - angle) / TAU).round();
            }
            worst = worst.max((turned[0] + f64::from(ratio) * turned[1]).abs());
        }
        within("the turns", turned[0] / TAU, 200.0..)?;
        within(format!("the lag at a ratio of {ratio}"), worst, ..0.01)?;
    }
    Ok(())
}

fn a_motor_holds_a_load_through_a_train_of_gears(subject: &Subject) -> Check {
    for speed in [0.0, 16.0] {
        let mut engine = subject.engine()?;
        let (mut last, motor) = hinged(&mut engine, 0.0, 0.01)?;
        engine.joint_mut(motor)?.set_velocity_motor(speed, 5.0)?;
        for stage in 1..=4_u8 {
            let (next, _) = hinged(&mut engine, f32::from(stage), 0.01 * f32::from(stage))?;
            engine.add_joint(last, Some(next), Joint::gear(Vec3::Z, 2.0))?;
            last = next;
        }
        engine.edit(last).set_constant_torque(Vec3::Z * -64.0)?;
        engine.run(0.4)?;
        ensure_near!(engine.spin(last).z, speed / 16.0, 0.01);
        close("the motor's torque", engine.joint(motor)?.load().torque.z, 4.0)?;
        // More than the motor can hold drives it backwards.
        engine.edit(last).set_constant_torque(Vec3::Z * -96.0)?;
        let before = engine.spin(last).z;
        engine.run(0.5)?;
        let inertia = 0.01 * (256.0 + 64.0 + 2.0 * 16.0 + 3.0 * 4.0 + 4.0);
        near("the spin lost", before - engine.spin(last).z, 0.5 * 16.0 / inertia, 0.1)?;
    }
    Ok(())
}

fn a_weak_motor_gives_only_its_torque(subject: &Subject) -> Check {
    for pinion_inertia in [1e-3, 0.1, 1.0] {
        let mut engine = subject.engine()?;
        let ((pinion, motor), (flywheel, _)) =
            (hinged(&mut engine, 0.0, pinion_inertia)?, hinged(&mut engine, 1.0, 90.0)?);
        engine.add_joint(pinion, Some(flywheel), Joint::gear(Vec3::Z, 3.0))?;
        engine.joint_mut(motor)?.set_velocity_motor(10.0, 20.0)?;
        engine.run(2.0)?;
        close("the pinion's spin", engine.spin(pinion).z, 2.0 * 20.0 / (pinion_inertia + 10.0))?;
        engine.run(4.0)?;
        close("the flywheel's top speed", engine.spin(flywheel).z, -10.0 / 3.0)?;
    }
    Ok(())
}

fn a_servo_turns_a_heavy_wheel_through_a_gear(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ((pinion, servo), (turret, axle)) =
        (hinged(&mut engine, 0.0, 0.01)?, hinged(&mut engine, 1.0, 50.0)?);
    engine.add_joint(pinion, Some(turret), Joint::gear(Vec3::Z, 4.0))?;
    engine.joint_mut(servo)?.set_position_motor(1.0, Spring::new(400.0, 70.0), f32::MAX)?;
    engine.edit(turret).set_constant_torque(Vec3::Z * 160.0)?;
    engine.run(3.0)?;
    // The servo bears 40 N m, and gives by Hooke's law.
    close("the turret's angle", engine.joint(axle)?.angle(), -(1.0 - 40.0 / 400.0) / 4.0)
}

fn a_limit_on_one_gear_stops_the_other(subject: &Subject) -> Check {
    for torque in [10.0, 1000.0, f32::MAX] {
        let mut engine = subject.engine()?;
        let ((pinion, motor), (door, hinge)) =
            (hinged(&mut engine, 0.0, 0.01)?, hinged(&mut engine, 1.0, 5.0)?);
        engine.add_joint(pinion, Some(door), Joint::gear(Vec3::Z, 2.0))?;
        engine.joint_mut(hinge)?.set_range(-1.0, 0.0)?;
        engine.joint_mut(motor)?.set_velocity_motor(3.0, torque)?;
        engine.run(3.0)?;
        near(format!("the door under {torque} N m"), engine.joint(hinge)?.angle(), -1.0, 0.03)?;
        ensure_near!(engine.joint(motor)?.angle(), -2.0 * engine.joint(hinge)?.angle(), 0.01);
        ensure_near!(engine.spin(pinion).z, 0.0, 0.05);
        engine.joint_mut(motor)?.set_velocity_motor(-3.0, torque)?;
        engine.run(2.0)?;
        near(
            format!("the door on its way back under {torque} N m"),
            engine.joint(hinge)?.angle(),
            0.0,
            0.03,
        )?;
    }
    Ok(())
}

fn gears_on_a_free_body_turn_against_it(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let frame = engine.put(Vec3::ZERO, wheel(2.0))?;
    let [first, second] = [1.0, -1.0].try_each(|z| engine.put(Vec3::Z * z, wheel(1.0)))?;
    let [motor, _] =
        [first, second].try_each(|it| engine.add_joint(it, Some(frame), Joint::hinge(Vec3::Z)))?;
    engine.add_joint(first, Some(second), Joint::gear(Vec3::Z, 2.0))?;
    engine.joint_mut(motor)?.set_velocity_motor(8.0, 100.0)?;
    engine.run(1.0)?;
    // With no angular momentum in all, 2 w + (w + 8) + (w - 4) = 0.
    [(frame, -1.0), (first, 7.0), (second, -5.0)]
        .into_iter()
        .try_for_each(|(it, spin)| close("a spin", engine.spin(it).z, spin))
}

fn a_kinematic_wheel_drives_a_sleeping_one(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (driven, _) = hinged(&mut engine, 0.0, 3.0)?;
    let crank = engine.put(Vec3::X, Collider::new_kinematic().with_shape(ColliderShape::sphere(0.1)))?;
    engine.add_joint(driven, Some(crank), Joint::gear(Vec3::Z, 0.5))?;
    engine.run(2.0)?;
    ensure!(engine.is_asleep(driven));
    engine.edit(crank).set_angular_velocity(Vec3::Z * 2.0)?;
    engine.run(1.0)?;
    ensure_near!(engine.rotation(driven), Quat::from_rotation_z(-1.0), 0.01);
    close("its spin", engine.spin(driven).z, -1.0)
}

fn a_ring_of_gears_turns_unless_it_is_odd(subject: &Subject) -> Check {
    for (count, spin) in [(4_u8, 2.0), (3, 0.0)] {
        let mut engine = subject.engine()?;
        let wheels =
            (0..count).map(|it| Ok(hinged(&mut engine, it.into(), 1.0)?.0)).collect::<Check<Vec<_>>>()?;
        for (index, &wheel) in wheels.iter().enumerate() {
            engine.add_joint(wheel, Some(wheels[(index + 1) % wheels.len()]), Joint::gear(Vec3::Z, 1.0))?;
        }
        engine.edit(wheels[0]).set_constant_torque(Vec3::Z * 8.0)?;
        engine.run(1.0)?;
        ensure_near!(engine.spin(wheels[2]).z, spin, 0.02);
    }
    Ok(())
}
