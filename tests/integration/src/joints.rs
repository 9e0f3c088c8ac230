//! Bad values in a joint.

use physics_core::prelude::*;
use physics_core::{JointCoordinate, JointLimit, OrientationMotor, Spring};

use crate::dynamics::rig::*;
use crate::support::*;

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
