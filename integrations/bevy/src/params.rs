//! How a system reaches the physics world.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemBuffer, SystemMeta, SystemParam};
use bevy_ecs::world::DeferredWorld;

use crate::events::Counted;
use crate::{PhysicsWorld, sync_physics};

/// Every query of the [`PhysicsWorld`].
///
/// In a schedule it sees all that the systems before it have spawned, changed, moved or despawned. It borrows no
/// component, so its system may also have a `Query<&mut Transform>`, and several such systems run in parallel. An observer
/// of the plugin's events is as up to date. Any other, and a one-shot system, sees the world as of the last
/// [`sync_physics`].
#[derive(SystemParam, Debug)]
pub struct Physics<'w, 's> {
    world: Res<'w, PhysicsWorld>,
    _counted: Local<'s, Counted>,
}

impl Deref for Physics<'_, '_> {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.world
    }
}

/// As [`Physics`], with forces, impulses and the other actions too. What those do to a [`Velocity`](crate::Velocity)
/// shows there once the system's commands are applied.
#[derive(SystemParam)]
pub struct PhysicsMut<'w, 's> {
    world: ResMut<'w, PhysicsWorld>,
    _refresh: Deferred<'s, RefreshVelocities>,
    _counted: Local<'s, Counted>,
}

impl Deref for PhysicsMut<'_, '_> {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.world
    }
}

impl DerefMut for PhysicsMut<'_, '_> {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.world
    }
}

impl fmt::Debug for PhysicsMut<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhysicsMut").field("world", &self.world).finish_non_exhaustive()
    }
}

#[derive(Default)]
struct RefreshVelocities;

impl RefreshVelocities {
    fn is_due(world: &World) -> bool {
        world.get_resource::<PhysicsWorld>().is_some_and(|physics| !physics.links.stale_velocities.is_empty())
    }
}

impl SystemBuffer for RefreshVelocities {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        if Self::is_due(world) {
            sync_physics(world);
        }
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        if Self::is_due(&world) {
            world.commands().queue(sync_physics);
        }
    }
}
