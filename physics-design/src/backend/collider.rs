use crate::{ColliderId, Pose, ShapeDesc, ShapeId};

/// What moves a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ColliderKind {
    /// Nothing but a teleport. Two static colliders never meet.
    Static,
    /// The game, by a velocity or a target pose. It pushes and is not pushed.
    Kinematic,
    /// The simulation. Needs [`IDynamics`](crate::IDynamics).
    Dynamic,
}

/// A collider as it enters a world, before its shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderDesc {
    /// What moves it. To change this, the engine removes the collider and adds it again.
    pub kind: ColliderKind,
    /// Where it is in the world.
    pub pose: Pose,
}

impl ColliderDesc {
    /// A collider of `kind` at `pose`.
    #[must_use]
    pub const fn new(kind: ColliderKind, pose: Pose) -> Self {
        Self { kind, pose }
    }
}

/// A world's colliders, by id. A collider places any number of shapes.
pub trait ICollider: Send + Sync {
    /// Teleports a collider of any kind, with its shapes. Nothing on the way is touched, a dynamic body keeps
    /// its velocity and wakes, and so do the bodies that rested on the collider.
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose);

    /// Teleports many colliders, as [`set_world_transform`](Self::set_world_transform) does for each in turn. One may
    /// occur more than once.
    fn set_world_transforms(&mut self, poses: &[(ColliderId, Pose)]) {
        for &(collider, pose) in poses {
            self.set_world_transform(collider, pose);
        }
    }

    /// Adds a shape. Its id may be one that was removed earlier, if the same shape is switched on again.
    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc);

    /// Removes a shape. The next step reports its pairs as ended. Its slot may be filled again before that.
    fn remove_shape(&mut self, collider: ColliderId, shape: ShapeId);
}
