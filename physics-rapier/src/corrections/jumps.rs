//! When many colliders have moved, rapier's broad phase updates their boxes where they are in its tree. After many
//! long teleports every branch then spans the world, and finding the pairs takes quadratic time for many steps.
//!
//! We have it take those colliders out of the tree and insert them anew, as it does when their groups change.

use physics_design::glam::Vec3;
use rapier3d::prelude::{Group, PhysicsWorld, RigidBody, RigidBodyHandle};

/// A shorter teleport leaves a body near its neighbours in the tree, in metres.
const JUMP: f32 = 1.0;
/// Fewer jumps than this do the tree no harm that matters.
const MANY: usize = 64;

pub(crate) fn is_jump(rigid: &RigidBody, to: Vec3) -> bool {
    rigid.translation().distance_squared(to) > JUMP * JUMP
}

/// Follows the jumps of one step.
pub(crate) fn reinsert(world: &mut PhysicsWorld, jumped: &[RigidBodyHandle]) {
    // An insertion refits the whole tree, and the harm of the jumps grows with the square of their number.
    if jumped.len() < MANY || jumped.len().saturating_pow(2) < world.colliders.len() {
        return;
    }
    for &handle in jumped.iter().filter_map(|&body| world.bodies.get(body)).flat_map(RigidBody::colliders) {
        if let Some(collider) = world.colliders.get_mut(handle) {
            let groups = collider.collision_groups();
            collider.set_collision_groups(groups.with_filter(groups.filter ^ Group::ALL));
            collider.set_collision_groups(groups);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use rapier3d::parry::partitioning::TraversalAction;
    use rapier3d::prelude::QueryFilter;

    use crate::corrections::bare::*;

    /// How many nodes of the tree hold the middle of a row of boxes, after these have changed places.
    fn nodes_at_a_point(is_corrected: bool) -> usize {
        let mut bare = Bare::weightless();
        let bodies: Vec<_> =
            (0..1000).map(|i| bare.add(body_at(4.0 * i as f32, 0.0, 0.0), cube(1.0))).collect();
        bare.0.step();
        for (i, &body) in bodies.iter().enumerate() {
            bare.0.bodies[body].set_translation(Vec3::X * 4.0 * (i * 389 % 1000) as f32, true);
        }
        if is_corrected {
            super::reinsert(&mut bare.0, &bodies);
        }
        bare.0.step();
        let (world, count) = (&bare.0, Cell::new(0));
        let dispatcher = world.narrow_phase.query_dispatcher();
        let queries = world.broad_phase.as_query_pipeline(
            dispatcher,
            &world.bodies,
            &world.colliders,
            QueryFilter::new(),
        );
        queries.bvh.traverse(|node| {
            let holds = node.aabb().contains_local_point(Vec3::X * 2000.0);
            count.set(count.get() + usize::from(holds));
            if holds { TraversalAction::Continue } else { TraversalAction::Prune }
        });
        count.get()
    }

    #[test]
    fn bare_rapier_keeps_teleported_boxes_where_they_were_in_its_tree() {
        let [bare, corrected] = [false, true].map(nodes_at_a_point);
        assert!(bare > 300 && corrected < 60, "{bare} and {corrected} nodes");
    }
}
