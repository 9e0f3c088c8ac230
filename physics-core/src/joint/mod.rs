//! Joints: the engine's own record of them.
//!
//! As with colliders, the record is the truth. A joint is *linked*, so that the backend has it too, while it is
//! enabled, both its colliders are linked, and one of them is dynamic. It thus outlasts the disabling of either
//! end and any change of kind.

mod definition;
mod frames;
mod validate;

use std::collections::BTreeSet;

use physics_design::glam::Vec3;
use physics_design::{JointDesc, JointId, JointLimit};

pub use definition::{Joint, JointKind};

use crate::entity::Entity;
use crate::error::{Handle, PhysicsError, Result};
use crate::scene::Scene;
use crate::slots::Slots;

#[derive(Clone, Debug)]
pub(crate) struct JointRecord {
    /// Checked, and with its connected frame filled in.
    pub(crate) definition: Joint,
    pub(crate) entity: Entity,
    pub(crate) connected: Option<Entity>,
    pub(crate) is_linked: bool,
    /// Whether a break, and not the game, switched it off.
    pub(crate) is_broken: bool,
}

impl JointRecord {
    pub(crate) fn ends(&self) -> impl Iterator<Item = Entity> + Clone + use<> {
        self.connected.into_iter().chain([self.entity])
    }

    pub(crate) fn describe(&self, scene: &Scene) -> JointDesc {
        let (joint, [frame, connected_frame]) = (&self.definition, self.local_frames(scene));
        let connected = self.connected.map(Entity::collider_id);
        let mut desc = JointDesc::new(self.entity.collider_id(), frame, connected, connected_frame);
        desc.limits.extend(joint.kind.locks().iter().copied().map(JointLimit::locked));
        desc.limits.extend(&joint.limits);
        desc.motors.clone_from(&joint.motors);
        desc.orientation_motor = joint.orientation_motor;
        desc
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    records: Slots<JointRecord>,
    /// Each joint under each of its ends.
    by_entity: BTreeSet<(Entity, JointId)>,
    /// The linked joints that can break, so that a step visits no others.
    pub(crate) breakable: BTreeSet<JointId>,
}

impl Joints {
    pub(crate) fn checked(&self, id: JointId) -> Result<&JointRecord> {
        self.records.get(id.index(), id.generation()).ok_or(PhysicsError::StaleHandle(Handle::Joint(id)))
    }

    pub(crate) fn check_room(&self, joints: usize) -> Result {
        self.records.check_room(joints, "joints")
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.by_entity.is_empty()
    }

    /// There must be room.
    pub(crate) fn insert(&mut self, record: JointRecord) -> JointId {
        let ends = record.ends();
        let (index, generation) = self.records.insert(record);
        let id = JointId::new(index, generation);
        self.by_entity.extend(ends.map(|end| (end, id)));
        id
    }

    /// The joint must be live, and not linked.
    pub(crate) fn remove(&mut self, id: JointId) -> JointRecord {
        let record = self.records.remove(id.index(), id.generation()).expect("the joint has been checked");
        for end in record.ends() {
            self.by_entity.remove(&(end, id));
        }
        record
    }

    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let to_world = self.records.values_mut().filter(|record| record.connected.is_none());
        to_world.filter_map(|record| record.definition.connected_anchor.as_mut()).for_each(visit);
    }

    /// In order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (JointId, &JointRecord)> {
        self.records.iter().map(|(index, generation, record)| (JointId::new(index, generation), record))
    }

    /// The joints with an end on `entity`, in order of id.
    pub(crate) fn attached_to(&self, entity: Entity) -> impl Iterator<Item = JointId> {
        let from_here = self.by_entity.range((entity, JointId::new(0, 0))..);
        from_here.map_while(move |&(end, id)| (end == entity).then_some(id))
    }

    /// The ids that new joints get.
    pub(crate) fn vacancies(&self) -> Vec<[u32; 2]> {
        let Self { records, by_entity: _, breakable: _ } = self;
        records.vacancies()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn with_vacancies(vacancies: &[[u32; 2]]) -> Self {
        Self { records: Slots::with_vacancies(vacancies), ..Self::default() }
    }

    pub(crate) fn record(&self, id: JointId) -> &JointRecord {
        self.records.get(id.index(), id.generation()).expect("the joint has been checked")
    }

    pub(crate) fn record_mut(&mut self, id: JointId) -> &mut JointRecord {
        self.records.get_mut(id.index(), id.generation()).expect("the joint has been checked")
    }
}
