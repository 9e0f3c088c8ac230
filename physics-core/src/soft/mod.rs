//! Cloth, ropes and volumes: the engine's record of them, and keeping the backend in step with it.
//!
//! As for colliders, the record is the truth. It takes over the particles after each step and the mesh after each
//! tear, so a body can leave the backend and be linked again, to the same backend or another, at any moment.

mod air;
mod definition;
mod engine;
mod link;
mod shapes;
mod step;
mod validate;
mod view;
mod weld;

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{ParticleId, Particles, SoftBodyId, SoftBodySettings, SoftMesh};

pub use definition::{ParticleAnchor, SoftBody};
pub(crate) use step::SoftBuffers;
pub use view::{SoftBodyMut, SoftBodyRef, SoftBodyView};

use crate::scene::Entity;

/// A [`ParticleAnchor`] whose point is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hold {
    pub(crate) particle: ParticleId,
    pub(crate) collider: Option<Entity>,
    /// Relative to the pose of `collider`, or else of the body's own entity.
    pub(crate) point: Vec3,
}

#[derive(Clone, Debug)]
pub(crate) struct SoftRecord {
    pub(crate) entity: Entity,
    pub(crate) mesh: Arc<SoftMesh>,
    pub(crate) settings: SoftBodySettings,
    pub(crate) wind: Vec3,
    pub(crate) air_drag: f32,
    /// In order of particle, and at most one for each.
    pub(crate) holds: Vec<Hold>,
    pub(crate) particles: Particles,
    /// The positions before the last step; empty if they are not to be blended.
    pub(crate) previous: Vec<Vec3>,
    /// The last world scale at which it could be simulated.
    pub(crate) scale: Vec3,
    pub(crate) is_linked: bool,
    pub(crate) is_frozen: bool,
    pub(crate) is_sleeping: bool,
}

impl SoftRecord {
    fn id(&self) -> SoftBodyId {
        SoftBodyId::new(self.entity.index() as u32, self.entity.generation())
    }

    fn hold(&mut self, hold: Hold) {
        match self.holds.binary_search_by_key(&hold.particle, |other| other.particle) {
            Ok(place) => self.holds[place] = hold,
            Err(place) => self.holds.insert(place, hold),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SoftBodies {
    /// In order of entity.
    pub(crate) records: Vec<SoftRecord>,
}

impl SoftBodies {
    #[inline]
    fn place_of(&self, entity: Entity) -> Result<usize, usize> {
        self.records.binary_search_by_key(&entity, |record| record.entity)
    }

    #[inline]
    fn get_mut(&mut self, entity: Entity) -> Option<&mut SoftRecord> {
        self.place_of(entity).ok().map(|place| &mut self.records[place])
    }
}
