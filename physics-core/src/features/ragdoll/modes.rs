//! Switching bones between animation and simulation.

use super::build::pass_through_root;
use super::{RagdollMode, RagdollMut};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};

/// Simulated bones carry on with the velocity that the last step gave them. Animated ones stay where they are, which
/// becomes their target: blend from there to get up.
impl RagdollMut<'_> {
    /// Switches all bones between animation and simulation, also those that had a mode of their own.
    ///
    /// # Errors
    /// If they are to be simulated, and the backend lacks joints or a bone has been given a shape that a dynamic body
    /// cannot have.
    pub fn set_mode(&mut self, mode: RagdollMode) -> Result<(), PhysicsError> {
        self.switch((0..self.record().limbs.len()).collect(), mode)?;
        let record = self.record_mut();
        record.mode = mode;
        record.limbs.iter_mut().for_each(|limb| limb.mode = None);
        Ok(())
    }

    /// Switches only the bone called `name`.
    ///
    /// # Errors
    /// If it has no such bone, and as [`set_mode`](Self::set_mode).
    pub fn set_bone_mode(&mut self, name: &str, mode: RagdollMode) -> Result<(), PhysicsError> {
        self.switch(vec![self.place_of(name)?], mode)
    }

    /// Switches the bone called `name` and all that hang on it, such as an arm that is hit while the rest walks on.
    ///
    /// # Errors
    /// As [`set_bone_mode`](Self::set_bone_mode).
    pub fn set_branch_mode(&mut self, name: &str, mode: RagdollMode) -> Result<(), PhysicsError> {
        self.switch(self.branch_of(name)?, mode)
    }

    fn switch(&mut self, mut places: Vec<usize>, mode: RagdollMode) -> Result {
        let record = self.record();
        places.retain(|&place| record.mode_of(&record.limbs[place]) != mode);
        if places.is_empty() {
            return Ok(());
        }
        mode.check_backend(self.engine.physics())?;
        let bones = places.iter().map(|&place| record.limbs[place].entity);
        let bones: Vec<Entity> = bones.filter(|&bone| self.engine.has_collider(bone)).collect();
        bones.iter().try_for_each(|&bone| self.engine.physics().check_kind(bone, mode.collider_kind()))?;
        let (mut limbs, pose) = (record.limbs.clone(), self.pose());
        for place in places {
            limbs[place].mode = Some(mode).filter(|&mode| mode != record.mode);
            if mode == RagdollMode::Animated {
                limbs[place].target = check::pose(pose[place])?;
            }
        }

        self.record_mut().limbs = limbs;
        pass_through_root(self.engine, self.entity, &bones)?;
        for bone in bones {
            self.engine.collider_mut(bone)?.set_kind(mode.collider_kind())?;
        }
        self.aim_motors()
    }
}
