//! Calls scripts. Any callback may add or destroy anything, so nothing is assumed to outlive one.

use rustc_hash::FxHashSet;

use super::Script;
use super::store::ScriptId;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::world::event::{BodyEvent, Class, Event, EventKind, Key};

type Callback<'a> = &'a dyn Fn(&mut dyn Script, &mut Engine, Entity) -> Result;

/// A moment at which scripts are called.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Round {
    BeginFrame,
    Start,
    /// Each of these three has its time span, in seconds.
    PhysicsUpdate(f32),
    Update(f32),
    LateUpdate(f32),
    /// A step has added the frame's events from these positions on.
    Events {
        first_event: usize,
        first_body_event: usize,
    },
}

impl Engine {
    pub(in crate::engine) fn call_scripts(&mut self, round: Round) {
        if let Some(dispatch) = self.scripts.dispatch {
            dispatch(self, round);
        }
    }
}

pub(super) fn dispatch(engine: &mut Engine, round: Round) {
    match round {
        Round::BeginFrame => {
            engine.scripts.tidy();
            start_scripts(engine);
        }
        Round::Start => start_scripts(engine),
        Round::PhysicsUpdate(dt) => {
            for_each_script(engine, &|script, engine, entity| script.on_physics_update(engine, entity, dt))
        }
        Round::Update(dt) => {
            for_each_script(engine, &|script, engine, entity| script.on_update(engine, entity, dt))
        }
        Round::LateUpdate(dt) => {
            for_each_script(engine, &|script, engine, entity| script.on_late_update(engine, entity, dt))
        }
        Round::Events { first_event, first_body_event } => {
            if !engine.scripts.is_empty() {
                let (events, body_events) = (engine.events(), engine.body_events());
                deliver_events(engine, &events[first_event..], &body_events[first_body_event..]);
            }
        }
    }
}

/// Calls every script of an active entity. One that is added meanwhile waits for the next round.
fn for_each_script(engine: &mut Engine, callback: Callback<'_>) {
    for position in 0..engine.scripts.order.len() {
        let Some(&id) = engine.scripts.order.get(position) else { return };
        if is_active(engine, id) {
            start(engine, id);
            if is_active(engine, id) {
                call(engine, id, callback);
            }
        }
    }
}

/// Starts the new scripts of active entities, and those that they add meanwhile. It comes between any two steps, so
/// that the order does not depend on where a frame ends.
fn start_scripts(engine: &mut Engine) {
    /// Bounds a script that adds another whenever it starts.
    const MOST_ROUNDS: usize = 8;
    for _ in 0..MOST_ROUNDS {
        let mut has_started_any = false;
        for position in 0..engine.scripts.order.len() {
            let Some(&id) = engine.scripts.order.get(position) else { return };
            if engine.scripts.entry_mut(id).is_some_and(|entry| !entry.has_started) && is_active(engine, id) {
                start(engine, id);
                has_started_any = true;
            }
        }
        if !has_started_any {
            return;
        }
    }
}

/// Delivers one step's events: enters and exits, then stays, then impacts, then body events (rule 12).
fn deliver_events(engine: &mut Engine, events: &[Event], body_events: &[BodyEvent]) {
    for (position, event) in events.iter().enumerate() {
        for id in [event.first, event.second].map(|side| engine.scripts.of(side.entity)).into_iter().flatten()
        {
            deliver(engine, id, *event, &events[position + 1..]);
        }
    }
    for position in 0..engine.scripts.order.len() {
        if let Some(&id) = engine.scripts.order.get(position) {
            deliver_stays(engine, id);
        }
    }
    let impacts = engine.frame.impacts.clone();
    for impact in impacts.as_deref().unwrap_or_default() {
        let ends = [impact.first.entity, impact.second.entity];
        for end in ends.into_iter().take(if impact.step == engine.step_count() { 2 } else { 0 }) {
            for id in engine.scripts.of(end) {
                start(engine, id);
                if ends.iter().all(|&end| engine.is_alive(end)) {
                    call(engine, id, &|script, engine, entity| script.on_impact(engine, entity, impact));
                }
            }
        }
    }
    for event in body_events {
        for id in engine.scripts.of(event.entity) {
            start(engine, id);
            call(engine, id, &|script, engine, entity| script.on_body_event(engine, entity, event));
        }
    }
}

fn deliver(engine: &mut Engine, id: ScriptId, mut event: Event, later: &[Event]) {
    start(engine, id);
    let both_live = engine.is_alive(event.first.entity) && engine.is_alive(event.second.entity);
    let Some(entry) = engine.scripts.entry_mut(id) else { return };
    let is_withheld = match event.kind.is_enter() {
        true => !both_live && entry.withheld.insert(event.key()),
        false => entry.withheld.remove(&event.key()),
    };
    if !is_withheld {
        event.is_last_exit |= !event.kind.is_enter() && is_last_for_script(&event, later, &entry.withheld);
        let event = &event;
        call(engine, id, &|script, engine, entity| match event.kind {
            EventKind::TriggerEnter => script.on_trigger_enter(engine, entity, event),
            EventKind::TriggerExit => script.on_trigger_exit(engine, entity, event),
            EventKind::CollisionEnter => script.on_collision_enter(engine, entity, event),
            EventKind::CollisionExit => script.on_collision_exit(engine, entity, event),
        });
    }
}

/// Whether the exits that follow `exit`, up to the last one between its two entities, are all withheld.
fn is_last_for_script(exit: &Event, later: &[Event], withheld: &FxHashSet<Key>) -> bool {
    let is_alike = |other: &&Event| {
        other.kind == exit.kind && other.other(exit.first.entity) == Some(exit.second.entity)
    };
    let settles = |other: &&Event| other.is_last_exit || !withheld.contains(&other.key());
    !exit.is_last_exit
        && !withheld.is_empty()
        && later.iter().filter(is_alike).find(settles).is_some_and(|other| withheld.contains(&other.key()))
}

fn deliver_stays(engine: &mut Engine, id: ScriptId) {
    let Some(entity) = owner(engine, id) else { return };
    let mut stays = std::mem::take(&mut engine.scripts.stays);
    let pairs = engine
        .physics
        .world()
        .touches()
        .of(entity)
        .chain(engine.physics.world().listeners().pairs())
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

fn is_active(engine: &mut Engine, id: ScriptId) -> bool {
    owner(engine, id).is_some_and(|entity| engine.is_active(entity) == Ok(true))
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
