//! Rule 30: the load on a joint, and breaking.

use physics_core::BodyEventKind;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 30:
        ten_kilograms_break_a_joint_of_90_newtons_and_not_one_of_110,
        a_blow_breaks_a_joint_that_holds_the_weight,
        a_torque_breaks_a_joint,
        a_joint_reports_what_it_carries,
    );
}

/// 10 kg at the origin, tied to the world.
fn hang(subject: &Subject, joint: Joint) -> Check<(Engine, Entity, JointId)> {
    subject.require(Feature::Joints)?;
    let mut engine = subject.engine()?;
    let weight = engine.spawn(Transform::IDENTITY, dynamic(ball()).with_mass(10.0))?;
    let joint = engine.add_joint(weight, None, joint)?;
    Ok((engine, weight, joint))
}

/// Joints of every rigid kind that hang the weight from 1 m above it.
fn hangers() -> [Joint; 5] {
    let above = |joint: Joint| joint.with_anchor(Vec3::Y);
    let rope = Joint::rope(1.0).with_connected_anchor(Vec3::Y);
    [
        above(Joint::fixed()),
        above(Joint::hinge(Vec3::Z)),
        above(Joint::slider(Vec3::X)),
        above(Joint::ball()),
        rope,
    ]
}

/// Runs for a second, and checks that the joint breaks once and lets go, or not at all.
fn expect_break(engine: &mut Engine, weight: Entity, joint: JointId, breaks: bool) -> Check {
    let mut broken = Vec::new();
    for _ in 0..60 {
        engine.step()?;
        broken.extend(engine.body_events().into_iter().filter_map(|event| match event.kind {
            BodyEventKind::JointBroke { joint, .. } => Some((event.entity, joint)),
            _ => None,
        }));
    }
    let view = engine.joint(joint)?;
    let case =
        format!("a {:?} joint for {:?} N and {:?} N m", view.kind, view.break_force, view.break_torque);
    equal(format_args!("the breaks of {case}"), broken, Vec::from_iter(breaks.then_some((weight, joint))))?;
    equal(format_args!("whether {case} is broken"), view.is_broken(), breaks)?;
    equal(format_args!("whether the weight fell from {case}"), engine.position(weight)?.y < -1.0, breaks)
}

fn ten_kilograms_break_a_joint_of_90_newtons_and_not_one_of_110(subject: &Subject) -> Check {
    for hanger in hangers() {
        for (force, breaks) in [(90.0, true), (110.0, false)] {
            let (mut engine, weight, joint) = hang(subject, hanger.clone().with_break_force(force))?;
            expect_break(&mut engine, weight, joint, breaks)?;
        }
    }
    Ok(())
}

fn a_blow_breaks_a_joint_that_holds_the_weight(subject: &Subject) -> Check {
    for hanger in hangers() {
        // Over one step, 100 N s is 6,000 N and 10 N s is 600 N.
        for (impulse, breaks) in [(100.0, true), (10.0, false)] {
            let (mut engine, weight, joint) = hang(subject, hanger.clone().with_break_force(1000.0))?;
            expect_break(&mut engine, weight, joint, false)?;
            engine.collider_mut(weight)?.apply_impulse(Vec3::NEG_Y * impulse)?;
            expect_break(&mut engine, weight, joint, breaks)?;
        }
    }
    Ok(())
}

fn a_torque_breaks_a_joint(subject: &Subject) -> Check {
    for (torque, breaks) in [(180.0, true), (220.0, false)] {
        let (mut engine, weight, joint) =
            hang(subject, Joint::fixed().with_anchor(Vec3::X * 2.0).with_break_torque(torque))?;
        expect_break(&mut engine, weight, joint, breaks)?;
    }
    Ok(())
}

fn a_joint_reports_what_it_carries(subject: &Subject) -> Check {
    let (mut engine, _, joint) = hang(subject, Joint::fixed().with_anchor(Vec3::X * -2.0))?;
    // Once while the weight is awake, and once when it sleeps.
    for steps in [10, 120] {
        engine.steps(steps)?;
        let load = engine.joint(joint)?.load();
        near("the force", load.force, Vec3::Y * 10.0 * G, 1.0)?;
        near("the torque", load.torque, Vec3::Z * 20.0 * G, 2.0)?;
    }
    Ok(())
}
