//! Joints between bodies that are not where the joint would have them.

use physics_core::JointLimit;

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        a_joint_added_out_of_line_sets_nothing_spinning,
        a_teleport_out_of_line_sets_nothing_spinning,
    );
}

fn joints() -> [Joint; 7] {
    let rod = Joint::rope(0.5).with_range(0.5, 0.5);
    let offset =
        [Joint::slider(Vec3::X), Joint::fixed(), Joint::hinge(Vec3::Y), Joint::ball(), Joint::rope(0.5), rod];
    let [slider, fixed, hinge, ball, rope, rod] = offset.map(|joint| joint.with_anchor(Vec3::Z));
    [Joint::slider(Vec3::X), slider, fixed, hinge, ball, rope, rod]
        .map(|it| it.with_connected_frame(Pose::IDENTITY))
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
