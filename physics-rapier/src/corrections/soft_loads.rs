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

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_stretches_a_light_rope_under_a_load() {
        let mut bare = Bare::new();
        let mut rope = rapier3d::prelude::SoftBodyBuilder::new(
            (0..=20_u8).map(|it| Vec3::Y * -0.1 * f32::from(it)).collect::<Vec<_>>(),
        );
        rope.edges = (0..20).map(|it| [it, it + 1]).collect();
        (rope.masses, rope.collider_template) = (vec![0.02; 21], None);
        rope.material.edge_softness = rapier3d::prelude::SpringCoefficients::new(1e4, 1.0);
        let (rope, load) =
            (bare.0.insert_soft_body(rope), bare.add(body_at(0.0, -2.0, 0.0), cube(0.1).mass(20.0)));
        let rope = bare.0.soft_bodies.get_mut(rope).unwrap();
        rope.set_particle_pinned(0, true);
        rope.attach_particle(20, load, &bare.0.bodies);
        let stretch = bare.peak(120, load, |load| -load.translation().y / 2.0 - 1.0);
        assert!(stretch > 0.02, "{stretch}");
    }
}
