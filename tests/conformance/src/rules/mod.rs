//! The cases, one file per rule or group of rules.
//!
//! A case is a function named for what it shows. It is skipped when a call fails as `Unsupported`, so it uses
//! only spheres and cuboids, and no optional ability, unless that is its subject. Expected values come from
//! geometry and mechanics.

#[allow(dead_code, unused_imports)]
mod support;

mod r20_figures;
mod r31_character_moves;
mod r32_character_world;
mod r33_parked_car;
mod r37_soft_bodies;

use crate::case::Suite;

pub(crate) fn register(suite: &mut Suite) {
    r20_figures::register(suite);
    r31_character_moves::register(suite);
    r32_character_world::register(suite);
    r33_parked_car::register(suite);
    r37_soft_bodies::register(suite);
}
