//! Joints.
//!
//! As with colliders, the record is the truth. A joint is in the backend too while it is enabled, both its colliders
//! are in the backend, and one of them is dynamic. It thus outlasts the disabling of either end and any change of kind.

mod check;
mod copy;
mod definition;
mod frames;
mod lifecycle;
mod state;
mod stored;
mod subsystem;
mod transmission;
mod upload;
mod view;

use physics_design::JointId;

pub(super) use copy::count_in;
pub use definition::{Joint, JointKind};
pub use view::{JointMut, JointRef, JointView};

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::world::PhysicsManager;
use state::{JointState, Joints};

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Joints>();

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
    /// same, the axis is zero, a limit's `min` is above its `max`, a ratio is zero, or a stiffness, damping or force is
    /// negative. A gear, rack or pulley also needs [`Feature::Transmissions`](crate::Feature::Transmissions), and a
    /// connected entity.
    pub fn add_joint(
        &mut self,
        entity: Entity,
        connected: Option<Entity>,
        joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        self.physics_mut().with_subsystem(|joints: &mut Joints, physics| {
            joints.add(physics, entity, connected, joint, false)
        })
    }

    /// Removes a joint, and returns its definition.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<Joint, PhysicsError> {
        self.joint(joint)?;
        Ok(self.physics_mut().with_subsystem(|joints: &mut Joints, physics| joints.discard(physics, joint)))
    }

    /// A joint, to read.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, PhysicsError> {
        self.physics().joint(joint)
    }

    /// A joint, to read and edit.
    ///
    /// # Errors
    /// If the joint is stale.
    pub fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_>, PhysicsError> {
        JointView::new(self.physics_mut(), joint)
    }

    /// Every joint, disabled and broken ones too, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.physics().subsystem::<Joints>().into_iter().flat_map(|joints| joints.iter().map(|(id, _)| id))
    }

    /// The joints with either end on `entity`, in order of id.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn joints_of(&self, entity: Entity) -> Result<impl Iterator<Item = JointId>, PhysicsError> {
        self.physics().checked(entity)?;
        Ok(self.physics().joints_of(entity))
    }
}

/// What other features need of joints.
impl PhysicsManager {
    pub(super) fn joint(&self, joint: JointId) -> Result<JointRef<'_>, PhysicsError> {
        JointView::new(self, joint)
    }

    pub(super) fn joints_of(&self, entity: Entity) -> impl Iterator<Item = JointId> {
        self.subsystem::<Joints>().into_iter().flat_map(move |joints| joints.attached_to(entity))
    }

    /// As [`Engine::add_joint`], on any backend.
    pub(super) fn add_ragdoll_joint(
        &mut self,
        bone: Entity,
        parent: Entity,
        joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        self.with_subsystem(|joints: &mut Joints, physics| {
            joints.add(physics, bone, Some(parent), joint, true)
        })
    }

    pub(super) fn check_room_for_joints(&self, count: usize) -> Result<(), PhysicsError> {
        self.subsystem::<Joints>().map_or(Ok(()), |joints| joints.check_room(count))
    }
}
