//! The cases of the strict tier. Each file imports `rig`, or `survey`, which includes it.

mod rig;
mod shapes;
mod survey;

mod r17_penetrations;
mod r22_contacts;
mod r22_destruction;
mod r23_decomposition;
mod r23_inertia;
mod r24_explosions;
mod r24_grabs;
mod r24_motion;
mod r25_materials;
mod r26_edits;
mod r26_resting;
mod r26_sleep;
mod r27_fast_bodies;
mod r29_joints;
mod r32_characters;
mod r33_vehicles;
mod r35_timelines;
mod r37_soft_bodies;
mod r38_seams;
mod r39_rest;
mod r40_impacts;
mod r41_fast_bodies;
mod r42_heavy_on_light;
mod r43_limits_and_motors;
mod r44_chains;
mod r45_history;
mod r46_levels;
mod r47_terrain;
mod r50_batches;
mod r51_surfaces;
mod r56_water;
mod r57_zones_and_wind;
mod sweep;

use crate::case::Suite;

pub(super) fn register(suite: &mut Suite) {
    r17_penetrations::register(suite);
    r22_contacts::register(suite);
    r22_destruction::register(suite);
    r23_decomposition::register(suite);
    r23_inertia::register(suite);
    r24_explosions::register(suite);
    r24_grabs::register(suite);
    r24_motion::register(suite);
    r25_materials::register(suite);
    r26_edits::register(suite);
    r26_resting::register(suite);
    r26_sleep::register(suite);
    r27_fast_bodies::register(suite);
    r29_joints::register(suite);
    r32_characters::register(suite);
    r33_vehicles::register(suite);
    r35_timelines::register(suite);
    r37_soft_bodies::register(suite);
    r38_seams::register(suite);
    r39_rest::register(suite);
    r40_impacts::register(suite);
    r41_fast_bodies::register(suite);
    r42_heavy_on_light::register(suite);
    sweep::register(suite);
    r43_limits_and_motors::register(suite);
    r44_chains::register(suite);
    r45_history::register(suite);
    r46_levels::register(suite);
    r47_terrain::register(suite);
    r50_batches::register(suite);
    r51_surfaces::register(suite);
    r56_water::register(suite);
    r57_zones_and_wind::register(suite);
}
