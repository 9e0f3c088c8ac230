//! How a hit or an event names a soft body, which has no shape: by an id from the top of the range, which no shape gets.

use physics_design::ShapeId;

use crate::base::entity::Entity;
use crate::base::limits::MAX_OBJECTS;
use crate::world::query::{Hit, Penetration};
use crate::world::scene::Scene;
use crate::world::shape::ShapeInfo;

pub(super) fn info(scene: &Scene, entity: Entity) -> ShapeInfo {
    let shape = ShapeId::new(u32::MAX - entity.index() as u32, entity.generation());
    ShapeInfo { entity, shape, user_data: scene.user_data(entity), tag: 0 }
}

impl ShapeInfo {
    /// Whether it is the entity's soft body. `shape` is then only good for telling it from others, and `tag` is 0. That
    /// comes up only in a query [with soft bodies](crate::PhysicsManager::with_soft_bodies), and for a soft body
    /// [with events](crate::SoftBody::has_events).
    #[must_use]
    pub fn is_soft_body(&self) -> bool {
        self.shape.index() >= MAX_OBJECTS
    }
}

impl Hit {
    /// As [`ShapeInfo::is_soft_body`]. `triangle` is then one of the body's [`triangles`](crate::SoftBodyView::triangles).
    #[must_use]
    pub fn is_soft_body(&self) -> bool {
        self.shape.index() >= MAX_OBJECTS
    }
}

impl Penetration {
    /// As [`ShapeInfo::is_soft_body`].
    #[must_use]
    pub fn is_soft_body(&self) -> bool {
        self.shape.index() >= MAX_OBJECTS
    }
}
