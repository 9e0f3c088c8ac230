use std::collections::BTreeSet;

use physics_design::{JointDesc, JointId, JointLimit};

use super::Joint;
use crate::base::entity::Entity;
use crate::base::error::{Handle, PhysicsError, Result};
use crate::base::slots::Slots;
use crate::world::scene::Scene;

#[derive(Clone, Debug)]
pub(super) struct JointState {
    /// Checked, and with its connected frame filled in.
    pub(super) definition: Joint,
    pub(super) entity: Entity,
    pub(super) connected: Option<Entity>,
    pub(super) in_backend: bool,
    /// Whether a break, and not the game, switched it off.
    pub(super) is_broken: bool,
    /// Whether a ragdoll made it. It then needs nothing of a backend by itself, since animated bones do without it.
    pub(super) is_of_ragdoll: bool,
}

impl JointState {
    pub(super) fn ends(&self) -> impl Iterator<Item = Entity> + Clone + use<> {
        self.connected.into_iter().chain([self.entity])
    }

    pub(super) fn describe(&self, scene: &Scene) -> JointDesc {
        let (joint, [frame, connected_frame]) = (&self.definition, self.local_frames(scene));
        let connected = self.connected.map(Entity::collider_id);
        let mut desc = JointDesc::new(self.entity.collider_id(), frame, connected, connected_frame);
        desc.limits.extend(joint.kind.locks().iter().copied().map(JointLimit::locked));
        desc.limits.extend(&joint.limits);
        desc.motors.clone_from(&joint.motors);
        desc.orientation_motor = joint.orientation_motor;
        desc.transmission = joint.transmission();
        desc
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Joints {
    pub(super) records: Slots<JointState>,
    /// Each joint under each of its ends.
    pub(super) by_entity: BTreeSet<(Entity, JointId)>,
    /// The joints in the backend that can break, so that a step visits no others.
    pub(super) breakable: BTreeSet<JointId>,
    /// Only in a prefab: the id that each joint had in its source.
    pub(super) originals: Vec<JointId>,
}

impl Joints {
    pub(super) fn checked(&self, id: JointId) -> Result<&JointState> {
        self.records.get(id.index(), id.generation()).ok_or(PhysicsError::StaleHandle(Handle::Joint(id)))
    }

    pub(super) fn check_room(&self, joints: usize) -> Result {
        self.records.check_room(joints, "joints")
    }

    /// There must be room.
    pub(super) fn insert(&mut self, record: JointState) -> JointId {
        let ends = record.ends();
        let (index, generation) = self.records.insert(record);
        let id = JointId::new(index, generation);
        self.by_entity.extend(ends.map(|end| (end, id)));
        id
    }

    /// The joint must be live.
    pub(super) fn remove(&mut self, id: JointId) -> JointState {
        let record = self.records.remove(id.index(), id.generation()).expect("the joint has been checked");
        debug_assert!(!record.in_backend, "{id:?} must be withdrawn first");
        for end in record.ends() {
            self.by_entity.remove(&(end, id));
        }
        record
    }

    /// In order of id.
    pub(super) fn iter(&self) -> impl Iterator<Item = (JointId, &JointState)> {
        self.records.iter().map(|(index, generation, record)| (JointId::new(index, generation), record))
    }

    /// The joints with an end on `entity`, in order of id.
    pub(super) fn attached_to(&self, entity: Entity) -> impl Iterator<Item = JointId> {
        let from_here = self.by_entity.range((entity, JointId::new(0, 0))..);
        from_here.map_while(move |&(end, id)| (end == entity).then_some(id))
    }

    pub(super) fn record(&self, id: JointId) -> &JointState {
        self.records.get(id.index(), id.generation()).expect("the joint has been checked")
    }

    pub(super) fn record_mut(&mut self, id: JointId) -> &mut JointState {
        self.records.get_mut(id.index(), id.generation()).expect("the joint has been checked")
    }
}
