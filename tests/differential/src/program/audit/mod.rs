//! Runs a program on one engine, and checks every answer and trigger event by brute force.
//!
//! Of the engine it trusts only the record of what is where. Every shape, or pair of shapes, goes before the referee.

mod answers;
mod events;

use std::collections::{BTreeMap, BTreeSet};

use physics_core::Geometry;
use physics_core::prelude::*;

use super::{Op, Outcome};
use crate::Verdict;

/// How much was checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Trigger events.
    pub events: u64,
    /// Shapes that queries found.
    pub hits: u64,
    /// Passages right through a trigger within one step.
    pub crossings: u64,
    /// Moves of a character that ran into something.
    pub bumps: u64,
}

/// An engine under audit.
#[derive(Debug)]
pub struct Audit {
    engine: Engine,
    /// How much has been checked.
    pub tally: Tally,
    /// The pairs that have had an enter and no exit.
    entered: BTreeSet<[ShapeId; 2]>,
    /// Whether a character has moved since the last step. Its way then counts for crossings too.
    has_walked: bool,
}

/// A shape that is switched on.
#[derive(Clone, Debug, PartialEq)]
struct Placed {
    entity: Entity,
    definition: ColliderShape,
    /// Scaled.
    geometry: Geometry,
    pose: Pose,
}

type Scene = BTreeMap<ShapeId, Placed>;

impl Audit {
    /// Starts from an empty engine.
    #[must_use]
    pub fn new(engine: Engine) -> Self {
        Self { engine, tally: Tally::default(), entered: BTreeSet::new(), has_walked: false }
    }

    /// Makes one call. `tamper` may change its outcome before the check, to show that the check can fail.
    ///
    /// # Errors
    /// If the outcome is not true.
    pub fn apply(&mut self, op: &Op, tamper: impl FnOnce(&mut Outcome)) -> Verdict {
        let before = if matches!(op, Op::Step | Op::Query(_)) { self.scene() } else { Scene::new() };
        let mut outcome = op.apply(&mut self.engine);
        tamper(&mut outcome);
        let verdict = match (op, &outcome) {
            (Op::Query(query), Outcome::Answer(answer)) => self.check_answer(query, answer, &before),
            (Op::Step, Outcome::Events(events)) => self.check_events(events, &before),
            (Op::Step, _) => Err("a step failed".to_owned()),
            (_, Outcome::Moved(moved)) => {
                self.tally.bumps += u64::from(!moved.hits().is_empty());
                self.has_walked = true;
                Ok(())
            }
            _ => Ok(()),
        };
        verdict.map_err(|fault| format!("{fault}\n  in {op:?}\n  with {outcome:?}"))
    }

    fn scene(&self) -> Scene {
        let active = self.engine.entities().filter(|&entity| self.engine.is_active(entity) == Ok(true));
        let colliders = active.filter_map(|entity| self.engine.collider(entity).ok());
        let placed = |id| {
            let view = self.engine.shape(id).ok()?;
            let (geometry, pose) = view.world_geometry()?;
            Some((id, Placed { entity: view.entity(), definition: view.definition(), geometry, pose }))
        };
        colliders.flat_map(|view| view.shapes()).filter_map(placed).collect()
    }
}
