//! Hands joints to the backend, and takes them back.

use physics_design::JointId;

use super::{JointState, Joints};
use crate::world::PhysicsManager;
use crate::world::collider::Colliders;

impl Joints {
    /// Adds, removes or updates the backend's copy of a joint, whichever its record calls for.
    pub(super) fn sync(&mut self, physics: &mut PhysicsManager, id: JointId) {
        let ((world, backend), record) = (physics.world_and_backend(), self.record_mut(id));
        let Some(backend) =
            backend.manager.joints_mut().filter(|_| record.belongs_in_backend(world.colliders()))
        else {
            return self.withdraw(physics, id);
        };
        if std::mem::replace(&mut record.in_backend, true) {
            backend.set_joint(id, &record.describe(world.scene()));
        } else {
            backend.add_joint(id, &record.describe(world.scene()));
        }
        if record.can_break() {
            self.breakable.insert(id);
        } else {
            self.breakable.remove(&id);
        }
    }

    pub(super) fn withdraw(&mut self, physics: &mut PhysicsManager, id: JointId) {
        if self.record(id).in_backend
            && let Some(backend) = physics.world_and_backend().1.manager.joints_mut()
        {
            backend.remove_joint(id);
            self.record(id).wake_ends(physics);
            self.record_mut(id).in_backend = false;
            self.breakable.remove(&id);
        }
    }

    /// Gives every joint to a backend that has the colliders and no joint.
    pub(super) fn upload_all(&mut self, physics: &mut PhysicsManager) {
        for id in self.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.record_mut(id).in_backend = false;
            self.sync(physics, id);
        }
    }
}

impl JointState {
    pub(super) fn belongs_in_backend(&self, colliders: &Colliders) -> bool {
        self.definition.is_enabled
            && self.ends().all(|end| colliders.record(end).in_backend)
            && self.ends().any(|end| colliders.is_dynamic(end))
    }

    pub(super) fn can_break(&self) -> bool {
        self.definition.break_force.or(self.definition.break_torque).is_some()
    }

    /// Wakes its bodies, if it acts on them.
    pub(super) fn wake_ends(&self, physics: &mut PhysicsManager) {
        self.ends().filter(|_| self.in_backend).for_each(|end| physics.wake(end));
    }
}
