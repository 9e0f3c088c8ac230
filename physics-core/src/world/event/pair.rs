use physics_design::{Impact, ShapePair};

use super::{Class, Key};
use crate::base::entity::Entity;
use crate::world::shape::ShapeInfo;

/// What happened between two shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// They began to overlap, and at least one is a trigger.
    TriggerEnter,
    /// That overlap ended.
    TriggerExit,
    /// They came into contact. Both are solid, and at least one is dynamic.
    CollisionEnter,
    /// That contact ended.
    CollisionExit,
}

impl EventKind {
    /// Whether it is a trigger enter or a collision enter.
    #[must_use]
    pub const fn is_enter(self) -> bool {
        matches!(self, Self::TriggerEnter | Self::CollisionEnter)
    }

    /// Whether it is a trigger enter or a trigger exit.
    #[must_use]
    pub const fn is_trigger(self) -> bool {
        matches!(self, Self::TriggerEnter | Self::TriggerExit)
    }
}

/// Why two shapes stopped touching. If several reasons hold, the first of this list is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExitReason {
    /// One of the entities was destroyed.
    Destroyed,
    /// One of the shapes, or its whole collider, was removed.
    ShapeRemoved,
    /// One of the entities was disabled, or scaled to nothing.
    Disabled,
    /// A trigger became solid, or a solid became a trigger.
    TriggerChanged,
    /// A filter, the layer matrix, an ignored pair or switching collision events off now rules the pair out.
    FilterChanged,
    /// The colliders became both static or, for a collision, both other than dynamic.
    KindChanged,
    /// The shapes no longer touch.
    Separated,
}

/// Two shapes began or ceased to touch. For each pair, enters and exits strictly alternate.
///
/// Within a step come the exits, then the enters, then the enters and exits of triggers crossed in passing.
/// Each of those groups has its trigger events first, and is then in order of the lower and the higher shape id.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// In which step, counted from 1.
    pub step: u64,
    /// The trigger; if both or neither is one, the shape with the lower id. An exit has the order of its enter,
    /// and still tells the user data and the tag of what has been destroyed.
    pub first: ShapeInfo,
    /// The other shape.
    pub second: ShapeInfo,
    /// Whether this enter begins all touching of its sort (trigger or collision) between the two entities.
    pub is_first_enter: bool,
    /// Whether this exit ends it. Passing from one shape of a collider to another does not.
    pub is_last_exit: bool,
    /// For an exit, why.
    pub reason: Option<ExitReason>,
    /// For a collision enter, how they met. Its normal points from `first` to `second`.
    pub impact: Option<Impact>,
}

impl Event {
    /// The entity that `entity` met, or `None` if the event is not about `entity`.
    #[must_use]
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        self.seen_from(entity).map(|touch| touch.other.entity)
    }

    /// The two shapes as `entity`'s own and the other's, or `None` if the event is not about `entity`.
    #[must_use]
    pub fn seen_from(&self, entity: Entity) -> Option<Touch> {
        Touch::seen_from([self.first, self.second], entity)
    }

    pub(crate) fn key(&self) -> Key {
        let class = if self.kind.is_trigger() { Class::Overlap } else { Class::Contact };
        (class, ShapePair::new(self.first.shape, self.second.shape))
    }
}

/// Two shapes that touch, from one entity's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// That entity's shape.
    pub own: ShapeInfo,
    /// The shape that it touches.
    pub other: ShapeInfo,
}

impl Touch {
    pub(super) fn seen_from([a, b]: [ShapeInfo; 2], entity: Entity) -> Option<Self> {
        [Self { own: a, other: b }, Self { own: b, other: a }]
            .into_iter()
            .find(|touch| touch.own.entity == entity)
    }
}
