//! Events about one entity.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;

use super::trigger;

macro_rules! body_event {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The entity to which it happened, and on which it is triggered.
            pub entity: Entity,
            /// The step, counted from 1.
            pub step: u64,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            pub(super) fn deliver(self, world: &mut World) {
                world.write_message(self);
                trigger(world, self);
            }
        }
    )*};
}

body_event! {
    /// The entity's [`Joint`](crate::Joint) carried too much, and is no longer enabled.
    JointBroke {
        /// The force that it carried, in newtons, in world space.
        force: Vec3,
        /// The torque that it carried, in N m.
        torque: Vec3,
    }

    /// The entity's collider broke into pieces. The entity stays until the game despawns it, without its collider, its
    /// shapes and what needs those.
    Shattered {}

    /// The entity's collider lost some of its shapes, and keeps the others.
    Damaged {}

    /// The entity is new: a dynamic body that broke off another collider, with that one's `Name`.
    ///
    /// A descendant whose whole shape it took is now its child, with its mesh and all else. Parts of a shape become a
    /// [`SharedGeometry`](crate::SharedGeometry) on it, and the game has to give those something to draw.
    BrokeOff {
        /// The collider that broke.
        from: Entity,
    }

    /// A dynamic body came to rest, or was put to sleep.
    FellAsleep {}

    /// A dynamic body woke.
    Woke {}

    /// A collider left the bounds of the world, or its motion stopped being finite. It is kinematic now, and stands at its
    /// last good pose.
    Frozen {}

    /// A character that [raises events](crate::Character::raises_events) came to stand on something.
    Landed {
        /// The collider that it stands on.
        other: Entity,
        /// The entity that has that one's shape.
        other_shape: Entity,
        /// Where, in world space.
        point: Vec3,
        /// The unit normal, facing the character.
        normal: Vec3,
        /// How fast it came down, in m/s.
        speed: f32,
    }

    /// Such a character jumped, fell or was taken off the ground.
    LeftGround {}

    /// A move of such a character met a floor, wall or ceiling that it was not touching.
    Touched {
        /// The collider met.
        other: Entity,
        /// The entity that has that one's shape.
        other_shape: Entity,
        /// Where, in world space.
        point: Vec3,
        /// The unit normal, facing the character.
        normal: Vec3,
    }
}
