use physics_core::ColliderKind;

use super::Velocity;
use super::imports::*;

/// Makes an entity a body, and says what moves it.
///
/// Its shapes are the [`ColliderShape`](crate::ColliderShape)s on it and on its descendants, down to the next collider.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[require(Transform, Velocity)]
pub enum Collider {
    /// It stays where it is put. Two static colliders never meet, not even as triggers.
    #[default]
    Static,
    /// The game moves it, by its [`Velocity`] or its `Transform`. It pushes bodies, and nothing stops it.
    Kinematic,
    /// The simulation moves it. This needs a backend with dynamics.
    Dynamic,
}

impl Collider {
    pub(crate) fn kind(self) -> ColliderKind {
        match self {
            Self::Static => ColliderKind::Static,
            Self::Kinematic => ColliderKind::Kinematic,
            Self::Dynamic => ColliderKind::Dynamic,
        }
    }
}

/// Has a kinematic collider travel to its `Transform` in the next step, pushing and carrying on the way, where it would
/// otherwise be teleported. Use it for a door or a lift that an animation moves.
///
/// The plugin then never writes that `Transform`, and ignores its [`Velocity`]. Until the step, queries find the collider
/// where it was. A move of an ancestor's `Transform` still teleports it, unless that is a collider with this too.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[require(Collider::Kinematic)]
pub struct FollowsTransform;

/// Makes the whole path of a step count for a fast collider: it sets off the triggers that it crosses, and a dynamic
/// one passes through no other body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct Continuous;

/// Silences the collision events and the impacts of a collider's pairs. Trigger events are not affected.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct NoCollisionEvents;

/// Keeps a collider's `Transform` at the pose of the last step, also between steps.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct NoInterpolation;

/// The closing speed, in m/s, above which a blow on this collider raises an [`Impact`](crate::Impact). It replaces
/// [the world's](crate::PhysicsSettings::impact_threshold).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct ImpactThreshold(pub f32);
