//! Cloth, ropes and volumes: the engine's record of them.
//!
//! As for colliders, the record is the truth. It takes over the particles after each step and the mesh after each
//! tear, so a body can leave the backend and be linked again, to the same backend or another, at any moment.

mod air;
mod definition;
mod shapes;
mod validate;
mod weld;

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{ISoftBodies, ParticleId, Particles, SoftBodyId, SoftBodySettings, SoftMesh};

pub(crate) use definition::nearest;
pub use definition::{ParticleAnchor, SoftBody};
pub(crate) use validate::{check_air_drag, check_indices, check_particles, check_settings, fits};
pub(crate) use weld::enclosed_volume;

use crate::backend::Backend;
use crate::entity::Entity;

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
    pub(crate) fn id(&self) -> SoftBodyId {
        SoftBodyId::new(self.entity.index() as u32, self.entity.generation())
    }

    pub(crate) fn hold(&mut self, hold: Hold) {
        match self.holds.binary_search_by_key(&hold.particle, |other| other.particle) {
            Ok(place) => self.holds[place] = hold,
            Err(place) => self.holds.insert(place, hold),
        }
    }

    /// The backend, if it has this body.
    pub(crate) fn linked<'a>(&self, backend: &'a mut Backend) -> Option<&'a mut dyn ISoftBodies> {
        backend.manager.soft_bodies_mut().filter(|_| self.is_linked)
    }

    pub(crate) fn unlink(&mut self, backend: &mut Backend) {
        if let Some(soft) = self.linked(backend) {
            soft.remove_soft_body(self.id());
        }
        (self.is_linked, self.is_sleeping) = (false, false);
        self.previous.clear();
    }

    pub(crate) fn send_particles(&mut self, backend: &mut Backend) {
        self.is_sleeping = false;
        if let Some(soft) = self.linked(backend) {
            soft.set_particles(self.id(), &self.particles);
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
    pub(crate) fn place_of(&self, entity: Entity) -> Result<usize, usize> {
        self.records.binary_search_by_key(&entity, |record| record.entity)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut SoftRecord> {
        self.place_of(entity).ok().map(|place| &mut self.records[place])
    }
}
