use physics_design::glam::Vec3;

use super::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::scene::Transform;
use crate::soft::SoftBody;
use crate::view::{SoftBodyMut, SoftBodyRef, SoftBodyView};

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
        self.checked(entity)?;
        self.physics.add_soft_body(entity, body)
    }

    /// Creates an entity with a soft body: both, or neither.
    ///
    /// # Errors
    /// As [`create_entity`](Self::create_entity) and [`add_soft_body`](Self::add_soft_body).
    pub fn spawn_soft_body(&mut self, transform: Transform, body: SoftBody) -> Result<Entity, PhysicsError> {
        self.physics.spawn_soft_body(transform, body)
    }

    /// Removes an entity's soft body, and returns its definition as it was at the end.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn remove_soft_body(&mut self, entity: Entity) -> Result<SoftBody, PhysicsError> {
        let definition = self.soft_body(entity)?.definition();
        self.physics.discard_soft_body(entity);
        Ok(definition)
    }

    /// Whether the entity exists and has a soft body.
    #[must_use]
    pub fn has_soft_body(&self, entity: Entity) -> bool {
        self.physics.world.soft.place_of(entity).is_ok()
    }

    /// An entity's soft body, to read.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn soft_body(&self, entity: Entity) -> Result<SoftBodyRef<'_>, PhysicsError> {
        SoftBodyView::new(&self.physics, entity)
    }

    /// An entity's soft body, to read and edit.
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn soft_body_mut(&mut self, entity: Entity) -> Result<SoftBodyMut<'_>, PhysicsError> {
        SoftBodyView::new(&mut self.physics, entity)
    }

    /// All entities with a soft body, disabled ones too, in the order of [`entities`](Self::entities).
    pub fn soft_bodies(&self) -> impl Iterator<Item = Entity> {
        self.physics.world.soft.records.iter().map(|record| record.entity)
    }

    /// The particle positions to draw, blended as by [`interpolated_transform`](Self::interpolated_transform).
    ///
    /// # Errors
    /// If the entity has no soft body.
    pub fn interpolated_particles(&self, entity: Entity) -> Result<impl Iterator<Item = Vec3>, PhysicsError> {
        let record = &self.physics.world.soft.records[self.soft_body(entity)?.place];
        let (positions, blend) = (&record.particles.positions, self.clock.blend());
        let previous = if record.previous.is_empty() { positions } else { &record.previous };
        Ok(previous.iter().zip(positions).map(move |(from, &to)| from.lerp(to, blend)))
    }
}
