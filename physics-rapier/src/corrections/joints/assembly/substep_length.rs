//! Rapier stores the impulse of a joint's last substep, but not how long that was. It differs from body to body,
//! since extra substeps spread through joints and contacts, and a sleeping joint keeps an impulse from long ago.
//!
//! We work out what each awake assembly got in a step, and keep the length with the assembly.

use std::cmp::Reverse;

use physics_design::sort::Sort;
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};
use rustc_hash::FxHashMap;

/// The extra substeps that bodies got in the step just taken. Those that got none are left out.
pub(super) fn extra_substeps(world: &PhysicsWorld) -> FxHashMap<RigidBodyHandle, usize> {
    // A soft body's own count has already been changed for the next step.
    let simulated = |handle| world.bodies.get(handle).filter(|body| body.is_dynamic() && !body.is_sleeping());
    let asked = |handle| {
        simulated(handle).filter(|body| !body.is_soft_frame()).map(RigidBody::additional_solver_iterations)
    };
    let mut sources: Vec<_> = world
        .islands
        .active_bodies()
        .filter_map(|handle| Some((handle, asked(handle).filter(|&extra| extra > 0)?)))
        .collect();
    sources.stable_sort_by_key(|&(_, extra)| Reverse(extra));

    let (mut extras, mut stack) = (FxHashMap::default(), Vec::new());
    for (source, extra) in sources {
        stack.push(source);
        while let Some(handle) = stack.pop() {
            if let Some(body) = simulated(handle).filter(|_| !extras.contains_key(&handle)) {
                extras.insert(handle, extra);
                let pairs = body.colliders().iter().flat_map(|&it| world.narrow_phase.contact_pairs_with(it));
                let touching = pairs.filter(|pair| pair.has_any_active_contact());
                let colliders = touching.flat_map(|pair| [pair.collider1, pair.collider2]);
                stack.extend(colliders.filter_map(|collider| world.colliders.get(collider)?.parent()));
                stack.extend(world.impulse_joints.attached_joints(handle).flat_map(|(a, b, ..)| [a, b]));
            }
        }
    }
    extras
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_stores_a_smaller_impulse_for_the_same_load_once_a_neighbour_has_extra_substeps() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let (body, joint) = bare.arm(Vec3::ZERO, 1.0, ball());
        let neighbour = bare.add(Vec3::ZERO, 1.0, 1.0);
        bare.join([body, neighbour], distance());
        bare.body(neighbour).set_additional_solver_iterations(12);
        bare.run(2);
        assert!((bare.joint(joint).impulses[1].abs() / (G * SUBSTEP) - 0.25).abs() < 0.01);
        assert_eq!(super::extra_substeps(&bare.world)[&body], 12);
    }
}
