//! The filter and material of a rapier collider.
//!
//! Any hook stops rapier from reusing a pair's contacts, so a shape asks for one only when it has to.

use physics_design::{CollisionFilter, Combine, CombineMode, ShapeDesc, ShapeId};
use rapier3d::prelude::{
    ActiveEvents, ActiveHooks, CoefficientCombineRule, Collider, ColliderBuilder, Group, InteractionGroups,
    InteractionTestMode,
};

/// The slot of the shape that `collider` copies. The surface of a soft body has none.
#[inline]
pub(crate) fn shape_slot(collider: &Collider) -> Option<usize> {
    (collider.user_data as u32 as usize).checked_sub(1)
}

/// Sets all but the form, place and mass. `hooks` are those that the shape's body needs.
pub(crate) fn configure_collider(
    collider: &mut Collider,
    id: ShapeId,
    desc: &ShapeDesc,
    mut hooks: ActiveHooks,
) {
    let (filter, material) = (desc.filter, desc.material);
    collider.user_data = id.index() as u128 + 1;
    collider.set_active_events(ActiveEvents::COLLISION_EVENTS);

    collider.set_collision_groups(groups(filter));

    let rules = rule(material.friction_combine).zip(rule(material.restitution_combine));
    let (friction_rule, restitution_rule) = rules.unwrap_or_default();
    collider.set_friction(material.dynamic_friction);
    collider.set_restitution(material.restitution);
    collider.set_friction_combine_rule(friction_rule);
    collider.set_restitution_combine_rule(restitution_rule);

    if filter.group.0 != 0 {
        hooks |= ActiveHooks::FILTER_CONTACT_PAIRS;
    }
    let is_special = desc.surface.is_some() || material.rolling_resistance > 0.0;
    if material.static_friction != material.dynamic_friction || rules.is_none() || is_special {
        hooks |= ActiveHooks::MODIFY_SOLVER_CONTACTS;
    }
    collider.set_active_hooks(hooks);
}

/// Gives a soft body's surface its filter. That rides in the upper bits of the user data, which rapier copies to
/// the pieces of a tear.
pub(crate) fn configure_soft_collider(collider: ColliderBuilder, filter: CollisionFilter) -> ColliderBuilder {
    let words = [filter.layers.0, filter.mask.0, filter.group.0.cast_unsigned(), 0];
    let mut hooks = ActiveHooks::empty();
    hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, filter.group.0 != 0);
    let user_data = words.into_iter().fold(0, |bits, word| bits << 32 | u128::from(word));
    collider.user_data(user_data).collision_groups(groups(filter)).active_hooks(hooks)
}

/// The filter of a soft body's surface.
pub(crate) fn soft_filter(collider: &Collider) -> CollisionFilter {
    let [layers, mask, group] = [96, 64, 32].map(|shift| (collider.user_data >> shift) as u32);
    CollisionFilter::new(layers, mask).with_group(group.cast_signed())
}

/// Rapier tests its groups before it asks a hook, so they must let a positive group's pairs through.
fn groups(filter: CollisionFilter) -> InteractionGroups {
    if filter.group.0 > 0 {
        return InteractionGroups::all();
    }
    let [layers, mask] = [filter.layers, filter.mask].map(|layers| Group::from_bits_retain(layers.0));
    InteractionGroups::new(layers, mask, InteractionTestMode::And)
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
