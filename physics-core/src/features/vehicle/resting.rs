//! What the chassis itself rests on or carries.
//!
//! The wheels are solved before the backend's contacts. Left to think that a chassis on its side is falling, the damper
//! of a wheel that just touches would push it in every step, and keep it rocking for ever.

use physics_design::glam::Vec3;

use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::features::rigid::Rigid;
use crate::world::PhysicsManager;

/// A contact bears weight if its normal has at least this cosine with the vertical.
const UPRIGHT: f32 = 0.7;

/// Gives `chassis` the last step's impulses from below and above again. They are cut to the impulse of its `weight`, so
/// that a crash is not expected twice.
pub(super) fn expect_support(
    physics: &PhysicsManager,
    entity: Entity,
    chassis: &mut Rigid,
    weight: Vec3,
) -> Result {
    let (down, mut points) = (weight.normalize_or_zero(), Vec::new());
    for touch in physics.collider(entity)?.contacts() {
        // A shape may have gone since the last step.
        points.extend(physics.contact_points(touch.other.shape, touch.own.shape).unwrap_or_default());
    }
    points.retain(|it| it.normal.dot(down).abs() >= UPRIGHT && it.impulse > 0.0 && it.impulse.is_finite());
    let share = (weight.length() / points.iter().map(|it| it.impulse).sum::<f32>()).min(1.0);
    points.iter().for_each(|it| chassis.apply(it.normal * (it.impulse * share), it.point));
    Ok(())
}
