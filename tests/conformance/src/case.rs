//! One test of one rule, and what came of running it.

use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::sync::Arc;

use physics_core::{Engine, Feature, IPhysics, PhysicsError};

use crate::check::{Check, Stop};
use crate::{Rule, Tier};

type Body = dyn Fn(&Subject) -> Check + Send + Sync;

/// One test of one rule.
#[derive(Clone)]
pub struct Case {
    rule: Rule,
    tier: Tier,
    name: String,
    body: Arc<Body>,
}

/// What came of a [`Case`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The backend behaved as the rule says.
    Passed,
    /// The case needs this, and the backend does not declare it.
    Skipped(Feature),
    /// The backend broke the rule.
    Failed(Failure),
}

/// How a backend broke a rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The rule.
    pub rule: Rule,
    /// What was looked at.
    pub what: String,
    /// What it should have been.
    pub expected: String,
    /// What it was.
    pub got: String,
    /// The line of the suite that noticed; `None` after a panic.
    pub location: Option<&'static Location<'static>>,
}

/// Every case of the [basic](Tier::Basic) tier, in order of rule.
#[must_use]
pub fn cases() -> Vec<Case> {
    Tier::Basic.cases()
}

/// Runs every case of the [basic](Tier::Basic) tier on `backend`.
///
/// ```no_run
/// use physics_conformance::Outcome;
///
/// for (case, outcome) in physics_conformance::run(physics_lite::LitePhysics::new()) {
///     if let Outcome::Failed(failure) = outcome {
///         println!("{case}: {failure}");
///     }
/// }
/// ```
#[must_use]
pub fn run(backend: impl IPhysics + 'static) -> Vec<(Case, Outcome)> {
    Tier::Basic.run(backend)
}

impl Case {
    /// The rule that it tests.
    #[must_use]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The lowest tier that has it.
    #[must_use]
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// What it shows, in `snake_case`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs it on fresh engines. A panic of the backend is a failure.
    #[must_use]
    pub fn run(&self, backend: impl IPhysics + 'static) -> Outcome {
        let subject = Subject(Arc::new(backend));
        let fail = |what: &str, expected: &str, got, location| {
            let (what, expected) = (what.to_owned(), expected.to_owned());
            Outcome::Failed(Failure { rule: self.rule, what, expected, got, location })
        };
        match catch_unwind(AssertUnwindSafe(|| (self.body)(&subject))) {
            Ok(Ok(())) => Outcome::Passed,
            Ok(Err(Stop::Lacks(feature))) if subject.lacks(feature) => Outcome::Skipped(feature),
            Ok(Err(Stop::Lacks(feature))) => {
                fail("a declared feature", "it to work", format!("no support for {feature}"), None)
            }
            Ok(Err(Stop::Wrong { what, expected, got, location })) => {
                fail(&what, &expected, got, Some(location))
            }
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                fail("the whole case", "no panic", format!("a panic: {text}"), None)
            }
        }
    }
}

/// Shows as `rule_09::what_it_shows`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rule_{:02}::{}", self.rule.number(), self.name)
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case({self})")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, what, expected, got, location } = self;
        write!(f, "{rule}\n  checked:  {what}\n  expected: {expected}\n  got:      {got}")?;
        location.map_or(Ok(()), |location| write!(f, "\n  at:       {location}"))
    }
}

impl std::error::Error for Failure {}

/// The backend under test.
pub(crate) struct Subject(pub(crate) Arc<dyn IPhysics>);

impl Subject {
    /// An empty engine on it.
    pub(crate) fn engine(&self) -> Result<Engine, PhysicsError> {
        Engine::new(self.0.clone())
    }

    /// Skips the case unless the backend has `feature`. Only needed where no call would be `Unsupported`.
    pub(crate) fn require(&self, feature: Feature) -> Check {
        if self.lacks(feature) { Err(Stop::Lacks(feature)) } else { Ok(()) }
    }

    pub(crate) fn has_exact_snapshots(&self) -> bool {
        self.0.create_manager().is_ok_and(|manager| manager.snapshots().is_some())
    }

    fn lacks(&self, feature: Feature) -> bool {
        self.engine().is_ok_and(|engine| !engine.physics().supports(feature))
    }
}

/// Collects the cases.
pub(crate) struct Suite {
    pub(crate) cases: Vec<Case>,
    /// The tier of the cases that are added next, unless their rule's is higher.
    pub(crate) tier: Tier,
}

impl Suite {
    pub(crate) fn add(
        &mut self,
        rule: u8,
        name: impl Into<String>,
        body: impl Fn(&Subject) -> Check + Send + Sync + 'static,
    ) {
        let (rule, name, body) = (Rule(rule), name.into(), Arc::new(body));
        self.cases.push(Case { rule, tier: self.tier.max(rule.tier()), name, body });
    }
}

/// Adds functions to a suite as cases of one rule, each under its own name.
macro_rules! add_cases {
    ($suite:expr, $rule:literal: $($case:ident),+ $(,)?) => {
        $($suite.add($rule, stringify!($case), $case);)+
    };
}
pub(crate) use add_cases;
