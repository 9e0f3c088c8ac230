use bevy_ecs::prelude::*;

/// Why a call or a component was refused. Nothing has changed then.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// The engine refused a value, or its backend lacks an ability.
    #[error(transparent)]
    Engine(#[from] physics_core::PhysicsError),
    /// The call needs a collider, and the entity has none that the engine has accepted.
    #[error("{0} has no collider")]
    NoCollider(Entity),
    /// The call needs a joint, and the entity has none whose two ends are there.
    #[error("{0} has no joint, or an end of it has no collider")]
    NoJoint(Entity),
    /// The call would move a collider away from the `Transform` that it [follows](crate::FollowsTransform).
    #[error("{0} follows its Transform: write that to move it")]
    FollowsTransform(Entity),
    /// A [`VehicleWheel`](crate::VehicleWheel) has an index that its vehicle lacks.
    #[error("its vehicle has no wheel {0}")]
    NoWheel(usize),
    /// The world has no physics, or an observer calls while the plugin is in the middle of changing components.
    #[error("the world has no PhysicsPlugin, or that is in the middle of a restore or a break")]
    NoWorld,
    /// A backend lacks abilities that are in use.
    #[error("{cause} (in the game: {entities:?})")]
    #[non_exhaustive]
    Incompatible {
        /// All that are in the way.
        entities: Vec<Entity>,
        /// What they need.
        cause: physics_core::PhysicsError,
    },
    /// The shape of a query has several parts, or is made from an asset.
    #[error("the shape of a query must be one convex part, and not from a mesh asset")]
    NoQueryShape,
    /// A [`SharedGeometry`](crate::SharedGeometry) is empty.
    #[error(
        "its shared geometry has no parts: it was given none, or comes from a scene, which does not save them"
    )]
    NoParts,
    /// No shape can be made of a `Mesh` asset.
    #[error("its mesh {0}")]
    UnusableMesh(&'static str),
}

/// The message that goes with each logged error: the engine refused a component. It goes on with the last value that it
/// accepted, or without the component, until that is mended.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsFault {
    /// Whose component it is; `None` for a resource or the step itself.
    pub entity: Option<Entity>,
    /// The name of the component or resource.
    pub component: &'static str,
    /// What is wrong with it.
    pub cause: PhysicsError,
}
