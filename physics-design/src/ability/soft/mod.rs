//! Cloth, ropes and volumes. There is one kind: particles, joined by segments or by triangles.

mod mesh;
mod queries;
mod settings;

use std::sync::Arc;

use glam::Vec3;

pub use mesh::{ParticleId, SoftMesh};
pub use queries::{ISoftQueries, SoftContact, SoftHit, SoftPartner};
pub use settings::SoftBodySettings;

use crate::exhaustive::members;
use crate::{ColliderId, Pose, SoftBodyId};

/// What a soft body is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoftBodyDesc {
    /// Its particles and what joins them. It may be in several pieces.
    #[cfg_attr(feature = "serde", serde(with = "mesh::shared"))]
    pub mesh: Arc<SoftMesh>,
    /// Applies to the mesh's rest positions. A component may be negative.
    pub scale: Vec3,
    /// How it behaves.
    pub settings: SoftBodySettings,
}

impl SoftBodyDesc {
    /// A description from its parts.
    #[must_use]
    pub const fn new(mesh: Arc<SoftMesh>, scale: Vec3, settings: SoftBodySettings) -> Self {
        Self { mesh, scale, settings }
    }
}

/// Where a soft body's particles are and how they move, in world space and in the order of its mesh.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Particles {
    /// In metres.
    pub positions: Vec<Vec3>,
    /// In m/s.
    pub velocities: Vec<Vec3>,
}

members!(struct Particles: positions, velocities);

impl Particles {
    /// A state from two lists of equal length.
    #[must_use]
    pub const fn new(positions: Vec<Vec3>, velocities: Vec<Vec3>) -> Self {
        Self { positions, velocities }
    }
}

/// A soft body at the end of a step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoftBodyState<'a> {
    /// The mesh it was given, until a tear makes a new one. A tear only ever appends particles.
    pub mesh: &'a Arc<SoftMesh>,
    /// If any number here is not finite, the engine removes the body before the next step.
    pub particles: &'a Particles,
    /// Whether all its pieces are asleep.
    pub is_sleeping: bool,
}

impl<'a> SoftBodyState<'a> {
    /// A state from its parts.
    #[must_use]
    pub const fn new(mesh: &'a Arc<SoftMesh>, particles: &'a Particles, is_sleeping: bool) -> Self {
        Self { mesh, particles, is_sleeping }
    }
}

/// Holds a particle at a point of the world, whatever pulls on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ParticlePin {
    /// The particle.
    pub particle: ParticleId,
    /// Where it is at the end of the next step.
    pub position: Vec3,
}

impl ParticlePin {
    /// A pin from its parts.
    #[must_use]
    pub const fn new(particle: ParticleId, position: Vec3) -> Self {
        Self { particle, position }
    }
}

/// Joins a particle to a dynamic body. Each pulls on the other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ParticleAttachment {
    /// The particle.
    pub particle: ParticleId,
    /// The body.
    pub body: ColliderId,
    /// Where the particle is held, relative to the body's pose.
    pub point: Vec3,
}

impl ParticleAttachment {
    /// An attachment from its parts.
    #[must_use]
    pub const fn new(particle: ParticleId, body: ColliderId, point: Vec3) -> Self {
        Self { particle, body, point }
    }
}

/// Soft bodies, which [`IDynamics::simulate`](crate::IDynamics::simulate) advances with the rigid ones.
///
/// They collide with solid shapes and with each other where the filters agree. Queries and events ask [`ISoftQueries`].
/// The engine works out wind and what pins follow, and changes a description by removing and adding the body.
pub trait ISoftBodies {
    /// Adds an awake body without pins or attachments. Its id may be one that was removed earlier.
    fn add_soft_body(&mut self, body: SoftBodyId, desc: &SoftBodyDesc, particles: &Particles);

    /// Removes a body, and wakes what it touched or held.
    fn remove_soft_body(&mut self, body: SoftBodyId);

    /// Teleports a body's particles, sets their velocities, and wakes it.
    fn set_particles(&mut self, body: SoftBodyId, particles: &Particles);

    /// Replaces a body's pins, which are in order of particle. A change wakes it; the same list again does nothing.
    fn set_pins(&mut self, body: SoftBodyId, pins: &[ParticlePin]);

    /// The same for attachments. No particle has both, and the engine drops one before it removes the collider.
    fn set_attachments(&mut self, body: SoftBodyId, attachments: &[ParticleAttachment]);

    /// Applies one force per particle, in newtons, throughout the next step only. It does not wake the body.
    fn apply_particle_forces(&mut self, body: SoftBodyId, forces: &[Vec3]);

    /// Tells that a kinematic collider, such as a character, has been placed where it is by its own motion since the
    /// last step, when it was at `from`. Soft bodies should meet it on that way. It is called just before a step.
    fn note_stride(&mut self, _collider: ColliderId, _from: Pose) {}

    /// Wakes a body.
    fn wake_soft_body(&mut self, body: SoftBodyId);

    /// The body as the last step left it.
    fn soft_body_state(&self, body: SoftBodyId) -> Option<SoftBodyState<'_>>;
}
