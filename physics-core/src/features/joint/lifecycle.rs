//! Adding, editing, breaking and removing joints.

use physics_design::{JointId, JointLoad};

use super::{Joint, JointState, Joints};
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::subsystem::Context;
use crate::world::PhysicsManager;
use crate::world::collider::Exclusion;
use crate::world::event::BodyEventKind;

impl Joints {
    pub(super) fn add(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        connected: Option<Entity>,
        joint: Joint,
        is_of_ragdoll: bool,
    ) -> Result<JointId> {
        if !is_of_ragdoll {
            physics.backend().require(Feature::Joints)?;
        }
        for end in [entity].into_iter().chain(connected) {
            physics.collider(end)?;
        }
        if connected == Some(entity) {
            return Err(PhysicsError::invalid(
                "connected",
                entity,
                "another entity than the joint's own, or None",
            ));
        }
        let mut definition = joint.checked()?;
        definition.check_ends(physics, connected)?;
        self.check_room(1)?;
        definition.connect(physics.scene(), entity, connected);
        let id = self.insert(JointState {
            definition,
            entity,
            connected,
            in_backend: false,
            is_broken: false,
            is_of_ragdoll,
        });
        self.refresh_exclusion(physics, entity, connected);
        self.sync(physics, id);
        Ok(id)
    }

    /// Replaces the definition of a live joint.
    pub(super) fn redefine(&mut self, physics: &mut PhysicsManager, id: JointId, joint: Joint) -> Result {
        let (mut definition, record) = (joint.checked()?, self.record_mut(id));
        record.definition.kind.check_change(definition.kind)?;
        definition.connect(physics.scene(), record.entity, record.connected);
        // A game may set the same motor in every frame, and the bodies should still sleep.
        record.definition.user_data = definition.user_data;
        if record.definition != definition {
            record.is_broken &= !definition.is_enabled;
            record.definition = definition;
            self.definition_changed(physics, id);
        }
        Ok(())
    }

    /// Forgets a live joint.
    pub(super) fn discard(&mut self, physics: &mut PhysicsManager, id: JointId) -> Joint {
        self.withdraw(physics, id);
        let record = self.remove(id);
        self.refresh_exclusion(physics, record.entity, record.connected);
        record.definition
    }

    /// Switches off the joints that the simulation has overloaded, in order of id.
    pub(super) fn break_overloaded(&mut self, cx: &mut Context<'_>) {
        let Some(backend) = cx.physics().backend().manager.joints() else { return };
        let colliders = cx.physics().colliders();
        let overload = |&id: &JointId| {
            let record = self.record(id);
            let is_awake = |end| colliders.is_dynamic(end) && !colliders.record(end).body().is_sleeping;
            let load = record.ends().any(is_awake).then(|| backend.load(id))?;
            is_too_much(&record.definition, load).then_some((id, load))
        };
        for (joint, load) in self.breakable.iter().filter_map(overload).collect::<Vec<_>>() {
            let record = self.record_mut(joint);
            (record.definition.is_enabled, record.is_broken) = (false, true);
            cx.push_body_event(record.entity, BodyEventKind::JointBroke { joint, load });
            self.definition_changed(cx.physics_mut(), joint);
        }
    }

    /// Whether any enabled joint between two colliders keeps them from touching.
    pub(super) fn excludes(&self, a: Entity, b: Entity) -> bool {
        // A joint between them is in both lists, so the shorter one is enough: a hub's can be very long.
        let both = self.attached_to(a).zip(self.attached_to(b));
        both.flat_map(<[JointId; 2]>::from).map(|id| self.record(id)).any(|record| {
            let Joint { is_enabled, has_collisions, .. } = record.definition;
            is_enabled
                && !has_collisions
                && record.ends().all(|end| end == a || end == b)
                && record.connected.is_some()
        })
    }

    fn definition_changed(&mut self, physics: &mut PhysicsManager, id: JointId) {
        let JointState { entity, connected, .. } = *self.record(id);
        self.refresh_exclusion(physics, entity, connected);
        self.sync(physics, id);
        self.record(id).wake_ends(physics);
    }

    pub(super) fn refresh_exclusion(
        &self,
        physics: &mut PhysicsManager,
        entity: Entity,
        connected: Option<Entity>,
    ) {
        if let Some(connected) = connected {
            physics.set_excluded(entity, connected, Exclusion::Jointed, self.excludes(entity, connected));
        }
    }
}

fn is_too_much(joint: &Joint, load: JointLoad) -> bool {
    let loads = [(load.force, joint.break_force), (load.torque, joint.break_torque)];
    loads.into_iter().any(|(load, most)| most.is_some_and(|most| load.as_dvec3().length() > f64::from(most)))
}
