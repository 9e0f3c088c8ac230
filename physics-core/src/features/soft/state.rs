use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, ParticleId, Particles, SoftBodyId, SoftBodySettings, SoftMesh};

use super::ParticleAnchor;
use crate::base::entity::Entity;

/// A [`ParticleAnchor`] whose point is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hold {
    pub(super) particle: ParticleId,
    pub(super) collider: Option<Entity>,
    /// Relative to the pose of `collider`, or else of the body's own entity.
    pub(super) point: Vec3,
}

#[derive(Clone, Debug)]
pub(super) struct SoftState {
    pub(super) entity: Entity,
    pub(super) mesh: Arc<SoftMesh>,
    pub(super) settings: SoftBodySettings,
    pub(super) wind: Vec3,
    pub(super) air_drag: f32,
    pub(super) has_events: bool,
    /// In order of particle, and at most one for each.
    pub(super) holds: Vec<Hold>,
    pub(super) particles: Particles,
    /// The positions before the last step; empty if they are not to be blended.
    pub(super) previous: Vec<Vec3>,
    /// The last world scale at which it could be simulated.
    pub(super) scale: Vec3,
    pub(super) in_backend: bool,
    /// What the backend was given: the filter with the layer matrix folded in.
    pub(super) backend_filter: CollisionFilter,
    pub(super) is_frozen: bool,
    pub(super) is_sleeping: bool,
    /// Whether water, wind or a gravity zone acted on it in the last step.
    pub(super) is_in_volume: bool,
}

impl SoftState {
    pub(super) fn id(&self) -> SoftBodyId {
        SoftBodyId::new(self.entity.index() as u32, self.entity.generation())
    }

    /// Whether it is inflated and has not torn.
    pub(super) fn is_closed(&self) -> bool {
        let origins = &self.mesh.origins;
        self.settings.inflation.is_some()
            && !self.mesh.triangles.is_empty()
            && origins.last().is_none_or(|last| last.index() + 1 == origins.len())
    }

    pub(super) fn anchors(&self) -> impl Iterator<Item = ParticleAnchor> {
        self.holds.iter().map(|&Hold { particle, collider, point }| ParticleAnchor {
            particle,
            collider,
            point: Some(point),
        })
    }

    pub(super) fn hold(&mut self, hold: Hold) {
        match self.holds.binary_search_by_key(&hold.particle, |other| other.particle) {
            Ok(place) => self.holds[place] = hold,
            Err(place) => self.holds.insert(place, hold),
        }
    }
}
