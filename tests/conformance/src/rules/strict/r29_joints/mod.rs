//! Rules 29 and 30: joints, against what mechanics predicts.

mod editing;
mod limits;
mod loads;
mod mechanics;
mod motors;
mod ragdolls;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    editing::register(suite);
    limits::register(suite);
    loads::register(suite);
    mechanics::register(suite);
    motors::register(suite);
    ragdolls::register(suite);
}
