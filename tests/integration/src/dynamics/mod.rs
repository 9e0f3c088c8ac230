//! Rigid bodies, where the outcome depends on rapier's own workings.

mod extremes;
mod flat_impacts;
mod iterations;
pub(crate) mod rig;
