//! Joints: the engine's own record of them, and keeping the backend in step with it.
//!
//! As with colliders, the record is the truth. A joint is *linked*, so that the backend has it too, while it is
//! enabled, both its colliders are linked, and one of them is dynamic. It thus outlasts the disabling of either
//! end and any change of kind.

mod definition;
mod frames;
mod lifecycle;
mod link;
mod validate;
mod view;

use std::collections::BTreeSet;

use physics_design::JointId;
use physics_design::glam::Vec3;

pub use definition::{Joint, JointKind};
pub use view::{JointMut, JointRef, JointView};

use crate::error::{Handle, PhysicsError, Result};
use crate::scene::Entity;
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
    fn ends(&self) -> impl Iterator<Item = Entity> + Clone + use<> {
        self.connected.into_iter().chain([self.entity])
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    records: Slots<JointRecord>,
    /// Each joint under each of its ends.
    by_entity: BTreeSet<(Entity, JointId)>,
    /// The linked joints that can break, so that a step visits no others.
    breakable: BTreeSet<JointId>,
}

impl Joints {
    pub(crate) fn checked(&self, id: JointId) -> Result<&JointRecord> {
        self.records.get(id.index(), id.generation()).ok_or(PhysicsError::StaleHandle(Handle::Joint(id)))
    }

    pub(crate) fn check_room(&self, joints: usize) -> Result {
        self.records.check_room(joints, "joints")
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

    fn record(&self, id: JointId) -> &JointRecord {
        self.records.get(id.index(), id.generation()).expect("the joint has been checked")
    }

    pub(crate) fn record_mut(&mut self, id: JointId) -> &mut JointRecord {
        self.records.get_mut(id.index(), id.generation()).expect("the joint has been checked")
    }
}
