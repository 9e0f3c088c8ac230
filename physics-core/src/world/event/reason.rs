//! Whether two shapes may be a pair and, once they no longer are, why not.

use physics_design::ColliderKind;

use super::touches::Pair;
use super::{Class, ExitReason};
use crate::base::entity::Entity;
use crate::world::collider::{Colliders, Exclusion};
use crate::world::scene::Scene;

/// What rules the pair out now, apart from distance. Reading it off the present state, rather than recording
/// edits, means that an edit which was undone before the step leaves no trace.
pub(super) fn obstacle(scene: &Scene, colliders: &Colliders, pair: &Pair) -> Option<ExitReason> {
    let [first, second] = pair.shapes;
    if !scene.is_alive(first.entity) || !scene.is_alive(second.entity) {
        return Some(ExitReason::Destroyed);
    }
    let (Some(a), Some(b)) = (colliders.get_shape(first.shape), colliders.get_shape(second.shape)) else {
        return Some(ExitReason::ShapeRemoved);
    };
    let is_overlap = pair.class == Class::Overlap;
    let kinds = [a, b].map(|shape| colliders.record(shape.entity).kind);
    let kinds_meet =
        if is_overlap { kinds != [ColliderKind::Static; 2] } else { kinds.contains(&ColliderKind::Dynamic) };
    let filters_agree =
        colliders.effective_filter(&a.definition).agrees_with(colliders.effective_filter(&b.definition));
    if !a.in_backend || !b.in_backend {
        Some(ExitReason::Disabled)
    } else if (a.definition.is_trigger || b.definition.is_trigger) != is_overlap {
        Some(ExitReason::TriggerChanged)
    } else if !filters_agree || is_muted(colliders, pair.class, a.entity, b.entity) {
        Some(ExitReason::FilterChanged)
    } else if !kinds_meet {
        Some(ExitReason::KindChanged)
    } else {
        None
    }
}

/// Whether the game has asked not to hear of this sort of pair between two colliders.
pub(super) fn is_muted(colliders: &Colliders, class: Class, a: Entity, b: Entity) -> bool {
    match class {
        Class::Overlap => colliders.is_excluded(a, b, Exclusion::Ignored),
        Class::Contact => {
            colliders.has_exclusion(a, b)
                || [a, b].iter().any(|&entity| !colliders.record(entity).has_collision_events)
        }
    }
}
