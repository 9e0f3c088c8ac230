//! Pushing dynamic bodies. The capsule stops short of a body, so the solver never sees a push of infinite mass:
//! the body gets a bounded force instead.

use physics_design::glam::Vec3;

use super::{CharacterHit, Surface};
use crate::base::error::Result;
use crate::features::rigid::Rigid;
use crate::world::PhysicsManager;

/// Speeds the bodies among `hits` up towards `velocity`, with at most `budget` N s over the next step, of `dt`
/// seconds. Returns how much it used.
pub(super) fn push_bodies(
    physics: &mut PhysicsManager,
    hits: &[CharacterHit],
    velocity: Vec3,
    up: Vec3,
    budget: f32,
    dt: f32,
) -> Result<f32> {
    let mut spent = 0.0;
    for hit in hits {
        if hit.surface == Surface::Ground || !physics.colliders().is_dynamic(hit.entity) {
            continue;
        }
        let body = Rigid::of(physics, hit.entity)?.after_forces(physics, hit.entity, dt);
        let (mut direction, mut point) = (-hit.normal, hit.point);
        if hit.surface == Surface::Wall {
            // Level, and at the height of its centre of mass, so that a crate slides instead of tipping.
            direction = direction.reject_from_normalized(up).normalize_or_zero();
            point += (body.center - point).project_onto_normalized(up);
        }
        let (wanted, inverse_mass) = (velocity.dot(direction), body.inverse_effective_mass(point, direction));
        let impulse = ((wanted - body.velocity_at(point).dot(direction)) / inverse_mass).min(budget - spent);
        // A body that cannot take the force is simply not pushed.
        if wanted > 0.0
            && inverse_mass > 0.0
            && impulse > 0.0
            && physics
                .collider_mut(hit.entity)?
                .apply_force_at_point(direction * (impulse / dt), point)
                .is_ok()
        {
            spent += impulse;
        }
    }
    Ok(spent)
}
