//! Joints on rapier, against what mechanics predicts.

mod editing;
mod limits;
mod loads;
mod mechanics;
mod motors;
