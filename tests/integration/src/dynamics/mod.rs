//! Rigid bodies, where the outcome depends on rapier's own workings.

mod extremes;
mod iterations;
pub(crate) mod rig;
