//! Joints. There is one kind: two frames, with limits and motors on how the second lies in the first.

mod coordinate;
mod limit;
mod motor;
mod spring;
mod transmission;

use glam::Vec3;

pub use coordinate::{Axis, JointCoordinate};
pub use limit::JointLimit;
pub use motor::{JointMotor, OrientationMotor};
pub use spring::{Spring, SpringMode};
pub use transmission::Transmission;

use crate::exhaustive::members;
use crate::{ColliderId, JointId, Pose};

/// All that a backend is told about a joint. What no limit or motor names is free.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointDesc {
    /// The collider whose place the joint's coordinates describe.
    pub body: ColliderId,
    /// The frame on `body`, relative to its pose.
    pub frame: Pose,
    /// Another collider, or `None` for the world. At least one of the two is dynamic.
    pub connected: Option<ColliderId>,
    /// The frame in which coordinates are measured, relative to the pose of `connected`.
    pub connected_frame: Pose,
    /// All of them hold, also where several bound one coordinate.
    pub limits: Vec<JointLimit>,
    /// All of them act.
    pub motors: Vec<JointMotor>,
    /// Turns the body about all axes at once.
    pub orientation_motor: Option<OrientationMotor>,
    /// Makes it a gear, a rack and pinion or a pulley. It then has a connected collider, and no limit or motor. Only a
    /// backend that [declares them](crate::Capabilities::transmissions) is given one.
    pub transmission: Option<Transmission>,
}

impl JointDesc {
    /// A joint that leaves everything free.
    #[must_use]
    pub const fn new(
        body: ColliderId,
        frame: Pose,
        connected: Option<ColliderId>,
        connected_frame: Pose,
    ) -> Self {
        Self {
            body,
            frame,
            connected,
            connected_frame,
            limits: Vec::new(),
            motors: Vec::new(),
            orientation_motor: None,
            transmission: None,
        }
    }
}

/// What a joint did to its body, through limits and motors alike, in world space and on average over a step.
/// The other end felt the opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointLoad {
    /// At the body's anchor, in newtons.
    pub force: Vec3,
    /// About that anchor, in N m.
    pub torque: Vec3,
}

members!(struct JointLoad: force, torque);

impl JointLoad {
    /// A load from its parts.
    #[must_use]
    pub const fn new(force: Vec3, torque: Vec3) -> Self {
        Self { force, torque }
    }
}

/// Joints between the bodies of [`IDynamics`](crate::IDynamics).
///
/// The engine keeps jointed colliders from touching, decides when a joint breaks, and removes a joint before
/// either of its colliders.
pub trait IJoints {
    /// Adds a joint and wakes its bodies, apart from one that was put to sleep since the last step. Its id may be
    /// one that was removed earlier.
    fn add_joint(&mut self, joint: JointId, desc: &JointDesc);

    /// Replaces a joint's description by one with the same colliders, and wakes them. A motor with a target
    /// velocity keeps them awake.
    fn set_joint(&mut self, joint: JointId, desc: &JointDesc);

    /// Removes a joint and wakes its bodies.
    fn remove_joint(&mut self, joint: JointId);

    /// What the joint carried in the last step that simulated it, a blow early in that step included. Before its
    /// first step, nothing.
    fn load(&self, joint: JointId) -> JointLoad;
}
