//! Rigid bodies on rapier, against what mechanics predicts.

mod contacts;
mod continuous;
mod controls;
mod decomposition;
mod explosions;
mod extremes;
mod mechanics;
pub(crate) mod rig;
mod sleep;
