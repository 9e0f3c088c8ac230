//! Random shapes, queries and programs, and a referee for the answers that backends give to them.
//!
//! Lite and rapier share their queries, so only the referee can tell whether those are true.
//!
//! Runs are seeded and short. For a long one, multiply the number of cases, and pick a seed if you like:
//!
//! ```text
//! DIFFERENTIAL_SCALE=100 DIFFERENTIAL_SEED=7 cargo test --release -p physics-differential
//! ```

pub mod cases;
pub mod oracle;
pub mod program;
mod runner;

pub use runner::{Verdict, check};
