use physics_design::Pose;
use physics_design::glam::{Quat, Vec3};

use super::Engine;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::scene::{Scene, Transform};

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
        self.physics.teleport(entity, transform)
    }

    /// Sets the position relative to the parent, in metres.
    #[inline]
    pub fn set_position(&mut self, entity: Entity, position: Vec3) -> Result<(), PhysicsError> {
        self.physics.teleport(entity, position)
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
        self.physics.teleport(entity, pose)
    }
}

/// Many entities in one call, from or into slices, as an ECS or another language keeps them.
///
/// A setter takes one value for each entity, and leaves the engine exactly as its single form would if it were
/// called for each in turn. So an entity may occur twice, and it matters whether a child comes before its parent.
///
/// All fail with [`PhysicsError::InBatch`] for the first entry that the single form would refuse, and the setters
/// also if the slices differ in length. Nothing has been set or written then.
#[allow(clippy::missing_errors_doc)]
impl Engine {
    /// [`set_position`](Self::set_position) for many entities.
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// fn march(engine: &mut Engine, soldiers: &[Entity], positions: &mut [Vec3]) -> Result<(), PhysicsError> {
    ///     positions.iter_mut().for_each(|position| position.z += 0.05);
    ///     engine.set_positions(soldiers, positions)
    /// }
    /// ```
    pub fn set_positions(&mut self, entities: &[Entity], positions: &[Vec3]) -> Result<(), PhysicsError> {
        self.physics.teleport_all(entities, positions)
    }

    /// [`set_world_pose`](Self::set_world_pose) for many entities.
    pub fn set_world_poses(&mut self, entities: &[Entity], poses: &[Pose]) -> Result<(), PhysicsError> {
        self.physics.teleport_all(entities, poses)
    }

    /// [`set_transform`](Self::set_transform) for many entities.
    pub fn set_transforms(
        &mut self,
        entities: &[Entity],
        transforms: &[Transform],
    ) -> Result<(), PhysicsError> {
        self.physics.teleport_all(entities, transforms)
    }

    /// Replaces the contents of `poses` with the pose of each entity's [`world_transform`](Self::world_transform).
    pub fn world_poses_into(&self, entities: &[Entity], poses: &mut Vec<Pose>) -> Result<(), PhysicsError> {
        self.read_poses(entities, poses, |scene, entity| scene.world(entity).pose())
    }

    /// The same for each entity's [`interpolated_transform`](Self::interpolated_transform).
    pub fn interpolated_poses_into(
        &self,
        entities: &[Entity],
        poses: &mut Vec<Pose>,
    ) -> Result<(), PhysicsError> {
        let (blend, is_dynamic) = (self.clock.blend(), |entity| self.physics.colliders().is_dynamic(entity));
        self.read_poses(entities, poses, |scene, entity| scene.interpolated(entity, blend, is_dynamic).pose())
    }

    fn read_poses(
        &self,
        entities: &[Entity],
        poses: &mut Vec<Pose>,
        read: impl Fn(&Scene, Entity) -> Pose,
    ) -> Result<(), PhysicsError> {
        let scene = self.physics.scene();
        for (index, &entity) in entities.iter().enumerate() {
            scene.check(entity).map_err(|cause| cause.in_batch(index))?;
        }
        poses.clear();
        poses.extend(entities.iter().map(|&entity| read(scene, entity)));
        Ok(())
    }
}
