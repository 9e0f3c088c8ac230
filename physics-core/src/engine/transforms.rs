use physics_design::Pose;
use physics_design::glam::{Quat, Vec3};

use super::Engine;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::scene::Transform;

/// Transforms. Setting one is a teleport: it takes the children along, dynamic ones too, touches nothing on the
/// way, keeps velocities, and is not interpolated. To push and carry, use a velocity or
/// [`move_to`](crate::ColliderView::move_to).
///
/// A setter fails if the handle is stale, a number is not finite, a rotation is zero, or the entity, a
/// descendant or one of their shapes would end up beyond the [`limits`](crate::limits).
#[allow(clippy::missing_errors_doc)]
impl Engine {
    /// The transform relative to the parent.
    #[inline]
    pub fn transform(&self, entity: Entity) -> Result<Transform, PhysicsError> {
        Ok(*self.physics.checked(entity)?.local(entity))
    }

    /// The transform in the world.
    #[inline]
    pub fn world_transform(&self, entity: Entity) -> Result<Transform, PhysicsError> {
        self.physics.world_transform(entity)
    }

    /// The world transform to draw: the last two steps blended by the leftover time, so that motion is smooth at
    /// any frame rate. It lags by up to one step.
    pub fn interpolated_transform(&self, entity: Entity) -> Result<Transform, PhysicsError> {
        let is_dynamic = |entity| self.physics.colliders().is_dynamic(entity);
        Ok(self.physics.checked(entity)?.interpolated(entity, self.clock.blend(), is_dynamic))
    }

    /// Sets the transform relative to the parent.
    pub fn set_transform(&mut self, entity: Entity, transform: Transform) -> Result<(), PhysicsError> {
        self.physics.set_transform(entity, transform)
    }

    /// Sets the position relative to the parent, in metres.
    #[inline]
    pub fn set_position(&mut self, entity: Entity, position: Vec3) -> Result<(), PhysicsError> {
        self.physics.set_position(entity, position)
    }

    /// Sets the rotation relative to the parent.
    #[inline]
    pub fn set_rotation(&mut self, entity: Entity, rotation: Quat) -> Result<(), PhysicsError> {
        self.physics.set_rotation(entity, rotation)
    }

    /// Sets the scale relative to the parent. Shapes and mass follow at once.
    pub fn set_scale(&mut self, entity: Entity, scale: Vec3) -> Result<(), PhysicsError> {
        self.set_transform(entity, self.transform(entity)?.with_scale(scale))
    }

    /// Sets the position and rotation in the world, whatever the parent's are.
    pub fn set_world_pose(&mut self, entity: Entity, pose: Pose) -> Result<(), PhysicsError> {
        self.physics.set_world_pose(entity, pose)
    }
}
