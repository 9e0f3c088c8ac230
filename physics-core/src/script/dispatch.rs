//! Calls scripts. Any callback may add or destroy anything, so nothing is assumed to outlive one.

use super::Script;
use super::store::ScriptId;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::Result;
use crate::event::{BodyEvent, Class, Event, EventKind};
use crate::usage;

type Callback<'a> = &'a dyn Fn(&mut dyn Script, &mut Engine, Entity) -> Result;

/// Calls every script of an active entity. One that is added meanwhile waits for the next round.
pub(crate) fn for_each_script(engine: &mut Engine, callback: Callback<'_>) {
    if !usage::SCRIPTS.may_be_used() {
        return;
    }
    for position in 0..engine.scripts.order.len() {
        let Some(&id) = engine.scripts.order.get(position) else { return };
        let is_active =
            |engine: &mut Engine| owner(engine, id).is_some_and(|it| engine.is_active(it) == Ok(true));
        if is_active(engine) {
            start(engine, id);
            if is_active(engine) {
                call(engine, id, callback);
            }
        }
    }
}

/// Delivers one step's events: enters and exits, then stays, then body events (rule 12).
pub(crate) fn deliver_events(engine: &mut Engine, events: &[Event], body_events: &[BodyEvent]) {
    if !usage::SCRIPTS.may_be_used() {
        return;
    }
    for event in events {
        for id in [event.first, event.second].map(|side| engine.scripts.of(side.entity)).into_iter().flatten()
        {
            deliver(engine, id, event);
        }
    }
    for position in 0..engine.scripts.order.len() {
        if let Some(&id) = engine.scripts.order.get(position) {
            deliver_stays(engine, id);
        }
    }
    for event in body_events {
        for id in engine.scripts.of(event.entity) {
            start(engine, id);
            call(engine, id, &|script, engine, entity| script.on_body_event(engine, entity, event));
        }
    }
}

fn deliver(engine: &mut Engine, id: ScriptId, event: &Event) {
    start(engine, id);
    let both_live = engine.is_alive(event.first.entity) && engine.is_alive(event.second.entity);
    let Some(entry) = engine.scripts.entry_mut(id) else { return };
    let is_withheld = match event.kind.is_enter() {
        true => !both_live && entry.withheld.insert(event.key()),
        false => entry.withheld.remove(&event.key()),
    };
    if !is_withheld {
        call(engine, id, &|script, engine, entity| match event.kind {
            EventKind::TriggerEnter => script.on_trigger_enter(engine, entity, event),
            EventKind::TriggerExit => script.on_trigger_exit(engine, entity, event),
            EventKind::CollisionEnter => script.on_collision_enter(engine, entity, event),
            EventKind::CollisionExit => script.on_collision_exit(engine, entity, event),
        });
    }
}

fn deliver_stays(engine: &mut Engine, id: ScriptId) {
    let Some(entity) = owner(engine, id) else { return };
    let mut stays = std::mem::take(&mut engine.scripts.stays);
    let pairs = engine
        .physics
        .world
        .touches
        .of(entity)
        .filter(|pair| pair.is_reported && pair.since < engine.step_count());
    stays.extend(pairs.filter_map(|pair| Some((pair.key(), pair.seen_from(entity)?))));
    stays.sort_unstable_by_key(|&(key, _)| key);
    for ((class, _), touch) in stays.drain(..) {
        start(engine, id);
        if engine.is_alive(touch.other.entity) {
            call(engine, id, &|script, engine, entity| match class {
                Class::Overlap => script.on_trigger_stay(engine, entity, &touch),
                Class::Contact => script.on_collision_stay(engine, entity, &touch),
            });
        }
    }
    engine.scripts.stays = stays;
}

fn owner(engine: &mut Engine, id: ScriptId) -> Option<Entity> {
    engine.scripts.entry_mut(id).map(|entry| entry.entity)
}

fn start(engine: &mut Engine, id: ScriptId) {
    if engine.scripts.entry_mut(id).is_some_and(|entry| !std::mem::replace(&mut entry.has_started, true)) {
        call(engine, id, &|script, engine, entity| script.on_start(engine, entity));
    }
}

fn call(engine: &mut Engine, id: ScriptId, callback: Callback<'_>) {
    let taken = engine.scripts.entry_mut(id).and_then(|entry| Some((entry.script.take()?, entry.entity)));
    let Some((mut script, entity)) = taken else { return };
    let outcome = callback(script.as_mut(), engine, entity);
    engine.note_outcome(outcome);
    if let Some(entry) = engine.scripts.entry_mut(id) {
        entry.script = Some(script);
    }
}
