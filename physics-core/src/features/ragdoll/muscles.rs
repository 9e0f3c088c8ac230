//! The motors of a ragdoll's joints.

use physics_design::{JointId, OrientationMotor, Pose, Spring};

use super::build::friction;
use super::{Limb, RagdollMotors, RagdollMut};
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::world::scene::Transform;

const MAX_STRENGTH: f32 = 100.0;

pub(super) fn check_strength(strength: f32) -> Result<f32> {
    check::in_range("strength", strength, 0.0..=MAX_STRENGTH)
}

impl RagdollMut<'_> {
    /// Gives it muscles, or with `None`, lets it go limp. They replace the joints' orientation motors.
    ///
    /// # Errors
    /// If a figure is negative.
    pub fn set_motors(&mut self, motors: Option<RagdollMotors>) -> Result<(), PhysicsError> {
        if let Some(motors) = motors {
            motors.check()?;
        } else if self.motors().is_some() {
            for limb in self.record().limbs.clone() {
                if let Some(id) = limb.joint {
                    self.set_joint_motor(id, friction(self.engine, limb.entity))?;
                }
            }
        }
        self.record_mut().motors = motors;
        self.aim_motors()
    }

    /// Sets the share of the [motors](Self::set_motors) in the joint between the bone called `name` and its parent. It
    /// multiplies their stiffness and their greatest torque, and keeps their damping ratio. With 0 the joint is limp.
    ///
    /// # Errors
    /// If it has no such bone, or `strength` is not from 0 to 100.
    pub fn set_bone_strength(&mut self, name: &str, strength: f32) -> Result<(), PhysicsError> {
        self.set_strengths(&[self.place_of(name)?], strength)
    }

    /// The same for that bone and all that hang on it.
    ///
    /// # Errors
    /// As [`set_bone_strength`](Self::set_bone_strength).
    pub fn set_branch_strength(&mut self, name: &str, strength: f32) -> Result<(), PhysicsError> {
        self.set_strengths(&self.branch_of(name)?, strength)
    }

    fn set_strengths(&mut self, places: &[usize], strength: f32) -> Result {
        let (strength, limbs) = (check_strength(strength)?, &mut self.record_mut().limbs);
        places.iter().for_each(|&place| limbs[place].strength = strength);
        self.aim_motors()
    }

    /// Follows any edit of the record.
    pub(super) fn aim_motors(&mut self) -> Result {
        let Some(motors) = self.motors() else { return Ok(()) };
        for index in 0..self.record().limbs.len() {
            let limb @ Limb { strength, .. } = self.record().limbs[index];
            let (Some(id), Some(target)) = (limb.joint, self.joint_target(&limb)) else { continue };
            let spring = Spring::from_frequency(motors.frequency * strength.sqrt(), motors.damping_ratio);
            let muscle = OrientationMotor::new(target.rotation, spring)
                .with_max_torque((motors.max_torque * strength).min(f32::MAX));
            self.set_joint_motor(
                id,
                if strength > 0.0 { Some(muscle) } else { friction(self.engine, limb.entity) },
            )?;
        }
        Ok(())
    }

    /// How the limb's joint frame lies in its parent's when both are at their targets.
    fn joint_target(&self, limb: &Limb) -> Option<Pose> {
        let joint = self.engine.joint(limb.joint?).ok()?;
        let parent = joint.connected()?;
        let parent = self.record().limbs.iter().find(|other| other.entity == parent)?;
        let [own, connected] = joint.local_frames();
        // Only the mirroring of the ragdoll's entity matters, and leaving out the rest gives the same bits for
        // the same pose wherever it is, so that setting that pose again wakes nothing.
        let frame = Transform::IDENTITY.with_scale(self.transform().scale);
        Some((limb.world_target(&frame) * own).relative_to(parent.world_target(&frame) * connected))
    }

    /// Passes over a joint that has been removed.
    fn set_joint_motor(&mut self, id: JointId, motor: Option<OrientationMotor>) -> Result<(), PhysicsError> {
        self.engine.joint_mut(id).map_or(Ok(()), |mut joint| joint.set_orientation_motor(motor))
    }
}

impl RagdollMotors {
    pub(super) fn check(&self) -> Result<(), PhysicsError> {
        check::in_range("motor frequency", self.frequency, 0.0..=1e4)?;
        check::in_range("motor damping_ratio", self.damping_ratio, 0.0..=1e4)?;
        check::non_negative("motor max_torque", self.max_torque).map(drop)
    }
}
