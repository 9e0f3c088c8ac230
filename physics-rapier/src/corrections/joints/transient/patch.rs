//! What contacts gave a body in a step.

use physics_design::glam::Vec3;
use rapier3d::prelude::{ContactManifold, RigidBodyHandle, SolverFlags};

use super::super::Wrench;

/// One manifold of contacts, as a body felt it over the step.
pub(super) struct Patch {
    normal: Vec3,
    pub(super) normal_impulse: Wrench,
    /// From the body's centre.
    center: Vec3,
    max_friction: f32,
    max_twist: f32,
}

impl Patch {
    pub(super) fn new(manifold: &ContactManifold, body: RigidBodyHandle) -> Option<Self> {
        let (data, is_first) = (&manifold.data, manifold.data.rigid_body1 == Some(body));
        if data.solver_contacts.is_empty() || !data.solver_flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
        {
            return None;
        }
        let points = || {
            let points = data
                .solver_contacts
                .iter()
                .filter_map(|contact| manifold.points.get(contact.contact_indices()[0] as usize));
            points.map(|point| {
                (if is_first { point.data.solver_dp1 } else { point.data.solver_dp2 }, point.data.impulse)
            })
        };
        let normal = if is_first { -data.normal } else { data.normal };
        let push = |(arm, impulse): (Vec3, f32)| {
            Wrench { linear: normal * impulse, angular: Vec3::ZERO }.shifted(arm)
        };
        let center = points().map(|(arm, _)| arm).sum::<Vec3>() / data.solver_contacts.len() as f32;
        Some(Self {
            normal,
            normal_impulse: points().map(push).sum(),
            center,
            max_friction: data.friction * points().map(|(_, impulse)| impulse).sum::<f32>(),
            max_twist: data.friction
                * points().map(|(arm, impulse)| impulse * arm.distance(center)).sum::<f32>(),
        })
    }

    /// As much of `remainder` as friction could have caused. Rapier keeps no total of friction over a step.
    pub(super) fn friction_towards(&self, remainder: Wrench) -> Wrench {
        let linear =
            remainder.linear.reject_from_normalized(self.normal).clamp_length_max(self.max_friction.max(0.0));
        let sliding = Wrench { linear, angular: Vec3::ZERO }.shifted(self.center);
        let twist = (remainder - sliding).angular.dot(self.normal).min(self.max_twist).max(-self.max_twist);
        Wrench { angular: sliding.angular + self.normal * twist, ..sliding }
    }
}
