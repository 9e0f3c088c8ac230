//! The ways along which an impulse is passed to the ground.

use std::collections::VecDeque;

use physics_design::glam::Vec3;
use rapier3d::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashSet;

use super::super::{Wrench, joint_slot};
use super::is_simulated;

/// A body in the forest of joints.
pub(super) struct Node {
    pub(super) body: RigidBodyHandle,
    /// The part that leads towards the ground. The root of a free group has none.
    pub(super) part: Option<ImpulseJointHandle>,
    /// The earlier node at that part's other end, unless that is the ground.
    pub(super) parent: Option<usize>,
    pub(super) center: Vec3,
    pub(super) remainder: Wrench,
}

/// The awake jointed bodies, parents first. Ways through parts that hold their anchors together are preferred to
/// those through ropes and springs.
pub(super) fn spanning_forest(world: &PhysicsWorld) -> Vec<Node> {
    let is_free = |body: RigidBodyHandle| world.bodies.get(body).is_some_and(is_simulated);
    let rank = |part: &ImpulseJoint| match (
        part.data.locked_axes.intersects(JointAxesMask::LIN_AXES),
        part.data.limit_axes.is_empty(),
    ) {
        (true, _) => 0,
        (false, false) => 1,
        (false, true) => 2,
    };
    let mut queues: [VecDeque<_>; 4] = Default::default();
    for (handle, part) in world.impulse_joints.iter().filter(|(_, part)| joint_slot(&part.data).is_some()) {
        match [part.body1(), part.body2()].map(|body| is_free(body).then_some(body)) {
            [Some(body), None] | [None, Some(body)] => {
                queues[rank(part)].push_back((body, Some(handle), None))
            }
            [Some(body), Some(_)] => queues[3].push_back((body, None, None)),
            [None, None] => {}
        }
    }
    let (mut nodes, mut is_placed) = (Vec::new(), FxHashSet::default());
    while let Some((body, part, parent)) = queues.iter_mut().find_map(VecDeque::pop_front) {
        if is_placed.insert(body) {
            for (first, second, handle, next) in world.impulse_joints.attached_joints(body) {
                let other = if first == body { second } else { first };
                if is_free(other) && joint_slot(&next.data).is_some() {
                    queues[rank(next)].push_back((other, Some(handle), Some(nodes.len())));
                }
            }
            nodes.push(Node { body, part, parent, center: Vec3::ZERO, remainder: Wrench::default() });
        }
    }
    nodes
}
