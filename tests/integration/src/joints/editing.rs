//! The life of a joint: where it starts, edits, and bad values.

use physics_core::prelude::*;
use physics_core::{JointCoordinate, JointLimit, OrientationMotor, Spring};

use crate::dynamics::rig::*;
use crate::support::*;

#[test]
fn every_coordinate_starts_at_zero_whatever_the_poses_and_scales() -> TestResult {
    for (scale, axis) in [
        (Vec3::new(2.0, 0.5, 3.0), Vec3::NEG_X),
        (Vec3::new(-1.0, 2.0, 1.0), Vec3::ONE),
        (Vec3::splat(-0.01), Vec3::Z),
    ] {
        let mut engine = weightless();
        let place = |position: Vec3| {
            Transform::from_position(position).with_rotation(Quat::from_scaled_axis(position))
        };
        let first = engine.spawn(place(Vec3::new(1.0, 2.0, 3.0)).with_scale(scale), body(cube()))?;
        let second = engine
            .spawn(place(Vec3::new(-2.0, 0.5, 1.0)).with_scale(Vec3::new(1.0, -3.0, 0.5)), body(cube()))?;
        let anchor = Vec3::new(0.3, -0.2, 0.1);
        let hinge = engine.add_joint(
            first,
            Some(second),
            Joint::hinge(axis).with_anchor(anchor).with_range(0.0, 0.0),
        )?;
        assert_near_vec(
            engine.joint(hinge)?.world_frame().position,
            engine.world_transform(first)?.transform_point(anchor),
            1e-5,
        );
        assert_near(
            engine.joint(hinge)?.distance() + engine.joint(hinge)?.coordinate(JointCoordinate::Angle),
            0.0,
            1e-5,
        );
        engine.run(0.25);
        assert_near_vec(engine.position(first), Vec3::new(1.0, 2.0, 3.0), 1e-3);
    }
    Ok(())
}

#[test]
fn an_anchor_follows_a_change_of_scale() -> TestResult {
    let mut engine = rapier();
    let lamp = engine.put(Vec3::NEG_Y, body(cube()));
    engine.add_joint(lamp, None, Joint::ball().with_anchor(Vec3::Y))?;
    engine.run(1.0);
    engine.set_scale(lamp, Vec3::splat(2.0))?;
    engine.run(0.5);
    assert_near_vec(engine.position(lamp), Vec3::Y * -2.0, 1e-3);
    Ok(())
}

#[test]
fn an_edit_wakes_the_body_and_the_same_edit_again_does_not() -> TestResult {
    let mut engine = rapier();
    let lamp = engine.put(Vec3::NEG_Y, body(cube()));
    let rope = engine.add_joint(lamp, None, Joint::rope(1.0).with_connected_anchor(Vec3::ZERO))?;
    engine.run(1.0);
    assert!(engine.is_asleep(lamp));
    for _ in 0..120 {
        engine.joint_mut(rope)?.set_range(0.0, 2.0)?;
        engine.step()?;
    }
    assert_near(engine.position(lamp).y, -2.0, 1e-3);
    assert!(engine.is_asleep(lamp));
    Ok(())
}

#[test]
fn a_joint_lets_go_while_it_or_an_end_is_disabled() -> TestResult {
    for disables_the_end in [false, true] {
        let mut engine = rapier();
        let hook = engine.put(Vec3::ZERO, Collider::new_static());
        let lamp = engine.put(Vec3::NEG_Y, body(cube()));
        let rope = engine.add_joint(lamp, Some(hook), Joint::rope(1.0).with_connected_anchor(Vec3::ZERO))?;
        engine.run(1.0);
        for (is_enabled, height) in [(false, -1.0 - G / 8.0), (true, -1.0)] {
            if disables_the_end {
                engine.set_enabled(hook, is_enabled)?
            } else {
                engine.joint_mut(rope)?.set_enabled(is_enabled)?
            }
            engine.run(0.5);
            assert_near(engine.position(lamp).y, height, 0.02);
            assert_near(engine.joint(rope)?.load().force.y, if is_enabled { G } else { 0.0 }, 0.05);
        }
    }
    Ok(())
}

#[test]
fn a_broken_joint_can_be_mended() -> TestResult {
    let mut engine = rapier();
    let lamp = engine.put(Vec3::ZERO, body(cube()));
    let weld = engine.add_joint(lamp, None, Joint::fixed().with_break_force(5.0))?;
    engine.run(0.1);
    assert!(engine.joint(weld)?.is_broken() && !engine.joint(weld)?.is_enabled);
    engine.joint_mut(weld)?.edit(|joint| (joint.is_enabled, joint.break_force) = (true, None))?;
    engine.run(0.5);
    assert!(!engine.joint(weld)?.is_broken());
    assert_near_vec(engine.position(lamp), Vec3::ZERO, 1e-3);
    Ok(())
}

#[test]
fn jointed_bodies_that_start_asleep_stay_asleep() -> TestResult {
    let mut engine = rapier();
    let [first, second] = [1.0, 2.0].map(|x| engine.put(Vec3::X * x, body(cube()).with_sleeping(true)));
    engine.add_joint(first, None, Joint::ball().with_anchor(Vec3::NEG_X))?;
    engine.add_joint(second, Some(first), Joint::ball().with_range(-0.1, 0.1))?;
    assert_eq!(engine.body_events_in(0.5), []);
    assert_eq!(engine.position(second), Vec3::X * 2.0);
    Ok(())
}

#[test]
fn a_bad_value_is_refused_by_name_and_changes_nothing() -> TestResult {
    let mut engine = rapier();
    let lamp = engine.put(Vec3::ZERO, body(cube()));
    let hinge = engine.add_joint(lamp, None, Joint::hinge(Vec3::Y).with_range(-1.0, 1.0))?;
    let before = engine.joint(hinge)?.definition();
    let (ball, spring) = (Joint::ball, Spring::new(1.0, 1.0));
    let cases = [
        ("axis", Joint::hinge(Vec3::ZERO)),
        ("anchor", ball().with_anchor(Vec3::NAN)),
        ("connected_anchor", ball().with_connected_anchor(Vec3::INFINITY)),
        ("rotation", ball().with_frame(Pose::new(Vec3::ZERO, Quat::NAN))),
        ("connected_rotation", ball().with_connected_frame(Pose::new(Vec3::ZERO, Quat::IDENTITY * 0.0))),
        ("limit min", ball().with_range(0.5, 0.4)),
        ("limit min", ball().with_range(f32::NAN, 0.4)),
        ("limit max", Joint::rope(-1.0)),
        ("limit max", ball().with_cone(f32::INFINITY)),
        ("stiffness", Joint::spring(1.0, Spring::new(-1.0, 0.0))),
        ("stiffness", Joint::spring(1.0, Spring::from_frequency(-1.0, 0.0))),
        (
            "damping",
            ball().with_limit(JointLimit::locked(JointCoordinate::Angle).with_spring(Spring::new(1.0, -1.0))),
        ),
        ("target_position", Joint::spring(-1.0, spring)),
        ("target_velocity", ball().with_velocity_motor(f32::NAN, 1.0)),
        ("max_force", ball().with_velocity_motor(1.0, -1.0)),
        (
            "max_torque",
            ball()
                .with_orientation_motor(OrientationMotor::new(Quat::IDENTITY, spring).with_max_torque(-1.0)),
        ),
        ("break_force", ball().with_break_force(-1.0)),
        ("break_torque", ball().with_break_torque(f32::NAN)),
    ];
    for (field, joint) in cases {
        for error in [
            engine.add_joint(lamp, None, joint.clone()).unwrap_err(),
            engine.joint_mut(hinge)?.set_definition(joint).unwrap_err(),
        ] {
            assert!(
                matches!(error, PhysicsError::InvalidValue { name, .. } if name == field),
                "{field}: {error}"
            );
        }
    }
    let to_itself = engine.add_joint(lamp, Some(lamp), ball());
    assert!(matches!(to_itself, Err(PhysicsError::InvalidValue { name: "connected", .. })));
    let bare = engine.create_entity(Transform::IDENTITY)?;
    assert_eq!(engine.add_joint(lamp, Some(bare), ball()), Err(PhysicsError::NoCollider(bare)));
    assert_eq!((engine.joints().collect(), engine.joint(hinge)?.definition()), (vec![hinge], before));
    Ok(())
}

#[test]
fn each_frame_follows_its_own_end() -> TestResult {
    let mut engine = weightless();
    let [a, b] = [0.0, 4.0].map(|x| engine.put(Vec3::X * x, body(cube())));
    let rope = Joint::rope(10.0).with_anchor(Vec3::Y).with_connected_anchor(Vec3::Z);
    let rope = engine.add_joint(a, Some(b), rope)?;
    engine.set_rotation(b, Quat::from_rotation_y(std::f32::consts::FRAC_PI_2))?;
    assert_near_vec(engine.joint(rope)?.world_frame().position, Vec3::Y, 1e-5);
    assert_near_vec(engine.joint(rope)?.connected_world_frame().position, Vec3::X * 5.0, 1e-5);
    Ok(())
}
