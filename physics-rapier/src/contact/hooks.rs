//! What rapier asks about the pairs whose filter or material it cannot work out by itself.

use physics_design::CollisionFilter;
use physics_design::glam::Vec3;
use rapier3d::prelude::{
    Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, RigidBodyHandle, SolverFlags,
};

use super::Exemptions;
use crate::convert::{shape_slot, soft_filter};
use crate::scene::{Scene, Shape};

/// Surfaces that slip past each other more slowly than this are at rest, in m/s.
const SLIDING_SPEED: f32 = 0.02;

pub(crate) struct Hooks<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) exemptions: &'a Exemptions,
}

impl Hooks<'_> {
    /// Whether two solid shapes collide.
    pub(crate) fn allows(&self, a: &Shape, b: &Shape) -> bool {
        a.collider != b.collider
            && a.desc.filter.agrees_with(b.desc.filter)
            && !self.exemptions.contains(a.collider, b.collider)
    }

    fn shape(&self, collider: &Collider) -> Option<&Shape> {
        self.scene.shape(shape_slot(collider)?)
    }

    fn filter(&self, collider: &Collider) -> CollisionFilter {
        self.shape(collider).map_or_else(|| soft_filter(collider), |shape| shape.desc.filter)
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let (a, b) = (context.colliders.get(context.collider1)?, context.colliders.get(context.collider2)?);
        let is_allowed = match self.shape(a).zip(self.shape(b)) {
            Some((a, b)) => self.allows(a, b),
            None => self.filter(a).agrees_with(self.filter(b)),
        };
        is_allowed.then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let shape = |handle| self.shape(context.colliders.get(handle)?);
        let Some((a, b)) = shape(context.collider1).zip(shape(context.collider2)) else { return };
        let mixed = a.desc.material.mix(&b.desc.material);
        let (bodies, body1, body2) = (context.bodies, context.rigid_body1, context.rigid_body2);
        let velocity = |body: Option<RigidBodyHandle>, point| {
            body.and_then(|body| bodies.get(body)).map_or(Vec3::ZERO, |body| body.velocity_at_point(point))
        };
        let Some(manifold) = context.rigid_mut() else { return };
        let is_sliding = manifold.solver_contacts.iter().any(|contact| {
            let relative = velocity(body2, contact.anchor2) - velocity(body1, contact.anchor1);
            relative.reject_from_normalized(*manifold.normal).length_squared() > SLIDING_SPEED * SLIDING_SPEED
        });
        *manifold.friction = if is_sliding { mixed.dynamic_friction } else { mixed.static_friction };
        *manifold.restitution = mixed.restitution;
    }
}
