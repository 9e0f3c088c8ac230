use physics_design::JointId;

use super::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::joint::Joint;
use crate::view::{JointMut, JointRef, JointView};

/// Joints.
impl Engine {
    /// Ties the collider of `entity` to that of `connected`, or to the world. The joint acts while both are active
    /// and one is dynamic, and goes when either collider does.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// fn hang_lamp(engine: &mut Engine, hook: Vec3) -> Result<JointId, PhysicsError> {
    ///     let lamp = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.2)).with_mass(2.0);
    ///     let lamp = engine.spawn(Transform::from_position(hook - Vec3::Y), lamp)?;
    ///     engine.add_joint(lamp, None, Joint::rope(1.0).with_connected_anchor(hook).with_break_force(200.0))
    /// }
    /// ```
    ///
    /// # Errors
    /// If the backend lacks [`Feature::Joints`](crate::Feature::Joints), an end has no collider, both ends are the
    /// same, the axis is zero, a limit's `min` is above its `max`, or a stiffness, damping or force is negative.
    pub fn add_joint(
        &mut self,
        entity: Entity,
        connected: Option<Entity>,
        joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        self.physics.add_joint(entity, connected, joint)
    }

    /// Removes a joint, and returns its definition.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<Joint, PhysicsError> {
        self.joint(joint)?;
        Ok(self.physics.remove_joint(joint))
    }

    /// A joint, to read.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, PhysicsError> {
        JointView::new(&self.physics, joint)
    }

    /// A joint, to read and edit.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_>, PhysicsError> {
        JointView::new(&mut self.physics, joint)
    }

    /// Every joint, disabled and broken ones too, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.physics.world.joints.iter().map(|(id, _)| id)
    }

    /// The joints with either end on `entity`, in order of id.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn joints_of(&self, entity: Entity) -> Result<impl Iterator<Item = JointId>, PhysicsError> {
        self.checked(entity)?;
        Ok(self.physics.world.joints.attached_to(entity))
    }
}
