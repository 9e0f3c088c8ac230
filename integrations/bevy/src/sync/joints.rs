//! Joints, which exist in the engine while both of their ends have colliders.

use bevy_ecs::prelude::*;
use physics_core::PhysicsError;

use crate::components::Mirror;
use crate::state::{Aspects, Body, NodeId};
use crate::{Joint, JointBodies, PhysicsWorld};

impl PhysicsWorld {
    pub(super) fn sync_joint(&mut self, id: NodeId) {
        let node = &self.links.nodes[id];
        let Some(component) = node.recorded.shared::<Joint>() else {
            self.links.joints.remove(&id);
            self.links.awaiting_ends.remove(&id);
            return self.remove_joint(id);
        };
        self.links.joints.insert(id);
        let Some((body, connected)) = self.ends(id) else {
            self.links.awaiting_ends.insert(id);
            return self.remove_joint(id);
        };
        self.links.awaiting_ends.remove(&id);

        let mut joint = component.to_core().with_user_data(id.to_data());
        joint.is_enabled &= self.lineage(id).all(|id| self.links.nodes[id].is_on());
        let live =
            node.joint.as_ref().and_then(|(live, applied)| Some((self.engine.joint(*live).ok()?, applied)));
        let has_its_ends = live.is_some_and(|(it, _)| (it.entity(), it.connected()) == (body, connected));
        let outcome = match live
            .filter(|(it, _)| has_its_ends && it.kind.is_transmission() == joint.kind.is_transmission())
        {
            Some((live, applied)) => {
                keep_found(&mut joint, &live, applied);
                let live = live.id();
                self.engine.joint_mut(live).and_then(|mut it| it.set_definition(joint)).map(|()| live)
            }
            None => {
                let added = self.engine.add_joint(body, connected, joint);
                if added.is_ok() || !has_its_ends {
                    self.remove_joint(id);
                }
                added
            }
        };
        if let Some(live) = self.check(id, "Joint", outcome) {
            self.links.nodes[id].joint = Some((live, component));
        }
    }

    /// `None` unless each has a collider.
    fn ends(&self, id: NodeId) -> Option<(Body, Option<Body>)> {
        let node = &self.links.nodes[id];
        let JointBodies { body, connected } = node.recorded.or_default();
        let end = |entity: Entity| {
            // The frames are found from the poses, so those have to be known.
            self.id(entity).filter(|&id| self.links.nodes[id].is_placed).and_then(|_| self.body(entity).ok())
        };
        let connected = match connected {
            Some(entity) => Some(end(entity)?),
            None => None,
        };
        Some((end(body.unwrap_or(node.entity))?, connected))
    }

    /// Marks the joints whose ends are there by now.
    pub(super) fn mark_ready_joints(&mut self) {
        let ready: Vec<_> =
            self.links.awaiting_ends.iter().copied().filter(|&id| self.ends(id).is_some()).collect();
        ready.into_iter().for_each(|id| self.mark(id, Aspects::JOINT));
    }

    /// Marks the joints that are about to go with a collider.
    pub(super) fn mark_joints_of(&mut self, body: Body) {
        let joints = self.engine.joints_of(body).into_iter().flatten();
        let ids: Vec<_> = joints.filter_map(|joint| self.id_of_joint(joint)).collect();
        ids.into_iter().for_each(|id| self.mark(id, Aspects::JOINT));
    }

    pub(crate) fn id_of_joint(&self, joint: physics_core::JointId) -> Option<NodeId> {
        NodeId::from_data(self.engine.joint(joint).ok()?.user_data)
            .filter(|&id| self.links.nodes.get(id).is_some())
    }

    pub(super) fn remove_joint(&mut self, id: NodeId) {
        if let Some((live, _)) = self.links.nodes[id].joint {
            self.links.nodes[id].joint = None;
            // It is stale if it has gone with a collider.
            let _: Result<_, PhysicsError> = self.engine.remove_joint(live);
        }
    }
}

/// Keeps what the engine has found from the poses, so that changing a door's motor does not make its present angle zero.
fn keep_found(joint: &mut physics_core::Joint, live: &physics_core::Joint, applied: &Joint) {
    if (joint.anchor, joint.axis, joint.rotation) != (applied.anchor, applied.axis, applied.rotation) {
        return;
    }
    joint.connected_anchor =
        joint.connected_anchor.or(live.connected_anchor.filter(|_| applied.connected_anchor.is_none()));
    joint.connected_rotation =
        joint.connected_rotation.or(live.connected_rotation.filter(|_| applied.connected_rotation.is_none()));
    let is_same_rope =
        applied.rope_length.is_none() && (joint.ratio, joint.pulleys) == (applied.ratio, applied.pulleys);
    joint.rope_length = joint.rope_length.or(live.rope_length.filter(|_| is_same_rope));
}
