//! Turns what the backend reported, in any order, into the touching set and a step's events, in the one order
//! that [`Event`] documents.

use physics_design::Impact;
use physics_design::sort::Sort;

use super::reason::{is_muted, obstacle};
use super::touches::Pair;
use super::{Class, Event, EventKind, ExitReason, Key, Touches};
use crate::world::collider::Colliders;
use crate::world::scene::Scene;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Began(Option<Impact>),
    Ended,
    /// A continuous collider passed through during the step.
    Crossed,
    /// It may have been muted or unmuted.
    Reviewed,
    /// A restore has added or removed it. The backend's report starts from whether it overlapped before that.
    Rewritten {
        did_overlap: bool,
    },
}

/// Collects one step's changes. Between steps it holds only memory.
#[derive(Debug, Default)]
pub(crate) struct Resolver {
    changes: Vec<(Key, Change)>,
    exits: Vec<Event>,
    enters: Vec<Event>,
    crossings: Vec<Pair>,
}

impl Resolver {
    pub(crate) fn push(&mut self, key: Key, change: Change) {
        self.changes.push((key, change));
    }

    /// Applies the changes and appends the events. A change that is impossible is skipped, and the first such
    /// is described in the error.
    pub(crate) fn resolve(
        &mut self,
        scene: &Scene,
        colliders: &Colliders,
        touches: &mut Touches,
        step: u64,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        // A new backend reports every pair as begun. Ending them all first cancels that for those that still touch.
        for &class in std::mem::take(&mut touches.expected_again) {
            let keys = touches.keys().filter(|key| key.0 == class);
            self.changes.extend(keys.map(|key| (key, Change::Ended)));
        }
        if !touches.rewritten.is_empty() {
            let rewritten = touches.rewritten.drain();
            self.changes.extend(rewritten.map(|(key, did_overlap)| (key, Change::Rewritten { did_overlap })));
        }
        while let Some(entity) = touches.to_review.pop() {
            self.changes.extend(touches.of(entity).map(|pair| (pair.key(), Change::Reviewed)));
        }
        let mut changes = std::mem::take(&mut self.changes);
        changes.total_sort_by_key(|&(key, _)| key);
        let mut outcome = Ok(());
        for group in changes.chunk_by(|a, b| a.0 == b.0) {
            let result = self.resolve_pair(scene, colliders, touches, step, group);
            outcome = outcome
                .and_then(|()| result.map_err(|cause| format!("it reported {:?} {cause}", group[0].0.1)));
        }
        changes.clear();
        self.changes = changes;

        let start = events.len();
        events.append(&mut self.exits);
        events.append(&mut self.enters);
        events.extend(self.crossings.iter().map(|pair| event(pair, step, None)));
        events.extend(self.crossings.drain(..).map(|pair| event(&pair, step, Some(ExitReason::Separated))));
        // Enters count before exits, so that passing between two shapes of one collider is no last exit.
        for is_enter in [true, false] {
            for event in events[start..].iter_mut().filter(|event| event.kind.is_enter() == is_enter) {
                let is_outermost =
                    touches.count(event.key().0, event.first.entity, event.second.entity, is_enter);
                (event.is_first_enter, event.is_last_exit) =
                    (is_outermost && is_enter, is_outermost && !is_enter);
            }
        }
        outcome
    }

    /// Nets out all the changes of one pair.
    fn resolve_pair(
        &mut self,
        scene: &Scene,
        colliders: &Colliders,
        touches: &mut Touches,
        step: u64,
        group: &[(Key, Change)],
    ) -> Result<(), &'static str> {
        let key = group[0].0;
        let (mut began, mut ended, mut crossed, mut impact) = (false, false, false, None);
        let mut before_restore = None;
        for &(_, change) in group {
            match change {
                Change::Began(how) => (began, impact) = (true, how),
                Change::Ended => ended = true,
                Change::Crossed => crossed = true,
                Change::Reviewed => {}
                Change::Rewritten { did_overlap } => before_restore = Some(did_overlap),
            }
        }
        if let Some(did_overlap) = before_restore {
            // As a new backend would report it.
            (began, ended) = (began || (did_overlap && !ended), touches.get(key).is_some());
        }
        let fresh = new_pair(scene, colliders, key, step, impact);
        let Some(pair) = touches.get_mut(key) else {
            if began {
                let pair = fresh?;
                self.enters.extend(pair.is_reported.then(|| event(&pair, step, None)));
                touches.insert(pair);
            } else if crossed && !ended {
                self.crossings.extend(fresh.ok().filter(|pair| obstacle(scene, colliders, pair).is_none()));
            }
            return if ended { Err("as ended, though it had not begun") } else { Ok(()) };
        };

        let remains = fresh.is_ok() && (began || !ended);
        let is_reported = remains && fresh.is_ok_and(|fresh| fresh.is_reported);
        if pair.is_reported != is_reported {
            (pair.is_reported, pair.since) = (is_reported, step);
            if is_reported {
                self.enters.push(event(pair, step, None));
            } else {
                let reason = obstacle(scene, colliders, pair).unwrap_or(ExitReason::Separated);
                self.exits.push(event(pair, step, Some(reason)));
            }
        }
        if !remains {
            touches.remove(key);
        }
        match (began, ended) {
            (true, false) => Err("as begun again, though it had not ended"),
            (true, true) => fresh.map(drop),
            (false, _) => Ok(()),
        }
    }
}

/// The pair as it would begin now, or why it cannot.
fn new_pair(
    scene: &Scene,
    colliders: &Colliders,
    (class, ids): Key,
    step: u64,
    impact: Option<Impact>,
) -> Result<Pair, &'static str> {
    let [Some(a), Some(b)] = [ids.first(), ids.second()].map(|id| colliders.info(scene, id)) else {
        return Err("as begun, though it has no such shape");
    };
    if a.entity == b.entity {
        return Err("as begun, though both shapes are on one collider");
    }
    if impact.is_some_and(|it| !(it.point + it.normal + it.closing_speed).is_finite() || it.impulse.is_nan())
    {
        return Err("with an impact that is not finite");
    }
    let [a_is_trigger, b_is_trigger] = [a, b].map(|info| colliders.shape(info.shape).definition.is_trigger);
    if (a_is_trigger || b_is_trigger) != (class == Class::Overlap) {
        return Err("as the wrong sort of pair: overlaps have a trigger, and contacts have none");
    }
    let shapes = if class == Class::Overlap && b_is_trigger && !a_is_trigger { [b, a] } else { [a, b] };
    Ok(Pair {
        class,
        shapes,
        is_reported: !is_muted(colliders, class, a.entity, b.entity),
        since: step,
        impact,
    })
}

/// An exit if there is a `reason`, and otherwise an enter.
pub(crate) fn event(pair: &Pair, step: u64, reason: Option<ExitReason>) -> Event {
    let kind = match (pair.class, reason) {
        (Class::Overlap, None) => EventKind::TriggerEnter,
        (Class::Overlap, Some(_)) => EventKind::TriggerExit,
        (Class::Contact, None) => EventKind::CollisionEnter,
        (Class::Contact, Some(_)) => EventKind::CollisionExit,
    };
    let ([first, second], impact) = (pair.shapes, pair.impact.filter(|_| reason.is_none()));
    Event { kind, step, first, second, is_first_enter: false, is_last_exit: false, reason, impact }
}
