use physics_design::glam::Vec3;
use physics_design::{JointId, JointLoad, ShapeId, TriangleId};

use crate::base::entity::Entity;

/// What happened to one body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyEventKind {
    /// It came to rest, or was put to sleep.
    FellAsleep,
    /// It woke.
    Woke,
    /// Its motion stopped being finite, or left the bounds of the world. It now stands at its last good pose as
    /// a kinematic collider; [`set_kind`](crate::ColliderView::set_kind) makes it dynamic again.
    /// A soft body stays as it last was, and touches nothing, until it is [woken](crate::SoftBodyView::wake).
    Frozen,
    /// Its soft body tore, and has more particles and other triangles or segments now. All the pieces stay that
    /// one body.
    #[non_exhaustive]
    Torn {
        /// A point of the tear, in world space.
        point: Vec3,
    },
    /// A joint that was added to it carried too much. The joint is now disabled, and its handle stays valid.
    #[non_exhaustive]
    JointBroke {
        /// The joint.
        joint: JointId,
        /// What it carried in this step.
        load: JointLoad,
    },
    /// Its character, which [raises events](crate::Character::raises_events), came to stand on something.
    #[non_exhaustive]
    Landed {
        /// The ground.
        other: Entity,
        /// Which of its shapes.
        shape: ShapeId,
        /// The triangle, on a mesh or height field.
        triangle: Option<TriangleId>,
        /// The point on that shape, in world space.
        point: Vec3,
        /// The unit normal, facing the character.
        normal: Vec3,
        /// How fast it came down on the ground, along the normal, in m/s.
        speed: f32,
    },
    /// Its character jumped, fell or was taken off the ground.
    LeftGround,
    /// A move of its character met a floor, wall or ceiling that it was not touching.
    #[non_exhaustive]
    Touched {
        /// The entity met.
        other: Entity,
        /// Which of its shapes.
        shape: ShapeId,
        /// The triangle, on a mesh or height field.
        triangle: Option<TriangleId>,
        /// The point on that shape, in world space.
        point: Vec3,
        /// The unit normal, facing the character.
        normal: Vec3,
    },
    /// Its collider [broke into pieces](crate::Engine::shatter), and is gone.
    Shattered,
    /// It is one of those pieces.
    #[non_exhaustive]
    BrokeOff {
        /// The entity that shattered, or was damaged.
        from: Entity,
    },
    /// Its collider [lost some of its shapes](crate::Engine::damage), and keeps the others.
    Damaged,
}

/// Something that happened to one body, rather than between two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyEvent {
    /// What happened.
    pub kind: BodyEventKind,
    /// In which step, counted from 1.
    pub step: u64,
    /// To which entity.
    pub entity: Entity,
    /// That entity's user data.
    pub user_data: u64,
}
