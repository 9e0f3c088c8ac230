//! Game code attached to entities.

mod dispatch;
mod rewind;
mod store;

use std::any::Any;

pub(super) use dispatch::Round;
pub(crate) use rewind::ScriptNotes;
pub(super) use store::Scripts;

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::world::event::{BodyEvent, Event, ImpactEvent, Touch};

/// Callbacks for one entity. Implement the ones you need, and attach it with [`Engine::add_script`].
///
/// A callback may do anything to the engine, even destroy its own entity, except step it, restore it or switch
/// its backend. If it returns an error, the frame still completes, and `update` returns the first one. Scripts run
/// in the order in which they were added, which a [restore](Engine::restore) brings back. While its entity is disabled,
/// a script gets only events.
///
/// Once a callback has destroyed an entity, no script gets another enter or stay about it, nor the exit of an
/// enter that it missed. So this coin is collected once, however many players arrive in the same step:
///
/// ```
/// use physics_core::prelude::*;
///
/// struct Coin;
///
/// impl Script for Coin {
///     fn on_trigger_enter(&mut self, engine: &mut Engine, coin: Entity, event: &Event) -> Result<(), PhysicsError> {
///         println!("collected by {:?}", event.other(coin));
///         engine.destroy_entity(coin)
///     }
/// }
/// ```
#[allow(unused_variables, clippy::missing_errors_doc)]
pub trait Script: Any + Send + Sync {
    /// Once, before any other callback: ahead of the next step or frame at the latest.
    fn on_start(&mut self, engine: &mut Engine, entity: Entity) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// Before each fixed step, of `dt` seconds. The place for forces and velocities.
    fn on_physics_update(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        dt: f32,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// Once in each frame of `dt` seconds, after its steps.
    fn on_update(&mut self, engine: &mut Engine, entity: Entity, dt: f32) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// Once in each frame, after every script's `on_update`. The place for a camera.
    fn on_late_update(&mut self, engine: &mut Engine, entity: Entity, dt: f32) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// A shape of this entity began to overlap another, and one of them is a trigger.
    fn on_trigger_enter(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        event: &Event,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// In each step between a trigger enter and its exit, after that step's other events.
    fn on_trigger_stay(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        touch: &Touch,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// That overlap ended. The other entity may no longer exist.
    fn on_trigger_exit(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        event: &Event,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// A solid shape of this entity came into contact with another.
    fn on_collision_enter(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        event: &Event,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// In each step between a collision enter and its exit, asleep or not.
    fn on_collision_stay(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        touch: &Touch,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// That contact ended. The other entity may no longer exist.
    fn on_collision_exit(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        event: &Event,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// A solid shape of this entity [struck](Engine::set_impact_threshold) another, and both entities still exist. It
    /// comes after the step's stays.
    fn on_impact(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        impact: &ImpactEvent,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// Something happened to this entity's body, such as falling asleep. Last of a step's callbacks.
    fn on_body_event(
        &mut self,
        engine: &mut Engine,
        entity: Entity,
        event: &BodyEvent,
    ) -> Result<(), PhysicsError> {
        Ok(())
    }
}
