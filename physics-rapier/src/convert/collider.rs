//! The filter and material of a rapier collider.
//!
//! Any hook stops rapier from reusing a pair's contacts, so a shape asks for one only when rapier's own
//! settings cannot express it.

use physics_design::{Combine, CombineMode};
use rapier3d::prelude::{
    ActiveEvents, ActiveHooks, CoefficientCombineRule, Collider, Group, InteractionGroups,
    InteractionTestMode,
};

use crate::scene::Shape;

/// The slot of the shape that `collider` copies. Colliders that rapier makes for itself have none.
#[inline]
pub(crate) fn shape_slot(collider: &Collider) -> Option<usize> {
    (collider.user_data as usize).checked_sub(1)
}

/// Sets all but the form, place and mass. `has_exemptions` says that some collider must pass through this one.
pub(crate) fn configure_collider(collider: &mut Collider, shape: &Shape, has_exemptions: bool) {
    let (filter, material) = (shape.desc.filter, shape.desc.material);
    collider.user_data = shape.id.index() as u128 + 1;
    collider.set_active_events(ActiveEvents::COLLISION_EVENTS);

    // Rapier tests its groups before it asks a hook, so they must let a positive group's pairs through.
    collider.set_collision_groups(if filter.group.0 > 0 {
        InteractionGroups::all()
    } else {
        let (layers, mask) =
            (Group::from_bits_retain(filter.layers.0), Group::from_bits_retain(filter.mask.0));
        InteractionGroups::new(layers, mask, InteractionTestMode::And)
    });

    let rules = rule(material.friction_combine).zip(rule(material.restitution_combine));
    let (friction_rule, restitution_rule) = rules.unwrap_or_default();
    collider.set_friction(material.dynamic_friction);
    collider.set_restitution(material.restitution);
    collider.set_friction_combine_rule(friction_rule);
    collider.set_restitution_combine_rule(restitution_rule);

    let mut hooks = ActiveHooks::empty();
    hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, has_exemptions || filter.group.0 != 0);
    let has_two_frictions = material.static_friction != material.dynamic_friction;
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, has_two_frictions || rules.is_none());
    collider.set_active_hooks(hooks);
}

/// Rapier's rules rank as the engine's modes do by default, and cannot be ranked otherwise.
fn rule(combine: Combine) -> Option<CoefficientCombineRule> {
    let rule = match combine.mode {
        CombineMode::Average => CoefficientCombineRule::Average,
        CombineMode::Minimum => CoefficientCombineRule::Min,
        CombineMode::Multiply => CoefficientCombineRule::Multiply,
        CombineMode::Maximum => CoefficientCombineRule::Max,
        _ => return None,
    };
    (combine == combine.mode.into()).then_some(rule)
}
