//! Moves soft bodies out of the way of something that has jumped.

use physics_design::glam::Vec3;
use physics_design::{Aabb, CollisionFilter};

use super::{SoftBodies, SoftBodyView, SoftState};
use crate::world::PhysicsManager;

/// Teleports each particle by its `shift`, in the bodies that meet `filter` and have a particle within `bounds` that
/// `is_caught`.
pub(in crate::features) fn shift_particles(
    physics: &mut PhysicsManager,
    bounds: Aabb,
    filter: CollisionFilter,
    is_caught: &dyn Fn(Vec3) -> bool,
    shift: &dyn Fn(Vec3) -> Vec3,
) {
    let is_concerned = |record: &&SoftState| {
        let is_caught =
            |&point: &Vec3| bounds.intersects(Aabb::around(point, Vec3::ZERO)) && is_caught(point);
        record.in_backend
            && record.backend_filter.agrees_with(filter)
            && record.particles.positions.iter().any(is_caught)
    };
    let records = physics.subsystem::<SoftBodies>().into_iter().flat_map(|all| all.records.values());
    let caught: Vec<_> = records.filter(is_concerned).map(|it| (it.entity, it.particles.clone())).collect();
    for (entity, mut particles) in caught {
        particles.positions.iter_mut().for_each(|position| *position += shift(*position));
        // One that would leave the limits of the world stays where it is.
        _ = SoftBodyView::new(&mut *physics, entity).and_then(|mut body| body.set_particles(particles));
    }
}
