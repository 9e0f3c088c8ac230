//! Gives a rapier body exactly the mass properties that the engine worked out.

use physics_design::BodyDesc;
use physics_design::glam::Vec3;
use rapier3d::prelude::{MassProperties, PhysicsWorld, RigidBodyHandle};

/// Rapier takes a mass beyond 1e20 kg or below 1e-20 kg for infinite, and sums and lever arms need room too.
const MASSES: (f32, f32) = (1e-12, 1e15);
/// The same for moments of inertia, in kg m².
const MOMENTS: (f32, f32) = (1e-18, 1e30);

/// The factor that brings `mass` into rapier's range. Applied to the body's inertia and forces too, it only
/// shows when two such bodies meet.
pub(super) fn mass_scale(mass: f32) -> f32 {
    if mass.is_finite() { mass.clamp(MASSES.0, MASSES.1) / mass } else { 1.0 }
}

/// Equal moments give no gyroscopic torque. Rapier's would also turn a body about a locked axis, stop it about
/// an infinite one, and overflow for a huge one.
pub(super) fn needs_gyroscopic_forces(desc: &BodyDesc) -> bool {
    let moments = desc.mass.inertia * mass_scale(desc.mass.mass);
    let (least, most) = (moments.min_element(), moments.max_element());
    !desc.settings.locks.angular.any() && most > least * 1.0001 && least > 1e-14 && most < 1e14
}

/// Rapier always adds up the body's own mass and its colliders', and a sum of two terms loses infinite moments
/// and exact axes. A weightless collider counts as a term if it is offset, although two of them cancel. So if one
/// is left over, it carries the mass in the body's place, and there is never a second term.
pub(super) fn set_mass(
    world: &mut PhysicsWorld,
    body: RigidBodyHandle,
    mass: &physics_design::MassProperties,
) {
    let scale = mass_scale(mass.mass);
    let inverse = |moment: f32| {
        if moment.is_finite() { 1.0 / (moment * scale).clamp(MOMENTS.0, MOMENTS.1) } else { 0.0 }
    };
    let wanted = MassProperties {
        local_com: mass.center,
        inv_mass: 1.0 / (mass.mass * scale),
        inv_principal_inertia: Vec3::from(mass.inertia.to_array().map(inverse)),
        principal_inertia_local_frame: mass.inertia_rotation,
    };
    let none = MassProperties::default();
    let Some(rigid) = world.bodies.get_mut(body) else { return };

    let (mut sum, mut carrier) = (none, None);
    for &handle in rigid.colliders() {
        let Some(collider) = world.colliders.get_mut(handle) else { continue };
        collider.set_mass_properties(none);
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        let was_none = sum == none;
        sum += none.transform_by(&offset);
        if sum == none {
            carrier = None;
        } else if was_none {
            carrier = Some((handle, offset));
        }
    }
    let mut own = wanted;
    if let Some((handle, offset)) = carrier
        && let Some(collider) = world.colliders.get_mut(handle)
    {
        collider.set_mass_properties(wanted.transform_by(&offset.inverse()));
        own = none;
    }
    rigid.set_additional_mass_properties(own, false);
    rigid.recompute_mass_properties_from_colliders(&world.colliders);
}
