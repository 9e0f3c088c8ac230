//! Hands joints to the backend, and takes them back.

use physics_design::JointId;

use crate::entity::Entity;
use crate::manager::{PhysicsManager, World};
use crate::usage;

impl PhysicsManager {
    /// Follows the linking or the rescaling of a collider.
    #[inline]
    pub(crate) fn sync_joints_of(&mut self, entity: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for id in self.joints_of(entity) {
            self.sync_joint(id);
        }
    }

    /// Links every joint to a backend that has the colliders and no joint.
    pub(crate) fn link_joints_anew(&mut self) {
        for id in self.world.joints.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.world.joints.record_mut(id).is_linked = false;
            self.sync_joint(id);
        }
    }

    /// Must come before a collider is unlinked.
    #[inline]
    pub(crate) fn unlink_joints_of(&mut self, entity: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for id in self.joints_of(entity) {
            self.unlink_joint(id);
        }
    }

    #[inline]
    pub(super) fn joints_of(&self, entity: Entity) -> Vec<JointId> {
        let joints = &self.world.joints;
        if joints.is_empty() { Vec::new() } else { joints.attached_to(entity).collect() }
    }

    /// Adds, removes or updates the backend's copy of a joint, whichever its record calls for.
    pub(super) fn sync_joint(&mut self, id: JointId) {
        let World { scene, colliders, joints, .. } = &mut self.world;
        let record = joints.record_mut(id);
        let belongs = record.definition.is_enabled
            && record.ends().all(|end| colliders.record(end).is_linked)
            && record.ends().any(|end| colliders.is_dynamic(end));
        let Some(backend) = self.backend.manager.joints_mut().filter(|_| belongs) else {
            return self.unlink_joint(id);
        };
        if std::mem::replace(&mut record.is_linked, true) {
            backend.set_joint(id, &record.describe(scene));
        } else {
            backend.add_joint(id, &record.describe(scene));
        }
        if record.definition.break_force.or(record.definition.break_torque).is_some() {
            joints.breakable.insert(id);
        } else {
            joints.breakable.remove(&id);
        }
    }

    pub(super) fn unlink_joint(&mut self, id: JointId) {
        if self.world.joints.record(id).is_linked
            && let Some(backend) = self.backend.manager.joints_mut()
        {
            backend.remove_joint(id);
            self.wake_ends(id);
            self.world.joints.record_mut(id).is_linked = false;
            self.world.joints.breakable.remove(&id);
        }
    }

    /// Wakes the bodies of a joint that acts on them.
    pub(super) fn wake_ends(&mut self, id: JointId) {
        let record = self.world.joints.record(id);
        for end in record.ends().filter(|_| record.is_linked) {
            self.world.colliders.wake(&mut self.backend, end);
        }
    }
}
