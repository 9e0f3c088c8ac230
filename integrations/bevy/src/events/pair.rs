//! Events about two shapes.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;

use super::{ExitReason, trigger};

/// Declares an event about two shapes. `$normal` is the field that turns round with the sides.
macro_rules! pair_event {
    ($(#[$doc:meta])* $name:ident $(, facing $normal:ident)? { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        ///
        /// It is written once as a message. Observers get it on both colliders, and on both shapes' entities where those
        /// differ, each time from that side.
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The entity that is observed: `collider` or `shape`. In a message it is `collider`.
            pub entity: Entity,
            /// The collider on this side.
            pub collider: Entity,
            /// The entity that has its shape: the collider, or a descendant.
            pub shape: Entity,
            /// The collider on the other side. It may have been despawned.
            pub other: Entity,
            /// The entity that has that one's shape.
            pub other_shape: Entity,
            /// The step, counted from 1.
            pub step: u64,
            /// Whether this has been triggered on another entity already. An observer of the whole world sees each event
            /// once by skipping these.
            pub is_repeat: bool,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            /// The event from the side on which `entity` is the collider or has the shape, if there is one.
            #[must_use]
            pub fn seen_from(&self, entity: Entity) -> Option<Self> {
                let side = [*self, self.swapped()].into_iter().find(|it| it.collider == entity || it.shape == entity)?;
                Some(Self { entity, ..side })
            }

            fn swapped(self) -> Self {
                Self {
                    entity: self.other,
                    collider: self.other,
                    shape: self.other_shape,
                    other: self.collider,
                    other_shape: self.shape,
                    $($normal: -self.$normal,)?
                    ..self
                }
            }

            pub(super) fn deliver(self, world: &mut World) {
                world.write_message(self);
                for (is_repeat, side) in [(false, self), (true, self.swapped())] {
                    trigger(world, Self { is_repeat, ..side });
                    if side.shape != side.collider {
                        trigger(world, Self { entity: side.shape, is_repeat: true, ..side });
                    }
                }
            }
        }
    };
}

pair_event! {
    /// Two shapes began to overlap, and at least one is a trigger. In a message, `shape` is a trigger.
    TriggerEnter {
        /// Whether no other shapes of the two colliders overlapped.
        is_first_enter: bool,
    }
}

pair_event! {
    /// The overlap of a [`TriggerEnter`] ended. Every enter gets its exit, also from a despawn.
    TriggerExit {
        /// Whether no other shapes of the two colliders overlap.
        is_last_exit: bool,
        /// Why.
        reason: ExitReason,
    }
}

pair_event! {
    /// Two solid shapes came into contact, and at least one is dynamic.
    CollisionEnter, facing normal {
        /// Whether no other shapes of the two colliders touched.
        is_first_enter: bool,
        /// Where they met, in world space.
        point: Vec3,
        /// The unit normal, from this side towards the other.
        normal: Vec3,
        /// How fast they approached along it, in m/s.
        closing_speed: f32,
        /// The impulse along it in this step, in N s.
        impulse: f32,
    }
}

pair_event! {
    /// The contact of a [`CollisionEnter`] ended. Every enter gets its exit, also from a despawn.
    CollisionExit {
        /// Whether no other shapes of the two colliders touch.
        is_last_exit: bool,
        /// Why.
        reason: ExitReason,
    }
}

pair_event! {
    /// Two solid shapes struck each other faster than a [threshold](crate::ImpactThreshold), whether or not they were
    /// touching already.
    Impact, facing normal {
        /// The middle of the points that struck, in world space.
        point: Vec3,
        /// The unit normal, from this side towards the other.
        normal: Vec3,
        /// How fast they approached along it, in m/s.
        closing_speed: f32,
        /// All that they gave each other along it, in N s.
        impulse: f32,
    }
}

/// Every enter and exit once more, as one stream of messages. Read this where their order matters: a frame with several
/// steps can have an exit and a new enter of one pair.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TouchEvent {
    /// An overlap began.
    TriggerEnter(TriggerEnter),
    /// An overlap ended.
    TriggerExit(TriggerExit),
    /// A contact began.
    CollisionEnter(CollisionEnter),
    /// A contact ended.
    CollisionExit(CollisionExit),
}

impl TouchEvent {
    pub(super) fn deliver(self, world: &mut World) {
        world.write_message(self);
        match self {
            Self::TriggerEnter(event) => event.deliver(world),
            Self::TriggerExit(event) => event.deliver(world),
            Self::CollisionEnter(event) => event.deliver(world),
            Self::CollisionExit(event) => event.deliver(world),
        }
    }
}
