//! Tells apart the entities that get one handle in different timelines. Each restore begins a timeline.
//!
//! Timelines are private to one run of a program. They are in no file and no hash, since peers roll back at different
//! moments.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Scene;
use crate::base::entity::Entity;
use crate::base::image::{Column, Image};

/// Names one entity for good, whatever is restored. Get it from [`Engine::identity`](crate::Engine::identity).
///
/// A replay must hand out the same handles as the run that it repeats. So after a restore, the [`Entity`] of something
/// that was made after the snapshot may come to name something else. Its identity never does. Keep identities in what
/// is not rolled back, such as sounds and effects.
///
/// ```
/// use physics_core::prelude::*;
///
/// fn roll_back(engine: &mut Engine) -> Result<(), PhysicsError> {
///     let before = engine.snapshot();
///     let rocket = engine.create_entity(Transform::IDENTITY)?;
///     let smoke_follows = engine.identity(rocket)?;
///
///     engine.restore(&before)?;
///     let grenade = engine.create_entity(Transform::IDENTITY)?;
///     assert_eq!(grenade, rocket);
///     assert_eq!(engine.identified(smoke_follows), None);
///     Ok(())
/// }
/// ```
///
/// Snapshots in memory keep identities. Bytes and scene files do not: each entity that is read from one has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    entity: Entity,
    born: Timeline,
}

/// Unique among all engines, since a snapshot can pass from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Timeline(std::num::NonZeroU64);

impl Timeline {
    fn new() -> Self {
        static BEGUN: AtomicU64 = AtomicU64::new(0);
        Self(std::num::NonZeroU64::MIN.saturating_add(BEGUN.fetch_add(1, Ordering::Relaxed)))
    }
}

#[derive(Debug)]
pub(super) struct Timelines {
    first: Timeline,
    present: Timeline,
    /// By entity index, where that is not the first. A game that never restores thus stores none.
    births: Column<Option<Timeline>>,
}

#[derive(Debug)]
pub(super) struct TimelinesImage {
    first: Timeline,
    births: Image<Option<Timeline>>,
}

impl Default for Timelines {
    fn default() -> Self {
        let first = Timeline::new();
        Self { first, present: first, births: Column::default() }
    }
}

impl Timelines {
    pub(super) fn note_birth(&mut self, index: usize) {
        if self.present != self.first {
            *self.births.grow_to(index) = Some(self.present);
        }
    }

    pub(super) fn image(&self) -> TimelinesImage {
        TimelinesImage { first: self.first, births: self.births.image(Option::is_none) }
    }

    pub(super) fn rewind(&mut self, now: &TimelinesImage, then: &TimelinesImage) {
        self.births.rewind(&now.births, &then.births);
        (self.first, self.present) = (then.first, Timeline::new());
    }
}

impl Scene {
    pub(crate) fn identity(&self, entity: Entity) -> Identity {
        let Timelines { first, births, .. } = &self.timelines;
        Identity { entity, born: births.get(entity.index()).copied().flatten().unwrap_or(*first) }
    }

    pub(crate) fn identified(&self, identity: Identity) -> Option<Entity> {
        Some(identity.entity).filter(|&entity| self.is_alive(entity) && self.identity(entity) == identity)
    }
}
