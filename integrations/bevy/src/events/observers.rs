//! Finds the events whose observers use the physics world, so that only those pay for a sync.
//!
//! Bevy does not tell what an observer borrows. But it sets up an observer's parameters in a command that follows the
//! spawn, and ours count themselves.

use std::collections::HashSet;

use bevy_app::App;
use bevy_ecs::event::EventKey;
use bevy_ecs::prelude::*;

use crate::sync::sync_if_any_system_ran;

#[derive(Resource, Default)]
struct Users {
    /// How many parameters have been set up, in systems of any kind.
    count: u64,
    events: HashSet<EventKey>,
}

/// A part of each of the plugin's system parameters.
#[derive(Debug)]
pub(crate) struct Counted;

impl FromWorld for Counted {
    fn from_world(world: &mut World) -> Self {
        world.get_resource_or_init::<Users>().count += 1;
        Self
    }
}

pub(super) fn install(app: &mut App) {
    let world = app.init_resource::<Users>().world_mut();
    // Any observer from before the plugin may be the one that has counted.
    for observer in world.query_filtered::<Entity, With<Observer>>().iter(world).collect::<Vec<_>>() {
        note_if_counted(world, observer, 0);
    }
    app.add_observer(|on: On<Add<Observer>>, users: Res<Users>, mut commands: Commands| {
        let (observer, before) = (on.entity, users.count);
        commands.queue(move |world: &mut World| note_if_counted(world, observer, before));
    });
}

fn note_if_counted(world: &mut World, observer: Entity, before: u64) {
    if world.resource::<Users>().count > before {
        let events = world.get::<Observer>(observer).map(|it| it.descriptor().event_keys().to_vec());
        world.resource_mut::<Users>().events.extend(events.into_iter().flatten());
    }
}

/// Runs the observers and then their commands, so that a coin which one of them despawns is not collected again.
pub(super) fn trigger<'a, E: Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    let events = &world.resource::<Users>().events;
    if !events.is_empty() && world.event_key::<E>().is_some_and(|key| events.contains(&key)) {
        sync_if_any_system_ran(world);
    }
    world.trigger(event);
    world.flush();
}
