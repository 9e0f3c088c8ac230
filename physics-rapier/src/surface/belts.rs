//! Surfaces that move over their shapes.

use physics_design::Velocity;
use physics_design::glam::Vec3;
use rapier3d::prelude::{ContactManifold, PhysicsWorld, RigidBody};

use super::IS_DRIVEN;
use crate::contact::{ContactEdit, Side};

/// A surface drags what is at most this far from it, in metres.
const NEAR: f32 = 2e-3;

/// How the surface of the first shape moves against that of the second at `point`, in m/s, if the shapes stand still.
#[inline]
pub(crate) fn drive_at(sides: &[Side<'_>; 2], point: Vec3) -> Vec3 {
    let [a, b] = sides.each_ref().map(|side| {
        side.shape.desc.surface.as_ref().map_or(Velocity::ZERO, |it| it.velocity_at(side.pose, point))
    });
    a.linear - b.linear
}

/// Comes after the contacts have their last places. Rapier takes the mean of their velocities, at the mean of those.
pub(crate) fn drive(contact: &mut ContactEdit<'_, '_>) {
    let normal = *contact.manifold.normal;
    let mut is_moving = false;
    for it in contact.manifold.solver_contacts.iter_mut() {
        let drive = drive_at(&contact.sides, it.anchor1.midpoint(it.anchor2));
        it.tangent_velocity = drive.reject_from_normalized(normal);
        // What runs straight into a belt's end leaves only rounding.
        is_moving |= it.dist <= NEAR && it.tangent_velocity.length_squared() > 1e-10 * drive.length_squared();
    }
    if is_moving && *contact.manifold.friction > 0.0 {
        *contact.manifold.user_data |= IS_DRIVEN;
    }
}

pub(super) fn is_driven(manifold: &ContactManifold) -> bool {
    manifold.data.user_data & IS_DRIVEN != 0 && !manifold.data.solver_contacts.is_empty()
}

/// Whether a moving surface works on a body.
pub(crate) fn is_carried(world: &PhysicsWorld, rigid: &RigidBody) -> bool {
    let mut pairs = rigid.colliders().iter().flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
    pairs.any(|pair| pair.manifolds().iter().any(is_driven))
}
