use super::Engine;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::collider::Collider;
use crate::world::scene::{Identity, Transform};

/// Entities. A call that takes one fails with [`PhysicsError::StaleHandle`] once it has been destroyed.
#[allow(clippy::missing_errors_doc)]
impl Engine {
    /// Creates an entity without a parent.
    ///
    /// # Errors
    /// If the transform is not finite, or its rotation is zero.
    pub fn create_entity(&mut self, transform: Transform) -> Result<Entity, PhysicsError> {
        self.physics.create_entity(transform)
    }

    /// Creates an entity with a collider: both, or neither.
    ///
    /// # Errors
    /// As [`create_entity`](Self::create_entity) and [`add_collider`](Self::add_collider).
    pub fn spawn(&mut self, transform: Transform, collider: Collider) -> Result<Entity, PhysicsError> {
        self.physics.spawn(transform, collider)
    }

    /// Destroys an entity and its descendants, with all that is attached to them. Exits come in the next step.
    pub fn destroy_entity(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        self.physics.destroy(entity, |destroyed| self.scripts.remove_all(destroyed))
    }

    /// Whether the entity exists.
    #[inline]
    #[must_use]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.physics.scene().is_alive(entity)
    }

    /// What tells this entity from any other that has, or will have, its handle. See [`Identity`].
    pub fn identity(&self, entity: Entity) -> Result<Identity, PhysicsError> {
        Ok(self.physics.checked(entity)?.identity(entity))
    }

    /// The entity that has `identity`, if it exists.
    #[must_use]
    pub fn identified(&self, identity: Identity) -> Option<Entity> {
        self.physics.scene().identified(identity)
    }

    /// All entities: in order of creation, except that a new one takes the place of a destroyed one.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.physics.scene().entities()
    }

    /// How many entities there are.
    #[must_use]
    pub fn entity_count(&self) -> usize {
        self.physics.scene().len()
    }

    /// The first entity called `name`. It visits them all, so keep the result.
    #[must_use]
    pub fn find_entity(&self, name: &str) -> Option<Entity> {
        self.entities().find(|&entity| self.physics.scene().name(entity) == name)
    }

    /// The entity's name; empty unless set.
    pub fn name(&self, entity: Entity) -> Result<&str, PhysicsError> {
        Ok(self.physics.checked(entity)?.name(entity))
    }

    /// Names the entity. Names need not be unique.
    pub fn set_name(&mut self, entity: Entity, name: impl Into<String>) -> Result<(), PhysicsError> {
        self.physics.set_name(entity, name.into())
    }

    /// The game's own number for the entity; 0 unless set.
    #[inline]
    pub fn user_data(&self, entity: Entity) -> Result<u64, PhysicsError> {
        Ok(self.physics.checked(entity)?.user_data(entity))
    }

    /// Sets the game's own number for the entity, such as its id in an ECS. Events repeat it.
    pub fn set_user_data(&mut self, entity: Entity, user_data: u64) -> Result<(), PhysicsError> {
        self.physics.set_user_data(entity, user_data)
    }

    /// The entity's own switch, whatever its ancestors' are.
    pub fn is_enabled(&self, entity: Entity) -> Result<bool, PhysicsError> {
        Ok(self.physics.checked(entity)?.is_enabled(entity))
    }

    /// Whether the entity and all its ancestors are enabled.
    pub fn is_active(&self, entity: Entity) -> Result<bool, PhysicsError> {
        self.physics.is_active(entity)
    }

    /// Switches an entity and its descendants on or off. While off, a collider touches nothing, no query finds
    /// it and it does not move by itself, but it keeps its velocity and can be edited.
    pub fn set_enabled(&mut self, entity: Entity, is_enabled: bool) -> Result<(), PhysicsError> {
        self.physics.set_enabled(entity, is_enabled)
    }

    /// The entity's parent.
    pub fn parent(&self, entity: Entity) -> Result<Option<Entity>, PhysicsError> {
        self.physics.parent(entity)
    }

    /// The entity's children, in the order in which they joined it.
    pub fn children(&self, entity: Entity) -> Result<impl Iterator<Item = Entity>, PhysicsError> {
        Ok(self.physics.checked(entity)?.children(entity))
    }

    /// Gives an entity another parent, or none. It keeps its local transform, so it may jump in the world.
    ///
    /// # Errors
    /// If that would make a cycle, or take it or a descendant beyond the [`limits`](crate::limits).
    pub fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> Result<(), PhysicsError> {
        self.physics.set_parent(child, parent)
    }

    /// Gives an entity another parent, or none, and keeps it where it is in the world.
    ///
    /// # Errors
    /// As [`set_parent`](Self::set_parent).
    pub fn set_parent_in_place(&mut self, child: Entity, parent: Option<Entity>) -> Result<(), PhysicsError> {
        self.physics.set_parent_in_place(child, parent)
    }
}
