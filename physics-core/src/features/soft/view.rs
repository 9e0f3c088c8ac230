use std::ops::Deref;
use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{Aabb, ParticleId, SoftBodySettings, SoftMesh};

use super::definition::nearest;
use super::weld::enclosed_volume;
use super::{ParticleAnchor, SoftBodies, SoftBody, SoftState};
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;
use crate::world::event::{Class, Touch};
use crate::world::shape::ShapeInfo;

/// A live soft body, from [`Engine::soft_body`](crate::Engine::soft_body) or, with the setters too,
/// [`Engine::soft_body_mut`](crate::Engine::soft_body_mut). Vectors are in world space.
#[derive(Clone, Copy, Debug)]
pub struct SoftBodyView<M> {
    pub(super) physics: M,
    pub(super) entity: Entity,
}

/// A soft body to read.
pub type SoftBodyRef<'a> = SoftBodyView<&'a PhysicsManager>;

/// A soft body to read and edit.
pub type SoftBodyMut<'a> = SoftBodyView<&'a mut PhysicsManager>;

impl<M: Deref<Target = PhysicsManager>> SoftBodyView<M> {
    pub(super) fn new(physics: M, entity: Entity) -> Result<Self, PhysicsError> {
        find(&physics, entity)?;
        Ok(Self { physics, entity })
    }

    pub(super) fn record(&self) -> &SoftState {
        find(&self.physics, self.entity).expect("the soft body has been checked")
    }

    /// Whether it is being simulated.
    pub(crate) fn is_in_backend(&self) -> bool {
        self.record().in_backend
    }

    /// The entity that has this body.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Where each particle is, in metres.
    #[must_use]
    pub fn positions(&self) -> &[Vec3] {
        &self.record().particles.positions
    }

    /// How fast each particle moves, in m/s.
    #[must_use]
    pub fn velocities(&self) -> &[Vec3] {
        &self.record().particles.velocities
    }

    /// The surface to draw, as indices of [`positions`](Self::positions); none for a rope. A tear changes them.
    #[must_use]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.mesh().triangles
    }

    /// A rope's pieces to draw, as indices of [`positions`](Self::positions). A tear changes them.
    #[must_use]
    pub fn segments(&self) -> &[[u32; 2]] {
        &self.mesh().segments
    }

    /// The mesh as it is now, torn or not.
    #[must_use]
    pub fn mesh(&self) -> &Arc<SoftMesh> {
        &self.record().mesh
    }

    /// A box around the particles. The surface lies one radius further out.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.positions().iter().copied())
    }

    /// The mean of the particles' positions, by mass.
    #[must_use]
    pub fn center_of_mass(&self) -> Vec3 {
        self.mean(self.positions())
    }

    /// The velocity of the centre of mass, in m/s.
    #[must_use]
    pub fn linear_velocity(&self) -> Vec3 {
        self.mean(self.velocities())
    }

    fn mean(&self, values: &[Vec3]) -> Vec3 {
        let shares = self.mesh().mass_shares.iter().copied().map(f64::from);
        let weighted = values.iter().zip(shares.clone()).map(|(value, share)| value.as_dvec3() * share);
        (weighted.sum::<physics_design::glam::DVec3>() / shares.sum::<f64>()).as_vec3()
    }

    /// What the triangles enclose, in m³. It means something only while they are closed.
    #[must_use]
    pub fn volume(&self) -> f32 {
        enclosed_volume(self.positions(), self.triangles()).abs() as f32
    }

    /// The particle that is nearest to `point` now.
    #[must_use]
    pub fn nearest_particle(&self, point: Vec3) -> ParticleId {
        nearest(self.positions(), point)
    }

    /// Mass, stiffness, friction and so on.
    #[must_use]
    pub fn settings(&self) -> SoftBodySettings {
        self.record().settings
    }

    /// The velocity of the air around it, in m/s.
    #[must_use]
    pub fn wind(&self) -> Vec3 {
        self.record().wind
    }

    /// Its pins and attachments, in order of particle, each with its point.
    pub fn anchors(&self) -> impl Iterator<Item = ParticleAnchor> {
        self.record().anchors()
    }

    /// The triggers that it was in at the end of the last step, if it [has events](SoftBody::has_events).
    #[must_use]
    pub fn overlaps(&self) -> Vec<Touch> {
        self.touches(Class::Overlap)
    }

    /// The solid shapes and the soft bodies that it touched then, as far as that raises events.
    #[must_use]
    pub fn contacts(&self) -> Vec<Touch> {
        self.touches(Class::Contact)
    }

    fn touches(&self, class: Class) -> Vec<Touch> {
        let is_there = |other: ShapeInfo| match other.is_soft_body() {
            true => find(&self.physics, other.entity).is_ok(),
            false => self.physics.shape(other.shape).is_ok(),
        };
        let touches = self.physics.world().listeners().touches(self.entity, class);
        touches.filter(|touch| touch.own.is_soft_body() && is_there(touch.other)).collect()
    }

    /// Whether the last step left it asleep.
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.record().is_sleeping
    }

    /// Whether its simulation diverged. It then touches nothing and stays as it last was, until it is woken.
    #[must_use]
    pub fn is_frozen(&self) -> bool {
        self.record().is_frozen
    }

    /// A definition that makes a copy of it as it is now, in the same place.
    #[must_use]
    pub fn definition(&self) -> SoftBody {
        let SoftState { mesh, settings, wind, air_drag, has_events, particles, .. } = self.record();
        SoftBody {
            mesh: mesh.clone(),
            settings: *settings,
            anchors: self.anchors().collect(),
            wind: *wind,
            air_drag: *air_drag,
            has_events: *has_events,
            particles: Some(particles.clone()),
        }
    }
}

pub(super) fn find(physics: &PhysicsManager, entity: Entity) -> Result<&SoftState, PhysicsError> {
    physics.checked(entity)?;
    physics
        .subsystem::<SoftBodies>()
        .and_then(|all| all.records.get(&entity))
        .ok_or(PhysicsError::NoSoftBody(entity))
}
