//! What a step reports. Each event is written as a message, and triggered for observers.

mod body;
mod collect;
mod observers;
mod pair;

use bevy_app::App;
use bevy_ecs::prelude::*;

pub use body::{
    BrokeOff, Damaged, FellAsleep, Frozen, JointBroke, Landed, LeftGround, Shattered, Touched, Woke,
};
pub use pair::{CollisionEnter, CollisionExit, Impact, TouchEvent, TriggerEnter, TriggerExit};
pub use physics_core::ExitReason;

pub(crate) use observers::Counted;
use observers::trigger;

use crate::PhysicsWorld;

macro_rules! outgoing {
    ($($event:ident),*) => {
        /// An event that waits to be delivered.
        pub(crate) enum Outgoing {
            Touch(TouchEvent),
            $($event($event),)*
        }

        impl Outgoing {
            fn deliver(self, world: &mut World) {
                match self {
                    Self::Touch(event) => event.deliver(world),
                    $(Self::$event(event) => event.deliver(world),)*
                }
            }
        }

        pub(crate) fn install(app: &mut App) {
            observers::install(app);
            app.add_message::<TouchEvent>()
                .add_message::<TriggerEnter>()
                .add_message::<TriggerExit>()
                .add_message::<CollisionEnter>()
                .add_message::<CollisionExit>()
                $(.add_message::<$event>())*;
        }
    };
}

outgoing!(
    Impact, JointBroke, Shattered, Damaged, BrokeOff, FellAsleep, Woke, Frozen, Landed, LeftGround, Touched
);

pub(crate) fn deliver(world: &mut World) {
    let Some(mut physics) = world.get_resource_mut::<PhysicsWorld>() else { return };
    for event in std::mem::take(&mut physics.outbox) {
        event.deliver(world);
    }
}
