//! The force and torque that joints carry, and break under.

use physics_core::{BodyEventKind, SoftBody, Spring};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 30:
        a_cantilever_carries_its_weight_and_moment_awake_and_asleep,
        each_link_of_a_chain_carries_what_hangs_below_it_and_feels_a_blow_at_its_end,
        two_ropes_share_a_weight_by_their_angle,
        a_whirled_body_pulls_with_its_centripetal_force,
        a_joint_feels_a_collision_by_the_momentum_that_it_stops,
        landing_and_skidding_put_no_load_on_a_slack_rope,
        a_torque_breaks_a_joint_that_its_force_does_not,
        a_joint_feels_what_hangs_from_its_body_by_a_soft_rope,
        a_sleeping_joint_carries_the_same_weight_under_other_settings,
        a_broken_joint_can_be_mended,
    );
}

#[track_caller]
fn carries(engine: &Engine, joint: JointId, force: Vec3, torque: Vec3, tolerance: f32) -> Check {
    let load = engine.joint(joint)?.load();
    near("the joint's force", load.force, force, tolerance)?;
    near("the joint's torque", load.torque, torque, tolerance)
}

fn a_cantilever_carries_its_weight_and_moment_awake_and_asleep(subject: &Subject) -> Check {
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
        // Enough of them for a solver to take them in batches.
        let mut engine = subject.engine()?;
        let mut add = |index: u32| {
            let beam = body(ColliderShape::cuboid(Vec3::new(2.0, 0.5, 0.5))).with_mass(10.0);
            let beam = engine.put(Vec3::new(1.0, 0.0, index as f32), beam)?;
            engine.add_joint(beam, None, joint.clone().with_anchor(Vec3::NEG_X)).map(|joint| (beam, joint))
        };
        let (beam, joint) = (0..80).map(&mut add).collect::<Result<Vec<_>, _>>()?[40];
        for (seconds, is_asleep) in [(0.45, false), (1.0, true)] {
            engine.run(seconds)?;
            ensure_eq!(engine.is_asleep(beam), is_asleep, "{:?}", engine.joint(joint)?.definition());
            carries(&engine, joint, Vec3::Y * 10.0 * G, Vec3::Z * 10.0 * G, 0.5)?;
        }
    }
    Ok(())
}

fn each_link_of_a_chain_carries_what_hangs_below_it_and_feels_a_blow_at_its_end(subject: &Subject) -> Check {
    let (mut engine, mut above, mut joints) = (subject.engine()?, None, Vec::new());
    for index in 1..=5 {
        let link = engine
            .put(Vec3::Y * -(index as f32), body(ColliderShape::sphere(0.3)).with_sleep_thresholds(None))?;
        let rope = Joint::rope(1.0).with_connected_anchor(Vec3::ZERO);
        joints.push(engine.add_joint(
            link,
            above.replace(link),
            if index == 3 { rope } else { Joint::ball().with_anchor(Vec3::Y) },
        )?);
    }
    engine.run(1.0)?;
    for (index, &joint) in joints.iter().enumerate() {
        carries(&engine, joint, Vec3::Y * G * (5 - index) as f32, Vec3::ZERO, 0.05)?;
    }
    engine.edit(above.unwrap()).apply_impulse(Vec3::NEG_Y)?;
    let forces = engine.record(1.0, |engine| engine.joint(joints[0]).unwrap().load().force.y)?;
    ensure_near!(forces.iter().map(|force| (force - 5.0 * G) * DT).sum(), 1.0, 0.01);
    Ok(())
}

fn two_ropes_share_a_weight_by_their_angle(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let sign = engine.put(Vec3::Y * -3.0, body(cube()).with_mass(10.0))?;
    let ropes = [-4.0, 4.0]
        .try_each(|x| engine.add_joint(sign, None, Joint::rope(5.0).with_connected_anchor(Vec3::X * x)))?;
    engine.run(0.4)?;
    for (rope, x) in ropes.into_iter().zip([-4.0, 4.0]) {
        carries(&engine, rope, Vec3::new(x / 3.0, 1.0, 0.0) * 5.0 * G, Vec3::ZERO, 0.3)?;
    }
    Ok(())
}

fn a_whirled_body_pulls_with_its_centripetal_force(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let stone = body(ColliderShape::sphere(0.1))
        .with_mass(2.0)
        .with_linear_velocity(Vec3::Z * -6.0)
        .with_angular_velocity(Vec3::Y * 3.0);
    let stone = engine.put(Vec3::X * 2.0, stone)?;
    let arm = engine.add_joint(stone, None, Joint::hinge(Vec3::Y).with_anchor(Vec3::X * -2.0))?;
    engine.run(0.5)?;
    let load = engine.joint(arm)?.load();
    ensure_near!(load.force.length(), 2.0 * engine.velocity(stone).length_squared() / 2.0, 0.2);
    ensure!(load.force.normalize().dot(engine.position(stone) / -2.0) > 0.999);
    ensure_near!(load.torque, Vec3::ZERO, 0.05);
    Ok(())
}

fn a_joint_feels_a_collision_by_the_momentum_that_it_stops(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let target = engine.put(Vec3::ZERO, body(cube()).with_mass(20.0))?;
    let mount = engine.add_joint(target, None, Joint::fixed().with_anchor(Vec3::Y * -2.0))?;
    let ball = engine.put(
        Vec3::X * -5.0,
        body(ColliderShape::sphere(0.3)).with_mass(2.0).with_linear_velocity(Vec3::X * 5.0),
    )?;
    let loads = engine.record(1.5, |engine| engine.joint(mount).unwrap().load())?;
    let stopped = 2.0 * (5.0 - engine.velocity(ball).x);
    ensure_near!(loads.iter().map(|load| load.force * DT).sum(), Vec3::X * -stopped, 0.1);
    ensure_near!(loads.iter().map(|load| load.torque * DT).sum(), Vec3::Z * 2.0 * stopped, 0.2);
    ensure!(stopped > 9.5);
    Ok(())
}

fn landing_and_skidding_put_no_load_on_a_slack_rope(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let falling = body(cube())
        .with_damping(0.5, 0.5)
        .with_linear_velocity(Vec3::new(4.0, -3.0, 1.0))
        .with_angular_velocity(Vec3::ONE);
    let parcel = engine.put(Vec3::Y * 2.0, falling)?;
    let rope = engine.add_joint(parcel, None, Joint::rope(50.0))?;
    let (_, most) = extent(engine.record(3.0, |engine| engine.joint(rope).unwrap().load().force.length())?);
    ensure!(most < 0.1, "the rope carried {most} N");
    Ok(())
}

fn a_torque_breaks_a_joint_that_its_force_does_not(subject: &Subject) -> Check {
    for (break_torque, breaks) in [(90.0, 1), (110.0, 0)] {
        let mut engine = subject.engine()?;
        let beam = engine.put(Vec3::X, body(cube()).with_mass(10.0))?;
        let weld = engine.add_joint(
            beam,
            None,
            Joint::fixed().with_anchor(Vec3::NEG_X).with_break_force(110.0).with_break_torque(break_torque),
        )?;
        let is_break = |kind: &&BodyEventKind| matches!(kind, BodyEventKind::JointBroke { joint, load, .. } if *joint == weld && load.torque.z > 90.0);
        ensure_eq!(engine.body_events_in(1.0)?.iter().filter(is_break).count(), breaks);
        ensure_eq!(engine.position(beam).y < -1.0, breaks == 1);
    }
    Ok(())
}

fn a_joint_feels_what_hangs_from_its_body_by_a_soft_rope(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let hook = engine.put(Vec3::ZERO, body(ColliderShape::sphere(0.1)).with_sleep_thresholds(None))?;
    let mount = engine.add_joint(hook, None, Joint::fixed())?;
    let rope = SoftBody::rope(Vec3::Y * -0.2, Vec3::Y * -2.0, 8)?.with_mass(3.0).with_attachment(0, hook);
    engine.spawn_soft_body(Transform::IDENTITY, rope)?;
    engine.run(2.0)?;
    ensure_near!(engine.joint(mount)?.load().force, Vec3::Y * 4.0 * G, 2.0);
    Ok(())
}

fn a_sleeping_joint_carries_the_same_weight_under_other_settings(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let weight = engine.put(Vec3::ZERO, body(cube()).with_mass(10.0))?;
    let joint = engine.add_joint(weight, None, Joint::ball().with_anchor(Vec3::Y))?;
    engine.run(2.0)?;
    for (substeps, step_length) in [(16, DT), (16, 0.005), (2, 0.02)] {
        engine.physics_mut().set_substeps(substeps)?;
        engine.set_step_length(step_length)?;
        engine.step()?;
        ensure!(engine.is_asleep(weight));
        carries(&engine, joint, Vec3::Y * 10.0 * G, Vec3::ZERO, 0.5)?;
    }
    Ok(())
}

fn a_broken_joint_can_be_mended(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let lamp = engine.put(Vec3::ZERO, body(cube()))?;
    let weld = engine.add_joint(lamp, None, Joint::fixed().with_break_force(5.0))?;
    engine.run(0.1)?;
    ensure!(engine.joint(weld)?.is_broken() && !engine.joint(weld)?.is_enabled);
    engine.joint_mut(weld)?.edit(|joint| (joint.is_enabled, joint.break_force) = (true, None))?;
    engine.run(0.5)?;
    ensure!(!engine.joint(weld)?.is_broken());
    ensure_near!(engine.position(lamp), Vec3::ZERO, 1e-3);
    Ok(())
}
