//! Joints.

use physics_design::glam::{Quat, Vec3};
use physics_design::{JointCoordinate, JointLimit, JointMotor, OrientationMotor, Spring};

use super::Loader;
use super::path::{At, each, optional};
use crate::error::Result;
use crate::joint::Joint;
use crate::state::record::*;

impl Loader {
    pub(super) fn joint(&mut self, record: &JointRecord) -> Result {
        let JointRecord {
            ref kind,
            entity,
            connected,
            anchor,
            axis,
            rotation,
            connected_anchor,
            connected_rotation,
            ref limits,
            ref motors,
            ref orientation_motor,
            break_force,
            break_torque,
            collisions,
            enabled,
            broken,
            user_data,
            id: _,
            generation: _,
        } = *record;
        let joint = Joint {
            kind: kind.into(),
            anchor: anchor.into(),
            axis: axis.into(),
            rotation: Quat::from_array(rotation),
            connected_anchor: connected_anchor.map(Vec3::from),
            connected_rotation: connected_rotation.map(Quat::from_array),
            limits: each("limits", limits, limit)?,
            motors: each("motors", motors, motor)?,
            orientation_motor: optional("orientation_motor", orientation_motor.as_ref(), turner)?,
            break_force,
            break_torque,
            has_collisions: collisions,
            is_enabled: enabled,
            user_data,
        };
        let entity = self.entity(entity).at("entity")?;
        let connected = connected.map(|id| self.entity(id)).transpose().at("connected")?;
        let id = self.engine.add_joint(entity, connected, joint)?;
        self.engine.physics.world.joints.record_mut(id).is_broken = broken && !enabled;
        Ok(())
    }
}

// Each part is also checked by itself, so that an error says which it is.

fn limit(&LimitRecord { ref coordinate, min, max, ref spring }: &LimitRecord) -> Result<JointLimit> {
    let mut limit = JointLimit::new(coordinate.into(), min, max);
    limit.spring = optional("spring", spring.as_ref(), SpringRecord::checked)?;
    Joint::generic().with_limit(limit).checked().map(|_| limit)
}

fn motor(record: &MotorRecord) -> Result<JointMotor> {
    let MotorRecord { ref coordinate, target_position, target_velocity, ref spring, max_force } = *record;
    let mut motor = JointMotor::velocity(coordinate.into(), target_velocity).with_max_force(max_force);
    motor.target_position = target_position;
    motor.spring = optional("spring", spring.as_ref(), SpringRecord::checked)?;
    Joint::generic().with_motor(motor).checked().map(|_| motor)
}

fn turner(record: &OrientationMotorRecord) -> Result<OrientationMotor> {
    let OrientationMotorRecord { target, ref spring, max_torque } = *record;
    let spring = spring.checked().in_fields_of::<SpringRecord>().at("spring")?;
    let motor = OrientationMotor::new(Quat::from_array(target), spring).with_max_torque(max_torque);
    Joint::generic().with_orientation_motor(motor).checked().map(|_| motor)
}

impl SpringRecord {
    pub(super) fn checked(&self) -> Result<Spring> {
        let spring = Spring::new(self.stiffness, self.damping).with_mode((&self.mode).into());
        Joint::spring(0.0, spring).checked().map(|_| spring)
    }
}

impl From<&CoordinateRecord> for JointCoordinate {
    fn from(record: &CoordinateRecord) -> Self {
        match record {
            CoordinateRecord::Offset(axis) => Self::Offset(axis.into()),
            CoordinateRecord::DistanceFrom(axis) => Self::DistanceFrom(axis.into()),
            CoordinateRecord::Distance => Self::Distance,
            CoordinateRecord::Twist(axis) => Self::Twist(axis.into()),
            CoordinateRecord::Swing(axis) => Self::Swing(axis.into()),
            CoordinateRecord::Angle => Self::Angle,
        }
    }
}
