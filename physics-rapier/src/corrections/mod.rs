//! Where the backend does not take rapier's answer. The rest of the crate only translates.
//!
//! Each module opens with what rapier does and what we do instead, and ends with a test that shows the fault on bare
//! rapier. When an upgrade makes such a test fail, its correction can go.

#[cfg(test)]
mod bare;
pub(crate) mod continuous;
pub(crate) mod flat_impacts;
pub(crate) mod forced_sleep;
pub(crate) mod heavy_loads;
pub(crate) mod idle_points;
pub(crate) mod joints;
pub(crate) mod jumps;
pub(crate) mod local_waking;
pub(crate) mod manifolds;
pub(crate) mod mass;
pub(crate) mod near_misses;
pub(crate) mod overflow;
pub(crate) mod part_limit;
pub(crate) mod recycling;
mod refresh;
pub(crate) mod rims;
pub(crate) mod rolling;
pub(crate) mod seams;
pub(crate) mod sleep_thresholds;
pub(crate) mod soft_loads;
mod soft_on_triangles;
pub(crate) mod soft_pressure;
pub(crate) mod soft_rotation;
pub(crate) mod speed_limits;
pub(crate) mod spin_energy;
pub(crate) mod stand_ins;
pub(crate) mod stiffness;
pub(crate) mod threads;
pub(crate) mod touching;
mod triangle_cache;
pub(crate) mod warm_start;

/// How far apart two shapes are when rapier starts to solve their contact, in metres.
const CONTACT_RANGE: f32 = 0.02;
