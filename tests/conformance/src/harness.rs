//! The cases as tests for `cargo test`.

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};
use physics_core::{Feature, IPhysics};

use crate::{Outcome, Tier};

/// Defines `main` to run the cases of the [basic](Tier::Basic) tier on each of the backends given, as named tests.
/// With `strict:` before the first backend, it runs those of the [strict](Tier::Strict) tier.
///
/// The test target needs `harness = false`; see the [crate's introduction](crate).
#[macro_export]
macro_rules! conformance_tests {
    (strict: $($backend:expr),+ $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::run_trials([$($crate::Tier::Strict.trials($backend, |_| true)),+].into_iter().flatten())
        }
    };
    ($($backend:expr),+ $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::run_trials([$($crate::trials($backend, |_| true)),+].into_iter().flatten())
        }
    };
}

/// One test per case of the [basic](Tier::Basic) tier, for a `main` that adds tests of its own.
///
/// A case that needs a feature which the backend lacks is reported as ignored if `may_lack` allows that, and
/// otherwise fails, which keeps a backend from losing an ability unnoticed.
#[must_use]
pub fn trials(backend: impl IPhysics + 'static, may_lack: fn(Feature) -> bool) -> Vec<Trial> {
    Tier::Basic.trials(backend, may_lack)
}

impl Tier {
    /// As [`trials`], for the cases of this tier.
    #[must_use]
    pub fn trials(self, backend: impl IPhysics + 'static, may_lack: fn(Feature) -> bool) -> Vec<Trial> {
        let (name, backend) = (backend.name(), Arc::new(backend));
        let trials = self.cases().into_iter().map(|case| {
            let backend = backend.clone();
            Trial::ignorable_test(format!("{name}::{case}"), move || match case.run(backend) {
                Outcome::Passed => Ok(Completion::Completed),
                Outcome::Skipped(feature) if may_lack(feature) => {
                    Ok(Completion::ignored_with(format!("skipped: {name} lacks {feature}")))
                }
                Outcome::Skipped(feature) => Err(format!("{name} lacks {feature}, and must not").into()),
                Outcome::Failed(failure) => Err(failure.into()),
            })
        });
        trials.collect()
    }
}

/// Runs tests as the standard harness does, with its command-line options.
#[must_use]
pub fn run_trials(trials: impl IntoIterator<Item = Trial>) -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().collect()).exit_code()
}
