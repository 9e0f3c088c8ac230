//! Runs a property on seeded cases.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};

/// Nothing, or what is wrong.
pub type Verdict = Result<(), String>;

/// Tries `property` on `cases` values of `strategy`, times `DIFFERENTIAL_SCALE`. The values follow from `name`
/// and `DIFFERENTIAL_SEED`.
///
/// # Panics
/// With the smallest failing value found, or if one of those variables is not a whole number.
#[track_caller]
pub fn check<S: Strategy>(name: &str, cases: u32, strategy: S, property: impl Fn(S::Value) -> Verdict) {
    let seed = name.bytes().fold(u64::from(setting("DIFFERENTIAL_SEED", 0)), |seed, byte| {
        seed.wrapping_mul(257).wrapping_add(byte.into())
    });
    let mut runner = TestRunner::new(Config {
        cases: cases.saturating_mul(setting("DIFFERENTIAL_SCALE", 1)),
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    });
    if let Err(failure) = runner.run(&strategy, |value| property(value).map_err(TestCaseError::fail)) {
        panic!("{name}: {failure}");
    }
}

fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} is {text:?}, which is not a whole number"))
    })
}
