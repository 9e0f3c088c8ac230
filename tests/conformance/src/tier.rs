//! How much of the contract a backend is held to.

use std::sync::Arc;

use physics_core::IPhysics;

use crate::case::Suite;
use crate::{Case, Outcome, rules};

/// How much of the contract a backend is held to. A tier includes those before it.
///
/// ```no_run
/// # use physics_lite::LitePhysics as MyPhysics;
/// physics_conformance::conformance_tests!(strict: MyPhysics::new());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tier {
    /// What the engine needs of every backend: rules 1 to 37, by their stated figures. It does not get harder, so
    /// a backend that passes it passes it in every later release.
    Basic,
    /// What a game can expect of lite and rapier: every rule, tried against mechanics in many more scenes. A later
    /// release may add cases.
    Strict,
}

impl Tier {
    /// Its cases, in order of rule.
    #[must_use]
    pub fn cases(self) -> Vec<Case> {
        let mut suite = Suite { cases: Vec::new(), tier: Self::Basic };
        rules::register(&mut suite);
        suite.cases.retain(|case| case.tier() <= self);
        suite.cases.sort_by_key(Case::rule);
        suite.cases
    }

    /// Runs its cases on `backend`.
    #[must_use]
    pub fn run(self, backend: impl IPhysics + 'static) -> Vec<(Case, Outcome)> {
        let backend = Arc::new(backend);
        let outcome = |case: Case| (case.clone(), case.run(backend.clone()));
        self.cases().into_iter().map(outcome).collect()
    }
}
