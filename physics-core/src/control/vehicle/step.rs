//! What a step does for every vehicle.

use super::VehicleRecord;
use super::parking::{is_load_still, time_to_sleep, try_to_park};
use crate::collider::Wrench;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::Result;

/// A sleeping vehicle wakes when the ground under a wheel has moved by this much, in metres.
const WAKING_CHANGE: f32 = 1e-3;

/// Applies the wheels' forces.
pub(crate) fn before_step(engine: &mut Engine, dt: f32) {
    for_each(engine, |engine, entity, record| {
        let (change, body) = (record.find_ground(engine, entity)?, engine.collider(entity)?);
        let is_awake =
            |ground| engine.physics.world.colliders.is_dynamic(ground) && !is_sleeping(engine, ground);
        if body.is_sleeping() {
            if change <= WAKING_CHANGE && record.may_rest(engine) && !record.grounds().any(is_awake) {
                return Ok(());
            }
            engine.collider_mut(entity)?.set_sleeping(false)?;
        }
        record.steer(engine.world_transform(entity)?.scale, dt);
        let colliders = &engine.physics.world.colliders;
        let body = colliders.record(entity).body();
        if body.push != Wrench::ZERO {
            record.still_time = 0.0;
        }
        let mass = body.mass.mass;
        if colliders.is_dynamic(entity) && mass.is_finite() {
            record.drive(engine, entity, mass, dt)
        } else {
            Ok(())
        }
    });
}

/// Sets the wheels on the ground where the step has left the chassis, and lets parked vehicles sleep.
pub(crate) fn after_step(engine: &mut Engine, dt: f32) {
    let mut parked = Vec::new();
    for_each(engine, |engine, entity, record| {
        if is_sleeping(engine, entity) {
            return Ok(());
        }
        record.find_ground(engine, entity)?;
        let mut due = time_to_sleep(engine, entity).filter(|_| record.may_rest(engine));
        if due.is_some() && !is_load_still(engine, entity)? {
            due = None;
        }
        record.still_time = due.map_or(0.0, |_| record.still_time + dt);
        if due.is_some_and(|due| record.still_time >= due) {
            record.still_time = 0.0;
            parked.push(entity);
        }
        Ok(())
    });
    for entity in parked {
        let outcome = try_to_park(engine, entity);
        engine.note_outcome(outcome);
    }
}

fn is_sleeping(engine: &Engine, entity: Entity) -> bool {
    engine.physics.world.colliders.record(entity).body().is_sleeping
}

/// Runs `act` on each enabled vehicle in order of entity, with its record out of the engine meanwhile.
fn for_each(engine: &mut Engine, mut act: impl FnMut(&mut Engine, Entity, &mut VehicleRecord) -> Result) {
    let mut vehicles = std::mem::take(&mut engine.controls.vehicles);
    for (&entity, record) in &mut vehicles {
        if engine.physics.world.scene.is_active(entity) {
            let outcome = act(engine, entity, record);
            engine.note_outcome(outcome);
        }
    }
    engine.controls.vehicles = vehicles;
}
