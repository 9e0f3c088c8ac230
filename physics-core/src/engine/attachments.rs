use physics_design::ShapeId;

use super::Engine;
use crate::collider::Collider;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::script::Script;
use crate::view::{ColliderMut, ColliderRef, ColliderView, ShapeMut, ShapeRef, ShapeView};

/// Colliders and their shapes.
impl Engine {
    /// Gives an entity its collider. Queries see it at once, and events from the next step.
    ///
    /// # Errors
    /// If the entity has one already, a value is out of range, the backend lacks dynamics or a kind of shape that
    /// it needs, or a dynamic body has a solid plane or height field.
    pub fn add_collider(&mut self, entity: Entity, collider: Collider) -> Result<(), PhysicsError> {
        self.checked(entity)?;
        self.physics.add_collider(entity, collider)
    }

    /// Removes an entity's collider, and returns its definition. Exits come in the next step.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn remove_collider(&mut self, entity: Entity) -> Result<Collider, PhysicsError> {
        let definition = self.collider(entity)?.definition();
        self.physics.remove_collider(entity);
        self.controls.forget(entity);
        Ok(definition)
    }

    /// Whether the entity exists and has a collider.
    #[must_use]
    pub fn has_collider(&self, entity: Entity) -> bool {
        self.collider(entity).is_ok()
    }

    /// An entity's collider, to read.
    ///
    /// # Errors
    /// If the entity has no collider.
    #[inline]
    pub fn collider(&self, entity: Entity) -> Result<ColliderRef<'_>, PhysicsError> {
        ColliderView::new(&self.physics, entity)
    }

    /// An entity's collider, to read and edit.
    ///
    /// # Errors
    /// If the entity has no collider.
    #[inline]
    pub fn collider_mut(&mut self, entity: Entity) -> Result<ColliderMut<'_>, PhysicsError> {
        ColliderView::new(&mut self.physics, entity)
    }

    /// A shape, to read.
    ///
    /// # Errors
    /// If the shape is stale.
    #[inline]
    pub fn shape(&self, shape: ShapeId) -> Result<ShapeRef<'_>, PhysicsError> {
        ShapeView::new(&self.physics, shape)
    }

    /// A shape, to read and edit.
    ///
    /// # Errors
    /// If the shape is stale.
    pub fn shape_mut(&mut self, shape: ShapeId) -> Result<ShapeMut<'_>, PhysicsError> {
        ShapeView::new(&mut self.physics, shape)
    }
}

/// Scripts.
impl Engine {
    /// Attaches a script. An entity may have several.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn add_script(&mut self, entity: Entity, script: impl Script) -> Result<(), PhysicsError> {
        self.checked(entity)?;
        if !self.frame.is_running() {
            self.scripts.compact_if_sparse();
        }
        self.scripts.add(entity, Box::new(script));
        Ok(())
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
