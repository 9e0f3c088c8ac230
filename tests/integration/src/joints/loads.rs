//! The force and torque that joints carry.

use physics_core::prelude::*;
use physics_core::{BodyEventKind, SoftBody, Spring};

use crate::dynamics::rig::*;
use crate::support::*;

#[track_caller]
fn assert_load(engine: &Engine, joint: JointId, force: Vec3, torque: Vec3, tolerance: f32) {
    let load = engine.joint(joint).unwrap().load();
    assert_near_vec(load.force, force, tolerance);
    assert_near_vec(load.torque, torque, tolerance);
}

#[test]
fn a_cantilever_carries_its_weight_and_moment_awake_and_asleep() -> TestResult {
    let stiff = Spring::new(1e6, 1e4);
    let joints = [
        Joint::fixed(),
        Joint::hinge(Vec3::Y),
        Joint::hinge(Vec3::Z).with_range(0.0, 1.0),
        Joint::hinge(Vec3::Z).with_soft_range(0.0, 1.0, stiff),
        Joint::hinge(Vec3::Z).with_velocity_motor(0.0, 1e3),
        Joint::slider(Vec3::Z),
        Joint::ball().with_cone(1e-3),
    ];
    for joint in joints {
        // Enough of them for rapier to solve them in batches.
        let mut engine = rapier();
        let mut add = |index: u32| {
            let beam = body(ColliderShape::cuboid(Vec3::new(2.0, 0.5, 0.5))).with_mass(10.0);
            let beam = engine.put(Vec3::new(1.0, 0.0, index as f32), beam);
            engine.add_joint(beam, None, joint.clone().with_anchor(Vec3::NEG_X)).map(|joint| (beam, joint))
        };
        let (beam, joint) = (0..80).map(&mut add).collect::<Result<Vec<_>, _>>()?[40];
        for (seconds, is_asleep) in [(0.45, false), (1.0, true)] {
            engine.run(seconds);
            assert_eq!(engine.is_asleep(beam), is_asleep, "{:?}", engine.joint(joint)?.definition());
            assert_load(&engine, joint, Vec3::Y * 10.0 * G, Vec3::Z * 10.0 * G, 0.5);
        }
    }
    Ok(())
}

#[test]
fn each_link_of_a_chain_carries_what_hangs_below_it_and_feels_a_blow_at_its_end() -> TestResult {
    let (mut engine, mut above, mut joints) = (rapier(), None, Vec::new());
    for index in 1..=5 {
        let link = engine
            .put(Vec3::Y * -(index as f32), body(ColliderShape::sphere(0.3)).with_sleep_thresholds(None));
        let rope = Joint::rope(1.0).with_connected_anchor(Vec3::ZERO);
        joints.push(engine.add_joint(
            link,
            above.replace(link),
            if index == 3 { rope } else { Joint::ball().with_anchor(Vec3::Y) },
        )?);
    }
    engine.run(1.0);
    for (index, &joint) in joints.iter().enumerate() {
        assert_load(&engine, joint, Vec3::Y * G * (5 - index) as f32, Vec3::ZERO, 0.05);
    }
    engine.edit(above.unwrap()).apply_impulse(Vec3::NEG_Y)?;
    let forces = engine.record(1.0, |engine| engine.joint(joints[0]).unwrap().load().force.y);
    assert_near(forces.iter().map(|force| (force - 5.0 * G) * DT).sum(), 1.0, 0.01);
    Ok(())
}

#[test]
fn two_ropes_share_a_weight_by_their_angle() -> TestResult {
    let mut engine = rapier();
    let sign = engine.put(Vec3::Y * -3.0, body(cube()).with_mass(10.0));
    let ropes = [-4.0, 4.0]
        .map(|x| engine.add_joint(sign, None, Joint::rope(5.0).with_connected_anchor(Vec3::X * x)).unwrap());
    engine.run(0.4);
    for (rope, x) in ropes.into_iter().zip([-4.0, 4.0]) {
        assert_load(&engine, rope, Vec3::new(x / 3.0, 1.0, 0.0) * 5.0 * G, Vec3::ZERO, 0.3);
    }
    Ok(())
}

#[test]
fn a_whirled_body_pulls_with_its_centripetal_force() -> TestResult {
    let mut engine = weightless();
    let stone = body(ColliderShape::sphere(0.1))
        .with_mass(2.0)
        .with_linear_velocity(Vec3::Z * -6.0)
        .with_angular_velocity(Vec3::Y * 3.0);
    let stone = engine.put(Vec3::X * 2.0, stone);
    let arm = engine.add_joint(stone, None, Joint::hinge(Vec3::Y).with_anchor(Vec3::X * -2.0))?;
    engine.run(0.5);
    let load = engine.joint(arm)?.load();
    assert_near(load.force.length(), 2.0 * engine.velocity(stone).length_squared() / 2.0, 0.2);
    assert!(load.force.normalize().dot(engine.position(stone) / -2.0) > 0.999);
    assert_near_vec(load.torque, Vec3::ZERO, 0.05);
    Ok(())
}

#[test]
fn a_joint_feels_a_collision_by_the_momentum_that_it_stops() -> TestResult {
    let mut engine = weightless();
    let target = engine.put(Vec3::ZERO, body(cube()).with_mass(20.0));
    let mount = engine.add_joint(target, None, Joint::fixed().with_anchor(Vec3::Y * -2.0))?;
    let ball = engine.put(
        Vec3::X * -5.0,
        body(ColliderShape::sphere(0.3)).with_mass(2.0).with_linear_velocity(Vec3::X * 5.0),
    );
    let loads = engine.record(1.5, |engine| engine.joint(mount).unwrap().load());
    let stopped = 2.0 * (5.0 - engine.velocity(ball).x);
    assert_near_vec(loads.iter().map(|load| load.force * DT).sum(), Vec3::X * -stopped, 0.1);
    assert_near_vec(loads.iter().map(|load| load.torque * DT).sum(), Vec3::Z * 2.0 * stopped, 0.2);
    assert!(stopped > 9.5);
    Ok(())
}

#[test]
fn landing_and_skidding_put_no_load_on_a_slack_rope() -> TestResult {
    let mut engine = rapier();
    engine.put(Vec3::ZERO, floor(Material::default()));
    let falling = body(cube())
        .with_damping(0.5, 0.5)
        .with_linear_velocity(Vec3::new(4.0, -3.0, 1.0))
        .with_angular_velocity(Vec3::ONE);
    let parcel = engine.put(Vec3::Y * 2.0, falling);
    let rope = engine.add_joint(parcel, None, Joint::rope(50.0))?;
    let (_, most) = extent(engine.record(3.0, |engine| engine.joint(rope).unwrap().load().force.length()));
    assert!(most < 0.1, "the rope carried {most} N");
    Ok(())
}

#[test]
fn a_torque_breaks_a_joint_that_its_force_does_not() -> TestResult {
    for (break_torque, breaks) in [(90.0, 1), (110.0, 0)] {
        let mut engine = rapier();
        let beam = engine.put(Vec3::X, body(cube()).with_mass(10.0));
        let weld = engine.add_joint(
            beam,
            None,
            Joint::fixed().with_anchor(Vec3::NEG_X).with_break_force(110.0).with_break_torque(break_torque),
        )?;
        let is_break = |kind: &&BodyEventKind| matches!(kind, BodyEventKind::JointBroke { joint, load, .. } if *joint == weld && load.torque.z > 90.0);
        assert_eq!(engine.body_events_in(1.0).iter().filter(is_break).count(), breaks);
        assert_eq!(engine.position(beam).y < -1.0, breaks == 1);
    }
    Ok(())
}

#[test]
fn a_joint_feels_what_hangs_from_its_body_by_a_soft_rope() -> TestResult {
    let mut engine = rapier();
    let hook = engine.put(Vec3::ZERO, body(ColliderShape::sphere(0.1)).with_sleep_thresholds(None));
    let mount = engine.add_joint(hook, None, Joint::fixed())?;
    let rope = SoftBody::rope(Vec3::Y * -0.2, Vec3::Y * -2.0, 8)?.with_mass(3.0).with_attachment(0, hook);
    engine.spawn_soft_body(Transform::IDENTITY, rope)?;
    engine.run(2.0);
    assert_near_vec(engine.joint(mount)?.load().force, Vec3::Y * 4.0 * G, 2.0);
    Ok(())
}

#[test]
fn a_sleeping_joint_carries_the_same_weight_under_other_settings() -> TestResult {
    let mut engine = rapier();
    let weight = engine.put(Vec3::ZERO, body(cube()).with_mass(10.0));
    let joint = engine.add_joint(weight, None, Joint::ball().with_anchor(Vec3::Y))?;
    engine.run(2.0);
    for (substeps, step_length) in [(16, DT), (16, 0.005), (2, 0.02)] {
        engine.physics_mut().set_substeps(substeps)?;
        engine.set_step_length(step_length)?;
        engine.step()?;
        assert!(engine.is_asleep(weight));
        assert_load(&engine, joint, Vec3::Y * 10.0 * G, Vec3::ZERO, 0.5);
    }
    Ok(())
}
