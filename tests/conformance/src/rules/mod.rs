//! The cases, one file per rule or group of rules.
//!
//! A case is a function named for what it shows. It is skipped when a call fails as `Unsupported`, so it uses
//! only spheres and cuboids, and no optional ability, unless that is its subject. Expected values come from
//! geometry and mechanics.

mod probe;
mod samples;
mod strict;
mod support;

mod r01_frames;
mod r04_interpolation;
mod r05_shapes;
mod r07_hierarchy;
mod r08_kinematics;
mod r09_triggers;
mod r11_exits;
mod r12_scripts;
mod r13_order;
mod r14_filters;
mod r15_sweeps;
mod r16_freshness;
mod r17_queries;
mod r18_hits;
mod r19_query_filters;
mod r20_figures;
mod r21_contacts;
mod r23_mass;
mod r24_forces;
mod r26_sleep;
mod r27_fast_bodies;
mod r29_joints;
mod r30_breaking;
mod r31_character_moves;
mod r32_character_world;
mod r33_parked_car;
mod r34_determinism;
mod r35_snapshots;
mod r36_bad_input;
mod r37_soft_bodies;

use crate::Tier;
use crate::case::Suite;

pub(crate) fn register(suite: &mut Suite) {
    r01_frames::register(suite);
    r04_interpolation::register(suite);
    r05_shapes::register(suite);
    r07_hierarchy::register(suite);
    r08_kinematics::register(suite);
    r09_triggers::register(suite);
    r11_exits::register(suite);
    r12_scripts::register(suite);
    r13_order::register(suite);
    r14_filters::register(suite);
    r15_sweeps::register(suite);
    r16_freshness::register(suite);
    r17_queries::register(suite);
    r18_hits::register(suite);
    r19_query_filters::register(suite);
    r20_figures::register(suite);
    r21_contacts::register(suite);
    r23_mass::register(suite);
    r24_forces::register(suite);
    r26_sleep::register(suite);
    r27_fast_bodies::register(suite);
    r29_joints::register(suite);
    r30_breaking::register(suite);
    r31_character_moves::register(suite);
    r32_character_world::register(suite);
    r33_parked_car::register(suite);
    r34_determinism::register(suite);
    r36_bad_input::register(suite);
    r35_snapshots::register(suite);
    r37_soft_bodies::register(suite);

    // The basic tier is closed: a new case goes below this line.
    suite.tier = Tier::Strict;
    strict::register(suite);
}
