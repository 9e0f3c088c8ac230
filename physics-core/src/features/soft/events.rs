//! Turns the pairs of soft bodies into events. They follow the step's other events, in the same order among themselves.

use physics_design::CollisionFilter;
use physics_design::sort::Sort;

use super::{SoftBodies, naming};
use crate::base::entity::Entity;
use crate::subsystem::Context;
use crate::world::PhysicsManager;
use crate::world::event::{Class, Event, ExitReason, Pair, event};
use crate::world::shape::ShapeInfo;

/// What decides whether one side can be in a pair.
struct Side {
    is_on: bool,
    is_trigger: bool,
    filter: CollisionFilter,
    /// For a shape, whether it raises collision events.
    has_events: bool,
}

impl SoftBodies {
    /// Makes `found` the touching pairs, and raises the events of the change.
    pub(super) fn raise_events(&mut self, cx: &mut Context<'_>) {
        let (physics, step) = (cx.physics(), cx.step_number());
        let (old, mut new) = (std::mem::take(&mut self.pairs), std::mem::take(&mut self.found));
        new.retain(|pair| {
            pair.shapes[0].entity != pair.shapes[1].entity && self.obstacle(physics, pair).is_none()
        });
        let impulse = |pair: &Pair| pair.impact.map_or(0.0, |it| it.impulse);
        new.stable_sort_by(|a, b| a.key().cmp(&b.key()).then(impulse(b).total_cmp(&impulse(a))));
        new.dedup_by_key(|pair| pair.key());

        let place = |pairs: &[Pair], pair: &Pair| pairs.binary_search_by_key(&pair.key(), Pair::key).ok();
        let mut events = Vec::new();
        for pair in old.iter().filter(|pair| place(&new, pair).is_none()) {
            let reason = self.obstacle(physics, pair).unwrap_or(ExitReason::Separated);
            events.push(event(&relabelled(physics, *pair), step, Some(reason)));
        }
        for pair in &mut new {
            match place(&old, pair) {
                Some(known) => pair.since = old[known].since,
                None => events.push(event(pair, step, None)),
            }
            *pair = Pair { impact: None, ..relabelled(physics, *pair) };
        }
        mark_outermost(&mut events, &old, &new);
        events.into_iter().for_each(|event| cx.push_event(event));
        (self.pairs, self.found) = (new, old);
        self.found.clear();
    }

    /// Notes the user data and the tags of an entity that is about to go, for its exits.
    pub(super) fn relabel(&mut self, physics: &PhysicsManager, entity: Entity) {
        let pairs = self.pairs.iter_mut().filter(|pair| pair.seen_from(entity).is_some());
        pairs.for_each(|pair| *pair = relabelled(physics, *pair));
    }

    /// What rules the pair out now, apart from distance.
    fn obstacle(&self, physics: &PhysicsManager, pair: &Pair) -> Option<ExitReason> {
        if pair.shapes.iter().any(|side| !physics.scene().is_alive(side.entity)) {
            return Some(ExitReason::Destroyed);
        }
        let [Some(a), Some(b)] = pair.shapes.map(|side| self.side(physics, side)) else {
            return Some(ExitReason::ShapeRemoved);
        };
        let is_wanted = match (pair.class, pair.shapes[0].is_soft_body()) {
            (Class::Overlap, _) => b.has_events,
            (Class::Contact, true) => a.has_events || b.has_events,
            (Class::Contact, false) => a.has_events && b.has_events,
        };
        if !a.is_on || !b.is_on {
            Some(ExitReason::Disabled)
        } else if a.is_trigger != (pair.class == Class::Overlap) {
            Some(ExitReason::TriggerChanged)
        } else {
            (!is_wanted || !a.filter.agrees_with(b.filter)).then_some(ExitReason::FilterChanged)
        }
    }

    fn side(&self, physics: &PhysicsManager, info: ShapeInfo) -> Option<Side> {
        if info.is_soft_body() {
            let body = self.records.get(&info.entity)?;
            let (is_on, filter, has_events) = (body.in_backend, body.backend_filter, body.has_events);
            return Some(Side { is_on, is_trigger: false, filter, has_events });
        }
        let (colliders, shape) = (physics.colliders(), physics.colliders().get_shape(info.shape)?);
        Some(Side {
            is_on: shape.in_backend,
            is_trigger: shape.definition.is_trigger,
            filter: colliders.effective_filter(&shape.definition),
            has_events: colliders.record(shape.entity).has_collision_events,
        })
    }
}

fn relabelled(physics: &PhysicsManager, mut pair: Pair) -> Pair {
    for side in pair.shapes.iter_mut().filter(|side| physics.scene().is_alive(side.entity)) {
        side.user_data = naming::info(physics.scene(), side.entity).user_data;
        side.tag = physics.colliders().get_shape(side.shape).map_or(side.tag, |it| it.definition.tag);
    }
    pair
}

/// Marks the first enter between two entities that did not touch, and the last exit between two that no longer do.
fn mark_outermost(events: &mut [Event], old: &[Pair], new: &[Pair]) {
    let entities = |a: ShapeInfo, b: ShapeInfo| (a.entity.min(b.entity), a.entity.max(b.entity));
    let of_event = |event: &Event| (event.key().0, entities(event.first, event.second));
    for index in 0..events.len() {
        let (key, is_enter) = (of_event(&events[index]), events[index].kind.is_enter());
        let (pairs, others) = if is_enter { (old, &events[..index]) } else { (new, &events[index + 1..]) };
        let is_outermost =
            pairs.iter().all(|pair| (pair.class, entities(pair.shapes[0], pair.shapes[1])) != key)
                && others.iter().all(|other| of_event(other) != key);
        (events[index].is_first_enter, events[index].is_last_exit) =
            (is_outermost && is_enter, is_outermost && !is_enter);
    }
}
