//! Cloth, ropes and volumes.
//!
//! As for colliders, the record is the truth. It takes over the particles after each step and the mesh after each
//! tear, so a body can leave the backend and be uploaded again, to the same backend or another, at any moment.

mod air;
mod blast;
mod check;
mod definition;
mod edit;
mod events;
mod holders;
mod naming;
mod queries;
mod shapes;
mod shift;
mod state;
mod step;
mod stored;
mod subsystem;
mod touching;
mod upload;
mod view;
mod weld;

use physics_design::glam::Vec3;

pub(super) use blast::blast_particles;
pub use definition::{ParticleAnchor, SoftBody};
pub use queries::WithSoftBodies;
pub(super) use shift::shift_particles;
pub use view::{SoftBodyMut, SoftBodyRef, SoftBodyView};

use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use crate::world::scene::Transform;
use state::{Hold, SoftState};
use subsystem::SoftBodies;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<SoftBodies>();

/// Cloth, ropes and volumes.
///
/// An entity has at most one. The entity's transform places it, and does not follow it afterwards: particles are
/// in world space. A teleport takes them all along, and any other motion of the entity takes only the pins.
impl Engine {
    /// Gives an entity a soft body.
    ///
    /// # Errors
    /// If the backend lacks soft bodies, the entity has one already, a value is out of range, the mesh is broken,
    /// or an anchor names a particle or a collider that does not exist.
    pub fn add_soft_body(&mut self, entity: Entity, body: SoftBody) -> Result<(), PhysicsError> {
        let frame = self.world_transform(entity)?;
        self.physics().backend().require(Feature::SoftBodies)?;
        if self.has_soft_body(entity) {
            return Err(PhysicsError::HasSoftBody(entity));
        }
        let record = SoftState::new(self.physics(), entity, frame, body)?;
        self.install_soft_body(record);
        Ok(())
    }

    /// Creates an entity with a soft body: both, or neither.
    ///
    /// # Errors
    /// As [`create_entity`](Self::create_entity) and [`add_soft_body`](Self::add_soft_body).
    pub fn spawn_soft_body(&mut self, transform: Transform, body: SoftBody) -> Result<Entity, PhysicsError> {
        self.physics().backend().require(Feature::SoftBodies)?;
        let record = SoftState::new(self.physics(), Entity::FIRST, transform.checked()?, body)?;
        let entity = self.create_entity(transform)?;
        self.install_soft_body(SoftState { entity, ..record });
        Ok(entity)
    }

    /// Removes an entity's soft body, and returns its definition as it was at the end.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn remove_soft_body(&mut self, entity: Entity) -> Result<SoftBody, PhysicsError> {
        let definition = self.soft_body(entity)?.definition();
        self.physics_mut().with_subsystem(|all: &mut SoftBodies, physics| all.discard(physics, entity));
        Ok(definition)
    }

    /// Whether the entity exists and has a soft body.
    #[must_use]
    pub fn has_soft_body(&self, entity: Entity) -> bool {
        self.soft_body(entity).is_ok()
    }

    /// An entity's soft body, to read.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn soft_body(&self, entity: Entity) -> Result<SoftBodyRef<'_>, PhysicsError> {
        SoftBodyView::new(self.physics(), entity)
    }

    /// An entity's soft body, to read and edit.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn soft_body_mut(&mut self, entity: Entity) -> Result<SoftBodyMut<'_>, PhysicsError> {
        SoftBodyView::new(self.physics_mut(), entity)
    }

    /// All entities with a soft body, disabled ones too, in the order of [`entities`](Self::entities).
    pub fn soft_bodies(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<SoftBodies>().into_iter().flat_map(|all| all.records.keys().copied())
    }

    /// The particle positions to draw, blended as by [`interpolated_transform`](Self::interpolated_transform).
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn interpolated_particles(&self, entity: Entity) -> Result<impl Iterator<Item = Vec3>, PhysicsError> {
        let record = view::find(self.physics(), entity)?;
        let (positions, blend) = (&record.particles.positions, self.interpolation_factor());
        let previous = if record.previous.is_empty() { positions } else { &record.previous };
        Ok(previous.iter().zip(positions).map(move |(from, &to)| from.lerp(to, blend)))
    }

    fn install_soft_body(&mut self, mut record: SoftState) {
        record.upload(self.physics_mut());
        let all = self.physics_mut().subsystem_mut::<SoftBodies>();
        all.holders.add(record.entity, &record.holds);
        all.records.insert(record.entity, record);
    }
}
