//! Joints between bodies that are not where the joint would have them.

use physics_core::JointLimit;

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        a_joint_added_out_of_line_sets_nothing_spinning,
        a_joint_added_out_of_line_carries_along_what_is_jointed_to_its_ends,
        a_joint_that_closes_a_loop_pulls_it_shut,
        a_teleport_out_of_line_sets_nothing_spinning,
    );
}

fn joints() -> Vec<Joint> {
    let cone = Joint::ball().with_cone(0.5).with_range(-0.3, 0.3);
    let (rope, rod) = (Joint::rope(0.5), Joint::rope(0.5).with_range(0.5, 0.5));
    let kinds =
        [Joint::slider(Vec3::X), Joint::fixed(), Joint::hinge(Vec3::Y), Joint::ball(), cone, rope, rod];
    let off_center = kinds.into_iter().map(|joint| joint.with_anchor(Vec3::Z));
    off_center.chain([Joint::slider(Vec3::X)]).map(|it| it.with_connected_frame(Pose::IDENTITY)).collect()
}

/// Poses of the second body, and its masses.
fn strays() -> [(Transform, f32); 5] {
    let stray =
        |position, turn| Transform::from_position(position).with_rotation(Quat::from_scaled_axis(turn));
    [
        (stray(Vec3::new(2.0, 0.3, 0.0), Vec3::ZERO), 1.0),
        (stray(Vec3::new(3.0, 2.0, -1.0), Vec3::new(0.5, 1.0, -0.4)), 1.0),
        (stray(Vec3::Y * 5.0, Vec3::new(-1.5, 0.3, 2.0)), 30.0),
        (stray(Vec3::new(-6.0, 4.0, 3.0), Vec3::Z * 3.0), 0.1),
        (stray(Vec3::new(1.0, -9.0, 2.0), Vec3::ZERO), 1.0),
    ]
}

fn plank(mass: f32) -> Collider {
    body(ColliderShape::cuboid(Vec3::new(1.0, 0.2, 0.4))).with_mass(mass)
}

/// The two had no momentum and no energy, so they end in line and at rest.
fn expect_rest(engine: &mut Engine, ends: [Entity; 2], joint: JointId, case: &str) -> Check {
    let fastest = |engine: &Engine| {
        extent(ends.into_iter().flat_map(|it| [engine.velocity(it), engine.spin(it)].map(Vec3::length))).1
    };
    within(
        format_args!("the highest speed or spin with {case}"),
        extent(engine.record(4.0, fastest)?).1,
        ..0.1,
    )?;
    let joint = engine.joint(joint)?;
    for limit in
        joint.kind.locks().iter().map(|&it| JointLimit::locked(it)).chain(joint.limits.iter().copied())
    {
        let what = format!("{:?} with {case}", limit.coordinate);
        within(what, joint.coordinate(limit.coordinate), limit.min - 0.01..limit.max + 0.01)?;
    }
    Ok(())
}

fn a_joint_added_out_of_line_sets_nothing_spinning(subject: &Subject) -> Check {
    for (joint, (stray, mass)) in
        joints().into_iter().flat_map(|joint| strays().map(|it| (joint.clone(), it)))
    {
        let (mut engine, case) =
            (weightless(subject)?, format!("a {:?} from {}", joint.kind, stray.position));
        let ends = [engine.put(Vec3::ZERO, plank(1.0))?, engine.spawn(stray, plank(mass))?];
        let joint = engine.add_joint(ends[1], Some(ends[0]), joint)?;
        expect_rest(&mut engine, ends, joint, &case)?;
    }
    Ok(())
}

fn a_joint_added_out_of_line_carries_along_what_is_jointed_to_its_ends(subject: &Subject) -> Check {
    for (joint, (stray, mass)) in joints().into_iter().take(5).zip(strays()) {
        let (mut engine, case) =
            (weightless(subject)?, format!("a {:?} from {}", joint.kind, stray.position));
        let ends = [engine.put(Vec3::ZERO, plank(1.0))?, engine.spawn(stray, plank(mass))?];
        let third = engine.put(Vec3::Y * -3.0, plank(2.0))?;
        engine.add_joint(third, Some(ends[0]), Joint::fixed())?;
        engine.run(0.1)?;
        let joint = engine.add_joint(ends[1], Some(ends[0]), joint)?;
        expect_rest(&mut engine, ends, joint, &case)?;
        near("the length of the weld", engine.position(third).distance(engine.position(ends[0])), 3.0, 0.01)?;
    }
    Ok(())
}

/// Two carriages on one rail are welded together from 3 m apart, and meet in the middle.
fn a_joint_that_closes_a_loop_pulls_it_shut(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let ends = [0.0, 3.0].try_each(|x| engine.put(Vec3::X * x, plank(1.0)))?;
    ends.try_each(|end| engine.add_joint(end, None, Joint::slider(Vec3::X)))?;
    let weld =
        engine.add_joint(ends[1], Some(ends[0]), Joint::fixed().with_connected_frame(Pose::IDENTITY))?;
    expect_rest(&mut engine, ends, weld, "a weld")?;
    near("where they meet", engine.position(ends[0]), Vec3::X * 1.5, 0.01)
}

fn a_teleport_out_of_line_sets_nothing_spinning(subject: &Subject) -> Check {
    for (joint, (stray, mass)) in joints().into_iter().zip(strays().into_iter().skip(2).cycle()) {
        let (mut engine, case) =
            (weightless(subject)?, format!("a {:?} from {}", joint.kind, stray.position));
        let ends = [engine.put(Vec3::ZERO, plank(1.0))?, engine.put(Vec3::NEG_Z, plank(mass))?];
        let joint = engine.add_joint(ends[1], Some(ends[0]), joint)?;
        engine.run(1.0)?;
        engine.set_transform(ends[1], stray)?;
        expect_rest(&mut engine, ends, joint, &case)?;
    }
    Ok(())
}
