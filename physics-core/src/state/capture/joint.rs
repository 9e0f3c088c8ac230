//! Joints.

use physics_design::{JointCoordinate, JointId, JointLimit, JointMotor, OrientationMotor, Spring};

use super::id;
use crate::joint::{self, Joint};
use crate::state::record::*;

const _: () = assert!(
    size_of::<Spring>() == 12
        && size_of::<JointLimit>() == 24
        && size_of::<JointMotor>() == 28
        && size_of::<OrientationMotor>() == 32,
    "store the new field"
);

pub(super) fn capture((joint, live): (JointId, &joint::JointRecord)) -> JointRecord {
    let joint::JointRecord { ref definition, entity, connected, is_broken, is_linked: _ } = *live;
    let Joint {
        kind,
        anchor,
        axis,
        rotation,
        connected_anchor,
        connected_rotation,
        ref limits,
        ref motors,
        orientation_motor,
        break_force,
        break_torque,
        has_collisions,
        is_enabled,
        user_data,
    } = *definition;
    let limit = |&JointLimit { coordinate, min, max, spring, .. }| LimitRecord {
        coordinate: coordinate.into(),
        min,
        max,
        spring: spring.map(Into::into),
    };
    let motor =
        |&JointMotor { coordinate, target_position, target_velocity, spring, max_force, .. }| MotorRecord {
            coordinate: coordinate.into(),
            target_position,
            target_velocity,
            spring: spring.map(Into::into),
            max_force,
        };
    JointRecord {
        id: Some(joint.index() as u32),
        generation: joint.generation(),
        kind: kind.into(),
        entity: id(entity),
        connected: connected.map(id),
        anchor: anchor.into(),
        axis: axis.into(),
        rotation: rotation.into(),
        connected_anchor: connected_anchor.map(Into::into),
        connected_rotation: connected_rotation.map(Into::into),
        limits: limits.iter().map(limit).collect(),
        motors: motors.iter().map(motor).collect(),
        orientation_motor: orientation_motor.map(
            |OrientationMotor { target, spring, max_torque, .. }| OrientationMotorRecord {
                target: target.into(),
                spring: spring.into(),
                max_torque,
            },
        ),
        break_force,
        break_torque,
        collisions: has_collisions,
        enabled: is_enabled,
        broken: is_broken,
        user_data,
    }
}

impl From<Spring> for SpringRecord {
    fn from(Spring { stiffness, damping, mode, .. }: Spring) -> Self {
        Self { stiffness, damping, mode: mode.into() }
    }
}

impl From<JointCoordinate> for CoordinateRecord {
    fn from(coordinate: JointCoordinate) -> Self {
        match coordinate {
            JointCoordinate::Offset(axis) => Self::Offset(axis.into()),
            JointCoordinate::DistanceFrom(axis) => Self::DistanceFrom(axis.into()),
            JointCoordinate::Distance => Self::Distance,
            JointCoordinate::Twist(axis) => Self::Twist(axis.into()),
            JointCoordinate::Swing(axis) => Self::Swing(axis.into()),
            JointCoordinate::Angle => Self::Angle,
            _ => unreachable!("every joint coordinate has a record"),
        }
    }
}
