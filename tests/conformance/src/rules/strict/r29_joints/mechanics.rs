//! Pendulums, springs and chains.

use std::f32::consts::TAU;

use physics_core::{Spring, SpringMode};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        a_pendulum_swings_with_its_period_on_any_joint_that_allows_it,
        a_spring_has_its_frequency_and_its_sag,
        two_bodies_on_a_spring_swing_with_their_reduced_mass_and_keep_their_momentum,
        a_slider_runs_down_its_axis_without_turning,
        welded_bodies_move_as_one,
        a_chain_holds_twenty_times_the_mass_of_a_link_and_better_with_more_substeps,
        a_kinematic_end_tows_a_sleeping_body,
    );
}

fn a_pendulum_swings_with_its_period_on_any_joint_that_allows_it(subject: &Subject) -> Check {
    let (length, radius, amplitude) = (2.0, 0.4, 0.2_f32);
    let start = length * Vec3::new(amplitude.sin(), -amplitude.cos(), 0.0);
    // A rope leaves the bob unturned, so the bob's own inertia does not count.
    let turning = length + 0.4 * radius * radius / length;
    let rope = Joint::rope(length).with_connected_anchor(Vec3::ZERO);
    let cases = [
        (Joint::hinge(Vec3::Z).with_anchor(-start), turning),
        (Joint::ball().with_anchor(-start), turning),
        (rope.clone(), length),
        (rope.with_range(length, length), length),
    ];
    for (joint, length) in cases {
        let mut engine = subject.engine()?;
        let bob = engine.put(start, body(ColliderShape::sphere(radius)))?;
        engine.add_joint(bob, None, joint.clone())?;
        let swing = engine.record(12.0, |engine| engine.position(bob).x)?;
        let expected = TAU * (length / G).sqrt() * (1.0 + amplitude * amplitude / 16.0);
        ensure_near!(period(&swing)?, expected, 0.002 * expected);
        let (_, last) = extent(swing[520..].iter().copied());
        ensure!((0.97..1.001).contains(&(last / start.x)), "{joint:?} ends with an amplitude of {last}");
    }
    Ok(())
}

fn a_spring_has_its_frequency_and_its_sag(subject: &Subject) -> Check {
    let cases = [
        (Spring::new(80.0, 0.0), 2.0, 40.0_f32),
        (Spring::new(80.0, 0.0), 8.0, 10.0),
        (Spring::new(80.0, 0.0).with_mode(SpringMode::Acceleration), 8.0, 80.0),
        (Spring::from_frequency(1.5, 0.0), 500.0, (1.5 * TAU) * (1.5 * TAU)),
    ];
    for (spring, mass, rate_squared) in cases {
        let mut engine = subject.engine()?;
        let weight = engine.put(Vec3::Y * -3.0, body(cube()).with_mass(mass).with_sleep_thresholds(None))?;
        engine.add_joint(weight, None, Joint::spring(3.0, spring).with_connected_anchor(Vec3::ZERO))?;
        let heights = engine.record(8.0, |engine| engine.position(weight).y + 3.0 + G / rate_squared)?;
        ensure_near!(period(&heights)? * rate_squared.sqrt() / TAU, 1.0, 0.005);
        engine.edit(weight).set_damping(5.0, 0.0)?;
        engine.run(5.0)?;
        ensure_near!(engine.position(weight).y, -3.0 - G / rate_squared, 0.005);
    }
    Ok(())
}

fn two_bodies_on_a_spring_swing_with_their_reduced_mass_and_keep_their_momentum(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let light = engine.put(Vec3::ZERO, body(cube()).with_mass(2.0).with_linear_velocity(Vec3::X))?;
    let heavy = engine.put(Vec3::X * 3.0, body(cube()).with_mass(6.0))?;
    let spring = engine.add_joint(
        light,
        Some(heavy),
        Joint::spring(3.0, Spring::new(60.0, 0.0)).with_connected_anchor(Vec3::ZERO),
    )?;
    let stretch = engine.record(5.0, |engine| engine.joint(spring).unwrap().distance() - 3.0)?;
    ensure_near!(period(&stretch)?, TAU * (1.5_f32 / 60.0).sqrt(), 0.005);
    ensure_near!(2.0 * engine.velocity(light) + 6.0 * engine.velocity(heavy), Vec3::X * 2.0, 1e-3);
    Ok(())
}

fn a_slider_runs_down_its_axis_without_turning(subject: &Subject) -> Check {
    let (mut engine, axis) = (subject.engine()?, Vec3::new(2.0, -1.0, 2.0) / 3.0);
    let carriage = engine.put(Vec3::ZERO, body(cube()).with_angular_velocity(Vec3::ONE))?;
    let rail = engine.add_joint(carriage, None, Joint::slider(axis))?;
    engine.run(1.0)?;
    ensure_near!(engine.position(carriage), axis * G / 6.0, 0.01);
    ensure_near!(engine.joint(rail)?.offset(), G / 6.0, 0.01);
    ensure_near!(engine.rotation(carriage).xyz(), Vec3::ZERO, 1e-3);
    Ok(())
}

fn welded_bodies_move_as_one(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let [left, right] = [-1.0, 1.0].try_each(|x| engine.put(Vec3::X * x, body(cube())))?;
    engine.add_joint(left, Some(right), Joint::fixed())?;
    engine.edit(right).apply_impulse(Vec3::Y)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(left) + engine.position(right), Vec3::Y, 1e-3);
    for cube in [left, right] {
        ensure_near!(engine.spin(cube), Vec3::Z / (2.0 + 2.0 / 6.0), 0.005);
    }
    Ok(())
}

fn a_chain_holds_twenty_times_the_mass_of_a_link_and_better_with_more_substeps(subject: &Subject) -> Check {
    for (substeps, stretch) in [(4, 0.02), (16, 0.002)] {
        let (mut engine, mut above) = (subject.engine()?, None);
        engine.physics_mut().set_substeps(substeps)?;
        for index in 0..10 {
            let link = body(ColliderShape::capsule(0.1, 0.3)).with_mass(if index == 9 { 20.0 } else { 1.0 });
            let link = engine.put(Vec3::Y * (-0.25 - 0.5 * index as f32), link)?;
            engine.add_joint(link, above.replace(link), Joint::ball().with_anchor(Vec3::Y * 0.25))?;
        }
        let end = above.unwrap();
        engine.edit(end).set_linear_velocity(Vec3::X * 3.0)?;
        let (_, longest) = extent(engine.record(10.0, |engine| engine.position(end).length())?);
        ensure!(longest < 4.75 * (1.0 + stretch), "with {substeps} substeps it stretched to {longest}");
    }
    Ok(())
}

fn a_kinematic_end_tows_a_sleeping_body(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let tug = engine.put(Vec3::ZERO, Collider::new_kinematic())?;
    let barge = engine.put(Vec3::X * -2.0, body(cube()))?;
    engine.add_joint(barge, Some(tug), Joint::rope(2.0).with_connected_anchor(Vec3::ZERO))?;
    engine.run(1.0)?;
    ensure!(engine.is_asleep(barge));
    engine.edit(tug).set_linear_velocity(Vec3::X)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(barge), Vec3::NEG_X, 0.01);
    Ok(())
}
