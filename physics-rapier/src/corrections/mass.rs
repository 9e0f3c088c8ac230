//! Rapier takes extreme masses for infinite, and passes every body's inertia through a search for principal axes,
//! which loses infinite and very unequal moments.
//!
//! We scale a mass into rapier's range, and give the body exactly the properties that the engine worked out.

use physics_design::BodyDesc;
use physics_design::glam::Vec3;
use rapier3d::prelude::{ColliderSet, MassProperties, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::recycling::redo_contacts;

/// Rapier takes a mass beyond 1e20 kg or below 1e-20 kg for infinite, and sums and lever arms need room too.
const MASSES: (f32, f32) = (1e-12, 1e15);
/// The same for moments of inertia, in kg m².
const MOMENTS: (f32, f32) = (1e-18, 1e30);

/// The factor that brings `mass` into rapier's range. Applied to the body's inertia and forces too, it only
/// shows when two such bodies meet.
pub(crate) fn mass_scale(mass: f32) -> f32 {
    if mass.is_finite() { mass.clamp(MASSES.0, MASSES.1) / mass } else { 1.0 }
}

/// Equal moments give no gyroscopic torque. Rapier's would also turn a body about a locked axis, stop it about
/// an infinite one, and overflow for a huge one.
pub(crate) fn needs_gyroscopic_forces(desc: &BodyDesc) -> bool {
    let moments = desc.mass.inertia * mass_scale(desc.mass.mass);
    let (least, most) = (moments.min_element(), moments.max_element());
    !desc.settings.locks.angular.any() && most > least * 1.0001 && least > 1e-14 && most < 1e14
}

fn convert(mass: &physics_design::MassProperties) -> MassProperties {
    let scale = mass_scale(mass.mass);
    let inverse = |moment: f32| {
        if moment.is_finite() { 1.0 / (moment * scale).clamp(MOMENTS.0, MOMENTS.1) } else { 0.0 }
    };
    MassProperties {
        local_com: mass.center,
        inv_mass: 1.0 / (mass.mass * scale),
        inv_principal_inertia: Vec3::from(mass.inertia.to_array().map(inverse)),
        principal_inertia_local_frame: mass.inertia_rotation,
    }
}

/// Returns whether the body now has that mass. If not, [`force_mass`] must follow once rapier has taken in its edits.
///
/// After any edit rapier adds the body's own mass to its colliders'. Those weigh nothing, but an offset one still
/// sends the sum through a search for principal axes, which loses infinite, extreme and very unequal moments.
pub(crate) fn set_mass(
    world: &mut PhysicsWorld,
    body: RigidBodyHandle,
    mass: &physics_design::MassProperties,
) -> bool {
    let wanted = convert(mass);
    if world.bodies.get(body).is_some_and(|rigid| rigid.local_center_of_mass() != wanted.local_com) {
        // Rapier keeps contacts relative to the centre of mass.
        redo_contacts(world, body);
    }
    let Some(rigid) = world.bodies.get_mut(body) else { return true };
    rigid.set_additional_mass_properties(wanted, false);
    rigid.recompute_mass_properties_from_colliders(&world.colliders);
    // That search uses the platform's `acos` and `cos`, so even a close result is not the same everywhere.
    let is_portable = !cfg!(feature = "deterministic") || !adds_up_masses(rigid, &world.colliders);
    is_portable && is_close(&rigid.mass_properties().local_mprops, &wanted)
}

fn adds_up_masses(rigid: &RigidBody, colliders: &ColliderSet) -> bool {
    rigid.colliders().iter().filter_map(|&handle| colliders.get(handle)).any(|collider| {
        let offset = collider.position_wrt_parent();
        offset.is_some_and(|offset| {
            collider.mass_properties().transform_by(offset) != MassProperties::default()
        })
    })
}

/// Leaves a body with the mass that [`set_mass`] gave it, without the sum. The next edit of a shape undoes this.
pub(crate) fn force_mass(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    let Some(rigid) = world.bodies.get_mut(body) else { return };
    rigid.recompute_mass_properties_from_colliders(&ColliderSet::new());
    for &handle in rigid.colliders() {
        // The one edit that has the contacts redone, about the right centre, and not the mass.
        if let Some(collider) = world.colliders.get_mut(handle) {
            collider.set_sensor(true);
            collider.set_sensor(false);
        }
    }
}

fn is_close(found: &MassProperties, wanted: &MassProperties) -> bool {
    let turn = found.principal_inertia_local_frame.conjugate() * wanted.principal_inertia_local_frame;
    let has_axis = |axis: usize| {
        let (unit, inverse) = (Vec3::AXES[axis], wanted.inv_principal_inertia[axis]);
        let spin = turn.conjugate() * (found.inv_principal_inertia * (turn * unit));
        (spin - unit * inverse).abs().cmple(Vec3::splat(1e-3 * inverse)).all()
    };
    found == wanted
        || (found.local_com.abs_diff_eq(wanted.local_com, 1e-5 * wanted.local_com.abs().max_element())
            && (found.inv_mass - wanted.inv_mass).abs() <= 1e-5 * wanted.inv_mass
            && (0..3).all(has_axis))
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_takes_a_huge_mass_for_infinite() {
        let mut bare = Bare::new();
        let moon = bare.add(body_at(0.0, 0.0, 0.0).additional_mass(1e22), cube(1.0));
        assert_eq!(bare.after(10, moon).linvel(), Vec3::ZERO);
    }

    #[test]
    fn bare_rapier_loses_an_infinite_moment_to_an_offset_shape() {
        let mut bare = Bare::weightless();
        let mass = rapier3d::prelude::MassProperties::new(Vec3::X, 1.0, Vec3::new(2.0, 0.0, 4.0));
        let mass = rapier3d::prelude::MassProperties {
            principal_inertia_local_frame: Quat::from_rotation_z(0.5),
            ..mass
        };
        let shape = cube(1.0).density(0.0).translation(Vec3::new(1.0, 2.0, 0.3));
        let body = bare.add(body_at(0.0, 0.0, 0.0).additional_mass_properties(mass), shape);
        let found = bare.after(1, body).mass_properties().local_mprops;
        assert!(!super::is_close(&found, &mass), "{found:?}");
    }
}
