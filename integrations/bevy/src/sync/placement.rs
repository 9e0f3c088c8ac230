//! Parents and transforms. `GlobalTransform` is never read, since it is a frame old for what has just moved.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use physics_core::limits::MAX_DEPTH;
use physics_core::{ColliderKind, PhysicsError};

use crate::state::{Aspects, NodeId, to_core};
use crate::{FollowsTransform, PhysicsWorld};

/// `engine`'s value, but for the axes in which the game has made `written` of `shown`.
pub(super) fn merged(engine: Vec3, shown: Vec3, written: Vec3) -> Vec3 {
    Vec3::select(written.cmpeq(shown), engine, written)
}

impl PhysicsWorld {
    pub(super) fn place_all(&mut self, world: &World, written: &[(Entity, Transform)]) {
        let mut teleports: Vec<_> =
            written.iter().filter_map(|(entity, to)| Some((self.id(*entity)?, to))).collect();
        teleports.sort_unstable_by_key(|&(id, _)| id);
        self.links.unplaced.clone().into_iter().for_each(|id| self.mark(id, Aspects::PLACE));
        for (id, &transform) in teleports {
            let is_placed_below = self.dirty.get(&id).is_some_and(|it| it.contains(Aspects::PLACE));
            if !is_placed_below && let Err(cause) = self.teleport(id, transform) {
                self.refuse_place(id, "Transform", cause);
            }
        }

        let (mut queue, mut placings) = (self.marked(Aspects::PLACE), Vec::new());
        while let Some(id) = queue.pop() {
            let entity = self.entity(id);
            let parent_of = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
            let is_new = parent_of(&entity).is_some_and(|parent| self.id(parent).is_none());
            let parent = parent_of(&entity).and_then(|parent| self.node_for(world, parent));
            queue.extend(parent.filter(|_| is_new));
            // A cycle of parents has no top.
            let depth = std::iter::successors(Some(entity), parent_of).take(MAX_DEPTH + 2).count();
            placings.push((depth, id, parent));
        }
        // From the top down, so that no cycle arises on the way.
        placings.sort_unstable();
        placings.into_iter().for_each(|(_, id, parent)| self.place(world, id, parent));
    }

    fn place(&mut self, world: &World, id: NodeId, parent: Option<NodeId>) {
        let Ok(entity) = world.get_entity(self.entity(id)) else { return };
        let node = &self.links.nodes[id];
        let (body, was_placed, shown) = (node.body, node.is_placed, node.shown);
        let transform = entity.get().copied().unwrap_or(shown);
        let old_parent = self.parent(id);
        // A new transform beside a new parent is whole, and usually keeps the entity where it is.
        let is_whole = !was_placed || (parent != old_parent && transform != shown);
        if parent != old_parent {
            old_parent.into_iter().for_each(|old| self.mark(old, Aspects::LIFE | Aspects::BODY));
            self.mark(id, Aspects::SUBTREE);
            let to = parent.map(|parent| self.links.nodes[parent].body);
            let is_done = was_placed && is_whole && self.engine.set_parent_in_place(body, to).is_ok();
            if !is_done && let Err(cause) = self.engine.set_parent(body, to) {
                // The old parent may be about to go, and would take it along.
                let outcome = self.engine.set_parent_in_place(body, None);
                self.check(id, "ChildOf", outcome);
                parent.into_iter().for_each(|parent| self.mark(parent, Aspects::LIFE));
                self.links.nodes[id].is_placed = false;
                self.mark(id, Aspects::BODY);
                return self.refuse_place(id, "ChildOf", cause);
            }
        }
        let outcome = if is_whole {
            self.links.trails.remove(&id);
            self.set_local(id, transform, to_core(transform))
        } else {
            self.teleport(id, transform)
        };
        match outcome {
            Ok(()) => _ = self.links.unplaced.remove(&id),
            Err(cause) => return self.refuse_place(id, "Transform", cause),
        }
        if !was_placed {
            self.links.nodes[id].is_placed = true;
            self.mark(id, Aspects::SUBTREE | Aspects::BODY);
        }
    }

    fn refuse_place(&mut self, id: NodeId, component: &'static str, cause: PhysicsError) {
        self.faults.note(Some(self.entity(id)), component, cause.into());
        self.links.unplaced.insert(id);
    }

    fn teleport(&mut self, id: NodeId, written: Transform) -> Result<(), PhysicsError> {
        let shown = self.links.nodes[id].shown;
        if written == shown {
            return Ok(());
        }
        let trail = self.trail_at_risk(id, written);
        self.take_changes(id, written)?;
        trail.into_iter().for_each(|trail| self.keep_trail(id, trail, shown));
        Ok(())
    }

    /// Takes over only what the game has changed. The rest may be blended, and would drag the body back.
    #[inline]
    fn take_changes(&mut self, id: NodeId, written: Transform) -> Result<(), PhysicsError> {
        let node = &self.links.nodes[id];
        let is_only_moved = (written.rotation, written.scale) == (node.shown.rotation, node.shown.scale);
        if is_only_moved && !self.links.is_blended && !node.recorded.has::<FollowsTransform>() {
            self.engine.set_position(node.body, written.translation)?;
            self.note_place(id, written);
            return Ok(());
        }
        let mut local = self.engine.transform(node.body)?.with_scale(written.scale);
        if self.follows_transform(id) {
            self.links.following.insert(id);
        } else {
            local.position = merged(local.position, node.shown.translation, written.translation);
            if written.rotation != node.shown.rotation {
                local.rotation = written.rotation;
            }
        }
        self.set_local(id, written, local)
    }

    fn set_local(
        &mut self,
        id: NodeId,
        shown: Transform,
        local: physics_core::Transform,
    ) -> Result<(), PhysicsError> {
        self.engine.set_transform(self.links.nodes[id].body, local)?;
        self.note_place(id, shown);
        Ok(())
    }

    #[inline]
    fn note_place(&mut self, id: NodeId, shown: Transform) {
        let node = &mut self.links.nodes[id];
        let is_rescaled = std::mem::replace(&mut node.shown, shown).scale != shown.scale;
        if is_rescaled {
            // Also for shapes that were refused at the old scale.
            self.mark_subtree(id, Aspects::SHAPE);
        } else if !node.is_owner() && self.owner(id).is_some() {
            self.subtree(id, |node| !node.is_owner())
                .into_iter()
                .for_each(|id| self.mark(id, Aspects::SHAPE));
        }
    }

    #[inline]
    pub(crate) fn follows_transform(&self, id: NodeId) -> bool {
        let node = &self.links.nodes[id];
        node.recorded.has::<FollowsTransform>()
            && !self.engine.has_character(node.body)
            && self.engine.collider(node.body).is_ok_and(|it| it.kind() == ColliderKind::Kinematic)
    }
}
