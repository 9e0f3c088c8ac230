//! Bodies that press on a character through others, as a car does through the crate that it pushes.

use physics_design::sort::Sort;

use crate::base::entity::Entity;
use crate::features::character::mover::up_of;
use crate::world::PhysicsManager;
use crate::world::event::{Class, Touch};

const MAX_ROW: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) body: Entity,
    /// What it presses on: the character, or an earlier body of the row.
    pub(super) front: Entity,
}

/// The entity's contacts with dynamic bodies that are awake, in a fixed order.
pub(super) fn awake_contacts(physics: &PhysicsManager, entity: Entity) -> Vec<Touch> {
    let colliders = physics.colliders();
    let is_awake = |body| colliders.is_dynamic(body) && !colliders.record(body).body().is_sleeping;
    let mut touches = physics.world().touches().list(colliders, entity, None, Class::Contact);
    touches.retain(|touch| is_awake(touch.other.entity));
    touches.total_sort_by_key(|touch| (touch.other.entity, touch.own.shape, touch.other.shape));
    touches
}

/// The bodies `first`, and those that touch them from behind, as seen from the `character`.
pub(super) fn row_of(
    physics: &PhysicsManager,
    character: Entity,
    first: impl IntoIterator<Item = Entity>,
) -> Vec<Link> {
    let center = |body| physics.colliders().pivot(physics.scene(), body);
    let up = up_of(physics.scene().world(character).rotation);
    let mut row: Vec<_> = first.into_iter().map(|body| Link { body, front: character }).collect();
    let mut next = 0;
    while let Some(&Link { body: front, .. }) = row.get(next) {
        let direction = (center(character) - center(front)).reject_from_normalized(up).normalize_or_zero();
        for body in awake_contacts(physics, front).into_iter().map(|touch| touch.other.entity) {
            let is_behind = (center(front) - center(body)).normalize_or_zero().dot(direction) > 0.5;
            if is_behind && row.len() < MAX_ROW && row.iter().all(|link| link.body != body) {
                row.push(Link { body, front });
            }
        }
        next += 1;
    }
    row
}
