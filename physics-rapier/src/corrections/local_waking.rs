//! When a collider is removed or edited, rapier wakes every body whose box meets its box, such as all that a fence
//! surrounds. When a body gains or loses a collider, it counts all the others as edited, such as every tile of a terrain.
//!
//! So each static shape has a fixed body of its own. We take a removed collider's pairs out ourselves, and wake only the
//! bodies that had a contact with it. An edit that would wake any other replaces the collider instead.

use rapier3d::prelude::{
    ColliderHandle, ColliderSet, ContactPair, EventHandler, PhysicsWorld, RigidBodyHandle,
};

fn has_contact(pair: &ContactPair) -> bool {
    pair.has_any_active_contact() || pair.manifolds().iter().any(|manifold| !manifold.points.is_empty())
}

fn bodies_of(world: &PhysicsWorld, pair: &ContactPair) -> impl Iterator<Item = RigidBodyHandle> {
    [pair.collider1, pair.collider2].into_iter().filter_map(|side| world.colliders.get(side)?.parent())
}

/// Whether an edit of a static collider would wake a body that has no contact with it.
pub(crate) fn has_sleeping_bystander(world: &PhysicsWorld, collider: ColliderHandle) -> bool {
    let is_asleep = |body| world.bodies.get(body).is_some_and(|body| !body.is_fixed() && body.is_sleeping());
    let mut pairs = world.narrow_phase.contact_pairs_with(collider);
    pairs.any(|pair| !has_contact(pair) && bodies_of(world, pair).any(is_asleep))
}

/// Comes before `removed` are taken out of the world.
pub(crate) fn end_pairs(world: &mut PhysicsWorld, removed: &[ColliderHandle], events: &dyn EventHandler) {
    let pairs = removed.iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
    let touched: Vec<_> =
        pairs.filter(|pair| has_contact(pair)).flat_map(|pair| bodies_of(world, pair)).collect();
    let PhysicsWorld { narrow_phase, islands, bodies, .. } = world;
    touched.into_iter().for_each(|body| islands.wake_up(bodies, body, true));
    // It looks up the bodies to wake in the set that it is given.
    narrow_phase.handle_user_changes(Some(islands), &[], removed, &mut ColliderSet::new(), bodies, events);
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_wakes_a_box_that_is_metres_from_a_removed_wall() {
        let mut bare = Bare::with_floor();
        let wall = bare.fix(Vec3::ZERO, ColliderBuilder::cuboid(10.0, 1.0, 0.1).rotation(Vec3::Y * 0.8));
        let block = bare.add(body_at(4.0, 0.5, 4.0), cube(1.0));
        assert!(bare.after(300, block).is_sleeping());
        bare.0.remove_body(wall);
        assert!(!bare.after(1, block).is_sleeping());
    }
}
