//! Explosions.

use physics_design::Layers;
use physics_design::glam::Vec3;

use super::{SoftBodies, SoftBodyView};
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::world::PhysicsManager;

/// The most that a particle gains, in m/s. An impulse that suits crates would shoot a flag through every wall.
const MAX_GAIN: f32 = 30.0;

/// Speeds up each particle of the soft bodies on the layers of `mask`. `gain` is given its place, the mass of its body
/// and the most that it may gain, and answers with the change of its velocity.
pub(in crate::features) fn blast_particles(
    physics: &mut PhysicsManager,
    mask: Layers,
    gain: impl Fn(&PhysicsManager, Vec3, f32, f32) -> Result<Vec3>,
) -> Result {
    let mut struck = Vec::new();
    let records = physics.subsystem::<SoftBodies>().into_iter().flat_map(|all| all.records.values());
    for record in records.filter(|it| it.in_backend && mask.intersects(it.settings.filter.layers)) {
        let mut particles = None;
        for (index, &point) in record.particles.positions.iter().enumerate() {
            let change = gain(physics, point, record.settings.mass, MAX_GAIN)?;
            if change != Vec3::ZERO {
                let velocity =
                    &mut particles.get_or_insert_with(|| record.particles.clone()).velocities[index];
                *velocity = check::clamped(*velocity + change, MAX_SPEED);
            }
        }
        struck.extend(particles.map(|particles| (record.entity, particles)));
    }
    struck.into_iter().try_for_each(|(entity, particles)| {
        SoftBodyView::new(&mut *physics, entity)?.replace_particles(particles)
    })
}
