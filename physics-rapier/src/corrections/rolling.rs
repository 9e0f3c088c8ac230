//! Within a step, rapier measures a gap from the piece of material that touched at its start. On a rolling body that
//! piece rises, so the floor seems to fall away: a ball rides up to 2 cm deep, and a small one loses its grip.
//!
//! The contact is moved up to the axis that the body turns about, where nothing rises. Friction must still act on
//! the surface. Rapier applies it at the mean of the points, so a spare point far below, which never touches, puts
//! it back there. Rapier takes the distance between the two for the width of a patch, and brakes spin about the
//! normal with it. That is given back after the step.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{Geometry, ShapeKind};
use rapier3d::prelude::{
    ContactData, ContactManifold, PhysicsWorld, RigidBody, RigidBodyHandle, SolverContact,
};

use crate::contact::{ContactEdit, Side, anchor};
use crate::dynamics::Body;

/// In a manifold's user data: its last solver contact is the spare point, and the others are lifted.
const IS_LIFTED: u32 = 2;
/// The floor may seem to fall away with this acceleration, in m/s². It is far less than gravity's.
const UNFELT: f32 = 0.5;
/// A rim rolls if the cosine between its radius and the normal is at least this.
const STEEP: f32 = 0.3;
/// The gap of a spare point that is not in use, in metres. Rapier leaves it out at any speed.
pub(super) const NEVER: f32 = 1e12;

pub(crate) fn is_round(geometry: &Geometry) -> bool {
    matches!(geometry.kind(), ShapeKind::Sphere | ShapeKind::Capsule | ShapeKind::Cylinder | ShapeKind::Cone)
}

/// A hook can only use the points that a manifold has. A shape rolls on one or two.
pub(super) fn add_spare_point(manifold: &mut ContactManifold) {
    manifold.points.retain(|point| point.dist != NEVER);
    if let [first] | [first, _] = manifold.points[..] {
        manifold.points.push(rapier3d::prelude::Contact {
            dist: NEVER,
            data: ContactData::default(),
            ..first
        });
    }
}

/// How far it is from `point` along the unit vector `inward` to the shape's axis; 0 where it cannot roll.
pub(crate) fn rolling_radius(side: &Side<'_>, point: Vec3, inward: Vec3) -> f32 {
    match side.shape.desc.geometry.view() {
        GeometryView::Sphere { radius } | GeometryView::Capsule { radius, .. } => radius,
        GeometryView::Cylinder { .. } | GeometryView::Cone { .. } => {
            let (outward, radius) =
                side.pose.inverse_transform_point(point).with_y(0.0).normalize_and_length();
            let steepness = -(side.pose.rotation * outward).dot(inward);
            if steepness > STEEP { radius / steepness } else { 0.0 }
        }
        GeometryView::Cuboid { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. }
        | GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => 0.0,
    }
}

pub(crate) fn lift(contact: &mut ContactEdit<'_, '_>) -> Option<()> {
    let (normal, count) = (*contact.manifold.normal, contact.manifold.solver_contacts.len());
    let spare = contact.manifold.manifold.points.len().checked_sub(1)? as u32;
    let is_taken = |it: &SolverContact| it.contact_indices()[0] == spare;
    if contact.dt == 0.0 || !(1..=2).contains(&count) || contact.manifold.solver_contacts.iter().any(is_taken)
    {
        return None;
    }
    // For a side: how far each contact moves in, so that what is left of the radius curves too little to matter.
    let lifts = |index: usize| {
        let (side, inward) = (&contact.sides[index], -contact.normal_from(index));
        let mut spin = side.turn / contact.dt;
        if matches!(side.shape.desc.geometry.kind(), ShapeKind::Cylinder | ShapeKind::Cone) {
            spin = spin.project_onto_normalized(side.pose.rotation * Vec3::Y);
        }
        let kept = UNFELT / spin.reject_from_normalized(normal).length_squared();
        let lift = |it| (rolling_radius(side, anchor(it, index), inward) - kept).max(0.0);
        let contacts = &contact.manifold.solver_contacts;
        let lifts = [lift(&contacts[0]), lift(&contacts[count - 1])];
        (lifts.map(|lift| inward * lift), (lifts[0] + lifts[1]) / kept)
    };
    let (first, second) = (lifts(0), lifts(1));
    let (shifts, _) = Some(if first.1 > second.1 { first } else { second }).filter(|it| it.1 > 0.0)?;

    let contacts = &mut *contact.manifold.solver_contacts;
    let middle = contacts.iter().map(|it| it.anchor1 + it.anchor2).sum::<Vec3>() / (2 * count) as f32;
    let mut below = Vec3::ZERO;
    for (it, shift) in contacts.iter_mut().zip(shifts) {
        (it.anchor1, it.anchor2, below) = (it.anchor1 + shift, it.anchor2 + shift, below - shift);
    }
    // Wider than the spare point can swing, or the two bodies close, in a step.
    let mut point = contacts[0];
    point.dist = 1.0 + 8.0 * below.length() + contact.travel_at(&point).length();
    let half = normal * (0.5 * point.dist);
    (point.anchor1, point.anchor2, point.contact_id) =
        (middle + below - half, middle + below + half, [spare]);
    contact.manifold.solver_contacts.push(point);
    *contact.manifold.user_data |= IS_LIFTED;
    Some(())
}

pub(crate) fn is_lifted(manifold: &ContactManifold) -> bool {
    manifold.data.user_data & IS_LIFTED != 0
}

/// The solver's contacts without the spare point, and the shift that takes each back to the surface.
pub(crate) fn true_contacts(manifold: &ContactManifold) -> impl Iterator<Item = (&SolverContact, Vec3)> {
    let (all, is_lifted) = (&manifold.data.solver_contacts[..], is_lifted(manifold));
    let arm = |it: &SolverContact| manifold.points[it.contact_indices()[0] as usize].data.solver_dp1;
    let middle = is_lifted.then(|| all.iter().map(arm).sum::<Vec3>() / all.len() as f32);
    let shift = move |it| {
        middle.map_or(Vec3::ZERO, |at| (at - arm(it)).project_onto_normalized(manifold.data.normal))
    };
    all[..all.len().saturating_sub(usize::from(is_lifted))].iter().map(move |it| (it, shift(it)))
}

/// Whether a body began the step with spin enough to have a contact of its own lifted.
#[inline]
pub(crate) fn may_be_lifted(body: &Body, rigid: &RigidBody) -> bool {
    // Rapier has not measured a body whose extent is 0.
    let extent = Some(rigid.mass_properties().max_extent()).filter(|&it| it > 0.0).unwrap_or(f32::MAX);
    let radius = if body.has_rim { extent / STEEP } else { extent };
    body.rolls && body.velocity.angular.length_squared() * radius > UNFELT
}

/// The spin that a body which rolls on one point has lost to the false patch, in rad/s. `before` is its spin at the
/// start of the step.
pub(crate) fn lost_spin(
    world: &PhysicsWorld,
    handle: RigidBodyHandle,
    rigid: &RigidBody,
    before: Vec3,
) -> Vec3 {
    let before = before / (1.0 + world.integration_parameters.dt * rigid.angular_damping());
    let pairs =
        rigid.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
    let rolling = pairs
        .flat_map(|pair| pair.manifolds())
        .filter(|it| is_lifted(it) && it.data.solver_contacts.len() == 2);
    let mut regained = Vec3::ZERO;
    for manifold in rolling {
        let (data, Some((point, shift))) = (&manifold.data, true_contacts(manifold).next()) else { continue };
        let other = if data.rigid_body1 == Some(handle) { data.rigid_body2 } else { data.rigid_body1 };
        let other = other.and_then(|other| world.bodies.get(other)).map_or(Vec3::ZERO, RigidBody::angvel);
        let response = rigid.mass_properties().effective_world_inv_inertia.mul_vec(data.normal);
        let impulse = manifold.points[point.contact_indices()[0] as usize].data.impulse;
        let most = data.friction * impulse * shift.length();
        let (slip, lost) =
            ((before - other).dot(data.normal), (before - rigid.angvel() - regained).dot(data.normal));
        if slip * lost > 0.0 && response.dot(data.normal) > 0.0 {
            regained +=
                response * (lost.abs().min(slip.abs()) / response.dot(data.normal)).min(most).copysign(lost);
        }
    }
    regained
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_sinks_a_rolling_golf_ball() {
        let mut bare = Bare::with_floor();
        let ball = bare.roll(0.02, 8.0);
        let depth = bare.peak(120, ball, |ball| 0.02 - ball.translation().y);
        assert!(depth > 0.005, "{depth} m");
    }
}
