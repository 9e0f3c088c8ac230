use std::ops::Deref;

use physics_design::{Aabb, ColliderKind, ShapeId};

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;
use crate::world::collider::{Collider, ColliderState};
use crate::world::event::{Class, Touch};
use crate::world::shape::ColliderShape;

/// A live collider, from [`Engine::collider`](crate::Engine::collider) or, with the setters too,
/// [`Engine::collider_mut`](crate::Engine::collider_mut). Vectors are in world space unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct ColliderView<M> {
    pub(super) physics: M,
    pub(super) entity: Entity,
}

/// A collider to read.
pub type ColliderRef<'a> = ColliderView<&'a PhysicsManager>;

/// A collider to read and edit.
pub type ColliderMut<'a> = ColliderView<&'a mut PhysicsManager>;

impl<M: Deref<Target = PhysicsManager>> ColliderView<M> {
    #[inline]
    pub(crate) fn new(physics: M, entity: Entity) -> Result<Self, PhysicsError> {
        physics.world.colliders.checked(&physics.world.scene, entity)?;
        Ok(Self { physics, entity })
    }

    /// The entity that has this collider.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// What moves it.
    #[must_use]
    pub fn kind(&self) -> ColliderKind {
        self.record().kind
    }

    /// Its shapes, in the order in which they were added.
    #[must_use]
    pub fn shapes(&self) -> Vec<ShapeId> {
        self.record().shapes.to_vec()
    }

    /// A definition that makes a copy of it as it is now.
    #[must_use]
    pub fn definition(&self) -> Collider {
        self.physics.world.colliders.definition(self.entity)
    }

    /// A box around its shapes in world space. Planes, and shapes scaled to nothing, are left out.
    #[must_use]
    pub fn bounds(&self) -> Option<Aabb> {
        let world = self.physics.world.scene.world(self.entity);
        let scaled =
            self.physics.world.colliders.shapes_of(self.entity).filter_map(|shape| shape.scaled(world.scale));
        scaled
            .filter_map(|(geometry, pose)| Some(geometry.local_bounds()?.transformed(world.pose() * pose)))
            .reduce(Aabb::union)
    }

    /// See [`Collider::is_continuous`].
    #[must_use]
    pub fn is_continuous(&self) -> bool {
        self.record().is_continuous
    }

    /// See [`Collider::has_collision_events`].
    #[must_use]
    pub fn has_collision_events(&self) -> bool {
        self.record().has_collision_events
    }

    /// Its trigger pairs as of the last step: what is inside its triggers, and the triggers that it is in.
    #[must_use]
    pub fn overlaps(&self) -> Vec<Touch> {
        self.touches(Class::Overlap)
    }

    /// The solid shapes in contact with it as of the last step, with or without collision events.
    /// [`PhysicsManager::contact_points`] tells where.
    #[must_use]
    pub fn contacts(&self) -> Vec<Touch> {
        self.touches(Class::Contact)
    }

    fn touches(&self, class: Class) -> Vec<Touch> {
        let world = &self.physics.world;
        let mut touches = world.touches.list(&world.colliders, self.entity, None, class);
        let is_own =
            |touch: &Touch| world.colliders.get_shape(touch.own.shape).is_some_and(|it| it.in_backend);
        let is_there = |touch: &Touch| world.scene.is_alive(touch.other.entity);
        touches.extend(world.listeners.touches(self.entity, class).filter(is_own).filter(is_there));
        touches
    }

    #[inline]
    pub(super) fn record(&self) -> &ColliderState {
        self.physics.world.colliders.record(self.entity)
    }
}

impl ColliderMut<'_> {
    /// Changes what moves it. Shapes, joints and touching pairs are kept, and so is its motion, unless it
    /// turns static, or kinematic under a moving parent, whose motion it then takes on.
    ///
    /// # Errors
    /// To become dynamic, if the backend lacks dynamics or it has a solid plane or height field.
    pub fn set_kind(&mut self, kind: ColliderKind) -> Result<(), PhysicsError> {
        self.physics.set_kind(self.entity, kind)
    }

    /// Adds a shape, and returns its id.
    ///
    /// # Errors
    /// If the shape is not valid, the backend lacks its kind, or it is a solid plane or height field and the
    /// collider is dynamic.
    pub fn add_shape(&mut self, shape: ColliderShape) -> Result<ShapeId, PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.add_shape(&mut cx, self.entity, shape)
    }

    /// Removes a shape, and returns its definition. Its exits come in the next step.
    ///
    /// # Errors
    /// If the shape is stale, or is another collider's.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<ColliderShape, PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.remove_shape(&mut cx, self.entity, shape)
    }

    /// Sets [`Collider::is_continuous`].
    ///
    /// # Errors
    /// If the collider is not dynamic and the backend lacks shape queries.
    pub fn set_continuous(&mut self, is_continuous: bool) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.set_continuous(&mut cx, self.entity, is_continuous)
    }

    /// Switches collision events on or off. Present contacts get their enter, or their exit, in the next step.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_collision_events(&mut self, has_collision_events: bool) -> Result<(), PhysicsError> {
        self.physics.world.colliders.set_collision_events(self.entity, has_collision_events);
        self.physics.world.touches.review(self.entity);
        Ok(())
    }
}
