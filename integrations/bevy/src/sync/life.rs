//! Makes, updates and retires nodes.

use bevy_ecs::prelude::*;

use super::changes::Changes;
use crate::PhysicsWorld;
use crate::state::{Aspects, Kind, NodeId};

impl PhysicsWorld {
    pub(super) fn record(&mut self, world: &World, changes: &Changes) {
        for &(entity, kind) in &changes.components {
            let found = world.get_entity(entity).ok();
            match self.id(entity) {
                Some(id) if (kind.differs)(found, &self.links.nodes[id].recorded) => {
                    (kind.record)(found, &mut self.links.nodes[id].recorded);
                    self.mark(id, kind.aspects);
                }
                None if kind.aspects.contains(Aspects::LIFE) && found.is_some_and(kind.is_on) => {
                    self.node_for(world, entity);
                }
                _ => {}
            }
        }
        for &entity in &changes.parents {
            self.id(entity).into_iter().for_each(|id| self.mark(id, Aspects::PLACE));
        }
    }

    /// An entity's node, which is made if need be. `None` if the entity is gone, or the engine is full.
    pub(super) fn node_for(&mut self, world: &World, entity: Entity) -> Option<NodeId> {
        let found = world.get_entity(entity).ok()?;
        self.id(entity).or_else(|| {
            let body = self.engine.create_entity(physics_core::Transform::IDENTITY);
            let body = body.map_err(|cause| self.faults.note(None, "PhysicsWorld", cause.into())).ok()?;
            let id = self.link(entity, body);
            let recorded = &mut self.links.nodes[id].recorded;
            Kind::all()
                .filter(|kind| (kind.is_on)(found))
                .for_each(|kind| (kind.record)(Some(found), recorded));
            Some(id)
        })
    }

    /// Retires the nodes that have no physics on them or below them any more.
    pub(super) fn prune(&mut self) {
        let mut shapes = Vec::new();
        for first in self.marked(Aspects::LIFE) {
            let mut next = Some(first);
            while let Some(id) = next.filter(|&id| self.is_needless(id)) {
                next = self.parent(id);
                shapes.extend(self.links.nodes[id].shapes.iter().flatten());
                self.retire(id);
            }
        }
        // Only now, so that the shapes of a body that goes as a whole are reported as destroyed.
        shapes.into_iter().for_each(|shape| self.remove_shape(shape));
    }

    fn is_needless(&self, id: NodeId) -> bool {
        self.links.nodes.get(id).is_some_and(|node| !node.is_physical() && self.children(id).next().is_none())
    }

    fn retire(&mut self, id: NodeId) {
        let (entity, body) = (self.entity(id), self.links.nodes[id].body);
        self.remove_joint(id);
        self.mark_joints_of(body);
        let outcome = self.engine.destroy_entity(body);
        self.check(id, "Collider", outcome);
        let links = &mut self.links;
        for set in [
            &mut links.unplaced,
            &mut links.refused,
            &mut links.awaiting_mesh,
            &mut links.joints,
            &mut links.awaiting_ends,
            &mut links.following,
        ] {
            set.remove(&id);
        }
        links.nodes.retire(id);
        self.index.remove(&entity);
        self.dirty.remove(&id);
    }
}
