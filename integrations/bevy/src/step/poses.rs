//! Writes `Transform`s: the simulated poses in the fixed schedules, and blended ones outside them.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use physics_core::{BodyEventKind, ColliderKind, Pose};

use crate::state::{Body, NodeId, localize, to_core};
use crate::{Character, NoInterpolation, PhysicsWorld};

impl PhysicsWorld {
    /// Writes the pose and the velocity of what the step has moved, or brought to rest.
    pub(super) fn write_back(&mut self, world: &mut World) {
        let earlier = std::mem::take(&mut self.links.moved);
        self.links.trails.clear();
        self.links.moved.reserve(earlier.len());
        let mut children = Vec::new();
        for at in 0..self.engine.moved_entities().len() {
            let body = self.engine.moved_entities()[at];
            self.write_motion(world, body);
            children.extend(self.engine.children(body).into_iter().flatten());
        }
        // A body that stays where it is while its parent moves has a new local pose too.
        children.into_iter().for_each(|body| self.write_motion(world, body));

        let has_stopped = |kind| matches!(kind, BodyEventKind::FellAsleep | BodyEventKind::Frozen);
        let stopped = self.engine.body_events().into_iter().filter(|event| has_stopped(event.kind));
        let mut ids: Vec<_> = stopped.filter_map(|event| self.id_of_body(event.entity)).collect();
        ids.extend(std::mem::take(&mut self.links.pushed));
        if earlier != self.links.moved {
            ids.extend(earlier);
        }
        ids.into_iter().for_each(|id| self.write_velocity(world, id));
    }

    fn write_motion(&mut self, world: &mut World, body: Body) {
        // By its components, since the step may have shattered its collider after moving it.
        let Some(id) = self.id_of_body(body).filter(|&id| self.links.nodes[id].is_owner()) else { return };
        // A kinematic collider keeps the velocity that it was given.
        let is_dynamic = self.engine.collider(body).is_ok_and(|it| it.kind() == ColliderKind::Dynamic);
        if is_dynamic || self.links.nodes[id].recorded.has::<Character>() {
            self.write_velocity(world, id);
        }
        if !self.follows_transform(id) && self.show_simulated(world, id) {
            self.links.moved.push(id);
        }
    }

    pub(crate) fn settle(&mut self, world: &mut World) {
        if std::mem::take(&mut self.links.is_blended) {
            for at in 0..self.links.moved.len() {
                self.show_simulated(world, self.links.moved[at]);
            }
        }
        self.faults.check("Time<Fixed>", self.engine.set_interpolation_factor(1.0));
    }

    /// Shows what moved at `factor` of its way through the last step.
    pub(super) fn blend(&mut self, world: &mut World, factor: f32) {
        self.faults.check("Time<Fixed>", self.engine.set_interpolation_factor(factor));
        self.links.is_blended = !self.links.moved.is_empty();
        let mut children = Vec::new();
        for at in 0..self.links.moved.len() {
            let id = self.links.moved[at];
            let Some(node) = self.links.nodes.get(id) else { continue };
            if node.recorded.has::<NoInterpolation>() {
                self.show_simulated(world, id);
            } else if let Ok(blended) = self.engine.interpolated_transform(node.body) {
                let pose = blended.pose();
                let pose = self.links.trails.get(&id).map_or(pose, |trail| trail.apply(pose, factor));
                match self.parent(id) {
                    None => _ = self.show(world, id, pose),
                    Some(parent) => children.push((self.lineage(parent).count(), id, parent, pose)),
                }
            }
        }
        // A child goes by where its parent is drawn.
        children.sort_unstable_by_key(|&(depth, id, ..)| (depth, id));
        for (_, id, parent, blended) in children {
            if let Some(local) = localize(self.shown_in_world(parent), blended) {
                self.show(world, id, local);
            }
        }
    }

    /// The world transform that the `Transform`s of a node and its ancestors make.
    pub(super) fn shown_in_world(&self, id: NodeId) -> physics_core::Transform {
        let locals = self.lineage(id).map(|id| to_core(self.links.nodes[id].shown));
        locals.reduce(|below, above| above * below).unwrap_or_default()
    }

    /// Returns whether that changed anything.
    #[inline]
    fn show_simulated(&mut self, world: &mut World, id: NodeId) -> bool {
        let local = self.links.nodes.get(id).and_then(|node| self.engine.transform(node.body).ok());
        local.is_some_and(|local| self.show(world, id, local.pose()))
    }

    #[inline]
    fn show(&mut self, world: &mut World, id: NodeId, Pose { position, rotation }: Pose) -> bool {
        let node = &self.links.nodes[id];
        let transform = Transform { translation: position, rotation, scale: node.shown.scale };
        if transform == node.shown || self.links.following.contains(&id) {
            return false;
        }
        if let Some(mut component) = world.get_mut::<Transform>(node.entity) {
            // A scale that the engine has refused is still the game's to mend.
            (component.translation, component.rotation) = (position, rotation);
        }
        self.links.nodes[id].shown = transform;
        true
    }
}
