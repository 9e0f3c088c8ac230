//! Game features built above the backend's traits, so that every backend with the needed abilities has them.
//!
//! Their state is plain data in the engine, so snapshots hold it and it ends with its entity.

pub(crate) mod character;
mod destruction;
mod obstacles;
mod picking;
pub(crate) mod ragdoll;
mod rigid;
pub(crate) mod vehicle;

use std::collections::BTreeMap;

pub use destruction::Destructible;
pub(crate) use destruction::Destruction;
pub(crate) use picking::Hold;
pub use picking::{DepthRange, Grab};
pub use ragdoll::{Bone, Ragdoll, RagdollMode, RagdollMotors, RagdollMut, RagdollRef, RagdollView};

use physics_design::glam::Vec3;

use crate::engine::Engine;
use crate::entity::Entity;
use crate::usage;

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    pub(crate) characters: character::Characters,
    pub(crate) vehicles: BTreeMap<Entity, vehicle::VehicleRecord>,
    pub(crate) destruction: destruction::Destruction,
    pub(crate) holds: BTreeMap<Entity, picking::Hold>,
    pub(crate) ragdolls: BTreeMap<Entity, ragdoll::RagdollRecord>,
}

impl Controls {
    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let Self { characters, vehicles, holds, destruction: _, ragdolls: _ } = self;
        for footing in characters.records.values_mut().filter_map(|record| record.footing.as_mut()) {
            visit(&mut footing.position);
            visit(&mut footing.ground.point);
        }
        for wheel in vehicles.values_mut().flat_map(|record| &mut record.wheels) {
            wheel.contact.iter_mut().for_each(|contact| visit(&mut contact.point));
        }
        holds.values_mut().for_each(|hold| visit(&mut hold.target));
    }

    /// Drops whatever was attached to an entity that has been destroyed.
    pub(crate) fn forget_destroyed(&mut self, entity: Entity) {
        if usage::DYNAMICS.may_be_used() {
            self.ragdolls.remove(&entity);
        }
        self.forget(entity);
    }

    /// Drops whatever needs the collider that an entity has lost.
    pub(crate) fn forget(&mut self, entity: Entity) {
        if usage::CHARACTERS.may_be_used() {
            self.characters.forget(entity);
        }
        if usage::DYNAMICS.may_be_used() {
            self.vehicles.remove(&entity);
            self.destruction.thresholds.remove(&entity);
            self.holds.remove(&entity);
        }
    }
}

/// Runs after the game's callbacks for a step, and before its simulation.
pub(crate) fn before_step(engine: &mut Engine, dt: f32) {
    if usage::DYNAMICS.may_be_used() {
        ragdoll::animate(engine, dt);
        picking::pull_held_bodies(engine, dt);
    }
    if usage::CHARACTERS.may_be_used() {
        character::before_step(engine, dt);
    }
    if usage::DYNAMICS.may_be_used() {
        vehicle::before_step(engine, dt);
        destruction::before_step(engine);
    }
}

/// Runs after a step has moved everything, and before it tests triggers.
pub(crate) fn after_motion(engine: &mut Engine) {
    if !usage::CHARACTERS.may_be_used() {
        return;
    }
    character::after_motion(engine);
}

/// Runs after a step's simulation, and before its events are delivered.
pub(crate) fn after_step(engine: &mut Engine, dt: f32) {
    if !usage::DYNAMICS.may_be_used() {
        return;
    }
    destruction::after_step(engine);
    vehicle::after_step(engine, dt);
}
