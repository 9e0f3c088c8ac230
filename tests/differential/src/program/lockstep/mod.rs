//! Runs a program on two engines and compares all that they report.
//!
//! Where the reports differ, the referee has to find both true. So the only differences that pass are between
//! shapes that just touch, and between answers that are equally good, such as two points of one flat contact.

mod answers;
mod events;

use std::collections::BTreeSet;

use physics_core::prelude::*;

use super::{Op, Outcome};
use crate::Verdict;

/// How much was compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The events of the first engine.
    pub events: u64,
    /// The shapes that its queries found.
    pub hits: u64,
    /// The times that the engines differed on whether two shapes met, and the referee found them just touching.
    pub excused: u64,
}

/// Two engines that get the same calls.
#[derive(Debug)]
pub struct Lockstep {
    /// The engines. Either may be swapped for one that should be in the same state.
    pub engines: [Engine; 2],
    /// How much has been compared.
    pub tally: Tally,
    /// The pairs that just touched at the last step, and that only one engine has entered.
    disputed: BTreeSet<[ShapeId; 2]>,
}

impl Lockstep {
    /// Starts from two engines in the same state.
    #[must_use]
    pub fn new(engines: [Engine; 2]) -> Self {
        Self { engines, tally: Tally::default(), disputed: BTreeSet::new() }
    }

    /// Makes one call on both.
    ///
    /// # Errors
    /// If they disagree.
    pub fn apply(&mut self, op: &Op) -> Verdict {
        let before = matches!(op, Op::Step).then(|| events::poses(&self.engines[0]));
        let outcomes = self.engines.each_mut().map(|engine| op.apply(engine));
        let verdict = match (op, &outcomes, before) {
            (_, [Outcome::Events(a), Outcome::Events(b)], Some(before)) => {
                self.compare_events([a, b], &before)
            }
            (Op::Query(query), [Outcome::Answer(a), Outcome::Answer(b)], _) => {
                self.compare_answers(query, [a, b])
            }
            (Op::Step, ..) => Err("a step failed".to_owned()),
            (_, [a, b], _) if a == b => Ok(()),
            _ => Err("the outcomes differ".to_owned()),
        };
        verdict.map_err(|fault| {
            format!("{fault}\n  in {op:?}\n  first {:?}\n  second {:?}", outcomes[0], outcomes[1])
        })
    }
}
