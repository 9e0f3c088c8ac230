//! Rapier gives every soft body the same number of passes. Light particles hand a heavy load on slowly, so a rope
//! that carries one stretches.
//!
//! The passes go by the ratio of the masses instead.

use rapier3d::prelude::{RigidBodySet, SoftBody};

/// Rapier's own number of extra solver passes for a soft body, and the most that a load can ask for.
const EXTRA_ITERATIONS: (usize, usize) = (3, 100);
/// Passes times particles stay below this, which bounds what a load can cost.
const ITERATION_BUDGET: usize = 4096;

pub(crate) fn extra_iterations(body: &SoftBody, bodies: &RigidBodySet) -> usize {
    let (least, most) = EXTRA_ITERATIONS;
    let loads = body.particle_attachments().iter().filter_map(|attachment| bodies.get(attachment.body));
    let wanted = loads.map(|load| load.mass()).reduce(f32::max).map_or(0.0, |load| 3.0 * load / body.mass());
    (wanted.min(most as f32) as usize).min(ITERATION_BUDGET / body.num_particles().max(1)).max(least)
}
