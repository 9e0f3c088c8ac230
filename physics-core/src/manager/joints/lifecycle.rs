//! Adding, editing, breaking and removing joints.

use physics_design::{JointId, JointLoad};

use crate::collider::Exclusion;
use crate::entity::Entity;
use crate::error::{Feature, PhysicsError, Result};
use crate::event::BodyEventKind;
use crate::joint::{Joint, JointRecord};
use crate::manager::{PhysicsManager, StepEvents, World};
use crate::usage;

impl PhysicsManager {
    pub(crate) fn add_joint(
        &mut self,
        entity: Entity,
        connected: Option<Entity>,
        joint: Joint,
    ) -> Result<JointId> {
        self.backend.require(Feature::Joints)?;
        let World { scene, colliders, joints, .. } = &mut self.world;
        for end in [entity].into_iter().chain(connected) {
            colliders.checked(scene, end)?;
        }
        if connected == Some(entity) {
            return Err(PhysicsError::invalid(
                "connected",
                entity,
                "another entity than the joint's own, or None",
            ));
        }
        let mut definition = joint.checked()?;
        joints.check_room(1)?;

        definition.connect(scene, entity, connected);
        let record = JointRecord { definition, entity, connected, is_linked: false, is_broken: false };
        let id = joints.insert(record);
        self.refresh_exclusion(entity, connected);
        self.sync_joint(id);
        Ok(id)
    }

    /// Replaces the definition of a live joint.
    pub(crate) fn redefine_joint(&mut self, id: JointId, joint: Joint) -> Result {
        let mut definition = joint.checked()?;
        let record = self.world.joints.record_mut(id);
        let (entity, connected) = (record.entity, record.connected);
        definition.connect(&self.world.scene, entity, connected);
        // A game may set the same motor in every frame, and the bodies should still sleep.
        record.definition.user_data = definition.user_data;
        if record.definition != definition {
            record.is_broken &= !definition.is_enabled;
            record.definition = definition;
            self.joint_changed(id);
        }
        Ok(())
    }

    /// Forgets a live joint.
    pub(crate) fn remove_joint(&mut self, id: JointId) -> Joint {
        self.unlink_joint(id);
        let record = self.world.joints.remove(id);
        self.refresh_exclusion(record.entity, record.connected);
        record.definition
    }

    /// Must come before the collider of `entity` ceases to exist.
    pub(crate) fn remove_joints_of(&mut self, entity: Entity) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for id in self.joints_of(entity) {
            self.remove_joint(id);
        }
    }

    /// Switches off the joints that the last step overloaded, in order of id.
    pub(crate) fn break_joints(&mut self, events: &mut StepEvents<'_>) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        let Some(backend) = self.backend.manager.joints() else { return };
        let World { colliders, joints, .. } = &self.world;
        let overload = |&id: &JointId| {
            let record = joints.record(id);
            let is_awake = |end| colliders.is_dynamic(end) && !colliders.record(end).body().is_sleeping;
            let load = record.ends().any(is_awake).then(|| backend.load(id))?;
            is_too_much(&record.definition, load).then_some((id, load))
        };
        for (joint, load) in joints.breakable.iter().filter_map(overload).collect::<Vec<_>>() {
            let record = self.world.joints.record_mut(joint);
            (record.definition.is_enabled, record.is_broken) = (false, true);
            let entity = record.entity;
            self.joint_changed(joint);
            events.push_body_event(&self.world.scene, entity, BodyEventKind::JointBroke { joint, load });
        }
    }

    fn joint_changed(&mut self, id: JointId) {
        let JointRecord { entity, connected, .. } = *self.world.joints.record(id);
        self.refresh_exclusion(entity, connected);
        self.sync_joint(id);
        self.wake_ends(id);
    }

    /// Keeps two colliders from touching while any enabled joint between them asks for that.
    fn refresh_exclusion(&mut self, entity: Entity, connected: Option<Entity>) {
        let Some(connected) = connected else { return };
        let joints = &self.world.joints;
        // A joint between them is in both lists, so the shorter one is enough: a hub's can be very long.
        let both = joints.attached_to(entity).zip(joints.attached_to(connected));
        let holds = both.flat_map(<[JointId; 2]>::from).map(|id| joints.record(id)).any(|record| {
            let Joint { is_enabled, has_collisions, .. } = record.definition;
            is_enabled
                && !has_collisions
                && record.ends().all(|end| end == entity || end == connected)
                && record.connected.is_some()
        });
        self.world.colliders.set_excluded(&mut self.backend, entity, connected, Exclusion::Jointed, holds);
    }
}

fn is_too_much(joint: &Joint, load: JointLoad) -> bool {
    let loads = [(load.force, joint.break_force), (load.torque, joint.break_torque)];
    loads.into_iter().any(|(load, most)| most.is_some_and(|most| load.as_dvec3().length() > f64::from(most)))
}
