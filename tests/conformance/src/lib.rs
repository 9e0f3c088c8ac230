//! The contract that every physics backend keeps, as tests that any backend can run.
//!
//! Declare a test without the standard harness in `Cargo.toml`:
//!
//! ```toml
//! [[test]]
//! name = "conformance"
//! harness = false
//! ```
//!
//! and make this the whole of `tests/conformance.rs`:
//!
//! ```no_run
//! # use physics_lite::LitePhysics as MyPhysics;
//! physics_conformance::conformance_tests!(MyPhysics::new());
//! ```
//!
//! `cargo test` then runs tests with names like `mine::rule_09::two_static_colliders_never_meet`. One that needs
//! an ability or a kind of shape that the backend does not declare is reported as ignored, with the reason. To
//! get the outcomes as data instead, use [`run`] or [`cases`].
//!
//! That is the basic [`Tier`]. A simulator can opt into the strict one, which lite and rapier pass.

mod case;
mod check;
mod harness;
mod rule;
mod rules;
mod tier;

pub use libtest_mimic;
pub use physics_core::Feature;

pub use case::{Case, Failure, Outcome, cases, run};
pub use harness::{run_trials, trials};
pub use rule::Rule;
pub use tier::Tier;
