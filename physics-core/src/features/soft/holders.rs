//! Which colliders hold particles, so that removing a collider visits only the soft bodies that are attached to it.

use std::collections::BTreeSet;

use physics_design::ParticleId;

use super::{Hold, SoftState};
use crate::base::entity::Entity;

/// The collider, the soft body and the particle of each attachment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Holders(BTreeSet<(Entity, Entity, ParticleId)>);

impl Holders {
    pub(super) fn of<'a>(records: impl Iterator<Item = &'a SoftState>) -> Self {
        let mut holders = Self::default();
        records.for_each(|record| holders.add(record.entity, &record.holds));
        holders
    }

    pub(super) fn add(&mut self, body: Entity, holds: &[Hold]) {
        self.0.extend(keys(body, holds));
    }

    pub(super) fn remove(&mut self, body: Entity, holds: &[Hold]) {
        keys(body, holds).for_each(|key| _ = self.0.remove(&key));
    }

    /// The soft bodies that `collider` holds, in order.
    pub(super) fn held_by(&self, collider: Entity) -> Vec<Entity> {
        let from_here = self.0.range((collider, Entity::FIRST, ParticleId(0))..);
        let mut bodies: Vec<_> =
            from_here.map_while(|&(it, body, _)| (it == collider).then_some(body)).collect();
        bodies.dedup();
        bodies
    }
}

fn keys(body: Entity, holds: &[Hold]) -> impl Iterator<Item = (Entity, Entity, ParticleId)> {
    holds.iter().filter_map(move |hold| Some((hold.collider?, body, hold.particle)))
}
