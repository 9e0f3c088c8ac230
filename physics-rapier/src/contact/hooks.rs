//! What rapier asks about a pair: whether it collides, with which material, and with which contacts.

use physics_design::CollisionFilter;
use rapier3d::prelude::{
    Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverContact, SolverFlags,
};

use super::{ContactEdit, Exemptions, Side};
use crate::convert::{shape_slot, soft_filter};
use crate::corrections::{idle_points, near_misses, rims, rolling, seams};
use crate::scene::{Scene, Shape};
use crate::surface::{belts, materials, one_way};

/// Surfaces that slip past each other more slowly than this are at rest, in m/s.
const SLIDING_SPEED: f32 = 0.02;

pub(crate) struct Hooks<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) exemptions: &'a Exemptions,
    /// The length of the step, in seconds. It may be 0.
    pub(crate) dt: f32,
    pub(crate) substeps: f32,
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
        let (bodies, colliders, handles) =
            (context.bodies, context.colliders, (context.collider1, context.collider2));
        let Some(manifold) = context.rigid_mut().filter(|it| !it.solver_contacts.is_empty()) else { return };
        let side = |handle| {
            let collider = colliders.get(handle)?;
            Some(Side::new(self.shape(collider)?, bodies.get(collider.parent()?)?, self.dt))
        };
        let (Some(a), Some(b)) = (side(handles.0), side(handles.1)) else { return };
        let contact = &mut ContactEdit { sides: [a, b], manifold, dt: self.dt };
        let has_surface = contact.sides.iter().any(|side| side.shape.desc.surface.is_some());
        seams::smooth(contact, self);
        near_misses::check(contact, self.substeps);
        if has_surface {
            one_way::let_through(contact, self.scene);
        }
        idle_points::remove(contact);
        rims::lead(contact);
        mix_materials(contact, has_surface);
        rolling::lift(contact);
        if has_surface {
            belts::drive(contact);
        }
    }
}

fn mix_materials(contact: &mut ContactEdit<'_, '_>, has_surface: bool) {
    let [a, b] = &contact.sides;
    let listed = has_surface.then(|| materials::mixed(contact)).flatten();
    let mixed = listed.unwrap_or_else(|| a.shape.desc.material.mix(&b.shape.desc.material));
    let slips = |it: &SolverContact| {
        let slip = contact.travel_at(it) - belts::drive_at(&contact.sides, it.anchor1) * contact.dt;
        slip.reject_from_normalized(*contact.manifold.normal).length() > SLIDING_SPEED * contact.dt
    };
    let is_sliding =
        mixed.dynamic_friction != mixed.static_friction && contact.manifold.solver_contacts.iter().any(slips);
    *contact.manifold.friction = if is_sliding { mixed.dynamic_friction } else { mixed.static_friction };
    *contact.manifold.restitution = mixed.restitution;
    if mixed.rolling_resistance > 0.0 {
        materials::resist_rolling(contact, mixed.rolling_resistance);
    }
}
