//! Entities and colliders by any handle. The engine's methods of the same names forward here, and document them.

use physics_design::ShapeId;

use super::PhysicsManager;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::World;
use crate::world::collider::Exclusion;
use crate::world::scene::{Scene, Transform};
use crate::world::view::{ColliderMut, ColliderRef, ColliderView, ShapeMut, ShapeRef, ShapeView};

impl PhysicsManager {
    /// The scene, if `entity` is in it.
    #[inline]
    pub(crate) fn checked(&self, entity: Entity) -> Result<&Scene> {
        self.world.scene.check(entity).map(|()| &self.world.scene)
    }

    pub(crate) fn create_entity(&mut self, transform: Transform) -> Result<Entity> {
        self.world.scene.create(transform)
    }

    pub(crate) fn set_name(&mut self, entity: Entity, name: String) -> Result {
        self.checked(entity)?;
        self.world.scene.set_name(entity, name);
        Ok(())
    }

    pub(crate) fn set_user_data(&mut self, entity: Entity, user_data: u64) -> Result {
        self.checked(entity)?;
        let World { scene, colliders, touches, .. } = &mut self.world;
        scene.set_user_data(entity, user_data);
        touches.relabel(scene, colliders, entity, None);
        Ok(())
    }

    pub(crate) fn is_active(&self, entity: Entity) -> Result<bool> {
        Ok(self.checked(entity)?.is_active(entity))
    }

    pub(crate) fn parent(&self, entity: Entity) -> Result<Option<Entity>> {
        Ok(self.checked(entity)?.parent(entity))
    }

    #[inline]
    pub(crate) fn world_transform(&self, entity: Entity) -> Result<Transform> {
        Ok(*self.checked(entity)?.world(entity))
    }

    pub(crate) fn has_collider(&self, entity: Entity) -> bool {
        self.collider(entity).is_ok()
    }

    #[inline]
    pub(crate) fn collider(&self, entity: Entity) -> Result<ColliderRef<'_>> {
        ColliderView::new(self, entity)
    }

    #[inline]
    pub(crate) fn collider_mut(&mut self, entity: Entity) -> Result<ColliderMut<'_>> {
        ColliderView::new(self, entity)
    }

    #[inline]
    pub(crate) fn shape(&self, shape: ShapeId) -> Result<ShapeRef<'_>> {
        ShapeView::new(self, shape)
    }

    pub(crate) fn shape_mut(&mut self, shape: ShapeId) -> Result<ShapeMut<'_>> {
        ShapeView::new(self, shape)
    }

    /// Wakes a live entity's body, if it has one that sleeps.
    pub(crate) fn wake(&mut self, entity: Entity) {
        self.world.colliders.wake(&mut self.backend, entity);
    }

    /// Adds or takes away one reason for which two live colliders have no contacts.
    pub(crate) fn set_excluded(&mut self, a: Entity, b: Entity, reason: Exclusion, holds: bool) {
        self.world.colliders.set_excluded(&mut self.backend, a, b, reason, holds);
    }
}
