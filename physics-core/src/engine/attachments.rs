use physics_design::ShapeId;

use super::Engine;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::script::Script;
use crate::world::collider::Collider;
use crate::world::view::{ColliderMut, ColliderRef, ShapeMut, ShapeRef};

/// Colliders and their shapes.
impl Engine {
    /// Gives an entity its collider. Queries see it at once, and events from the next step.
    ///
    /// # Errors
    /// If the entity has one already, a value is out of range, the backend lacks dynamics or a kind of shape that
    /// it needs, or a dynamic body has a solid plane or height field.
    pub fn add_collider(&mut self, entity: Entity, collider: Collider) -> Result<(), PhysicsError> {
        self.physics.add_collider(entity, collider)
    }

    /// Removes an entity's collider, and returns its definition. Exits come in the next step.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn remove_collider(&mut self, entity: Entity) -> Result<Collider, PhysicsError> {
        self.physics.remove_collider(entity)
    }

    /// Whether the entity exists and has a collider.
    #[must_use]
    pub fn has_collider(&self, entity: Entity) -> bool {
        self.physics.has_collider(entity)
    }

    /// An entity's collider, to read.
    ///
    /// # Errors
    /// If the entity has no collider.
    #[inline]
    pub fn collider(&self, entity: Entity) -> Result<ColliderRef<'_>, PhysicsError> {
        self.physics.collider(entity)
    }

    /// An entity's collider, to read and edit.
    ///
    /// # Errors
    /// If the entity has no collider.
    #[inline]
    pub fn collider_mut(&mut self, entity: Entity) -> Result<ColliderMut<'_>, PhysicsError> {
        self.physics.collider_mut(entity)
    }

    /// A shape, to read.
    ///
    /// # Errors
    /// If the shape is stale.
    #[inline]
    pub fn shape(&self, shape: ShapeId) -> Result<ShapeRef<'_>, PhysicsError> {
        self.physics.shape(shape)
    }

    /// A shape, to read and edit.
    ///
    /// # Errors
    /// If the shape is stale.
    pub fn shape_mut(&mut self, shape: ShapeId) -> Result<ShapeMut<'_>, PhysicsError> {
        self.physics.shape_mut(shape)
    }
}

/// Scripts.
impl Engine {
    /// Attaches a script. An entity may have several.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn add_script(&mut self, entity: Entity, script: impl Script) -> Result<(), PhysicsError> {
        self.physics.checked(entity).map(|_| self.scripts.add(entity, script))
    }

    /// The entity's first script of type `S`. `None` if there is none, or during that script's own callback.
    #[must_use]
    pub fn script<S: Script>(&self, entity: Entity) -> Option<&S> {
        self.scripts.get(entity)
    }

    /// As [`script`](Self::script), to edit.
    pub fn script_mut<S: Script>(&mut self, entity: Entity) -> Option<&mut S> {
        self.scripts.get_mut(entity)
    }

    /// Drops the entity's first script of type `S`, which may be the caller. Returns whether there was one.
    pub fn remove_script<S: Script>(&mut self, entity: Entity) -> bool {
        self.scripts.remove::<S>(entity)
    }
}
