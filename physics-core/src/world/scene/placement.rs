//! Teleports and changes of parent. One is planned for the whole subtree before any of it is applied, so that
//! a refusal changes nothing.

use physics_design::Pose;
use physics_design::glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Factor, Scene, Transform};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_DEPTH;

/// Where one entity is, and where an edit will put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) entity: Entity,
    pub(crate) before: Transform,
    pub(crate) after: Transform,
    depth: u32,
}

/// The local and world transforms that entities had before plans were tried out.
pub(crate) type Undo = FxHashMap<Entity, (Transform, Transform)>;

impl Scene {
    /// Fills `plan` with what giving `root` this parent and world transform does to it and its descendants.
    pub(crate) fn plan(
        &self,
        root: Entity,
        parent: Option<Entity>,
        world: Transform,
        plan: &mut Vec<Placement>,
    ) -> Result {
        if let Some(parent) = parent.filter(|&parent| self.parent(root) != Some(parent))
            && self.is_at_or_below(parent, root)
        {
            return Err(PhysicsError::ParentCycle { child: root, parent });
        }
        let place = |entity, after, depth| Placement { entity, before: *self.world(entity), after, depth };
        plan.clear();
        plan.push(place(root, world, parent.map_or(0, |parent| self.depth(parent) + 1)));
        let mut visited = 0;
        while let Some(&Placement { entity, before, after, depth }) = plan.get(visited) {
            check_place(&after, depth)?;
            plan.extend(self.children(entity).map(|child| {
                let derived = after * *self.local(child);
                place(child, self.world(child).following(&before, &after, derived, Factor::Parent), depth + 1)
            }));
            visited += 1;
        }
        Ok(())
    }

    /// Carries out a plan made for `root` and `parent`.
    pub(crate) fn apply(
        &mut self,
        root: Entity,
        parent: Option<Entity>,
        local: Transform,
        plan: &[Placement],
    ) {
        if self.parent(root) != parent {
            self.leave_parent(root);
            if let Some(parent) = parent {
                self.join_parent(root, parent);
            }
        }
        for placement in plan {
            self.skip_blending(placement.entity, placement.before.pose(), placement.after.pose());
            let node = self.node_mut(placement.entity);
            node.world = placement.after;
            if let Some(family) = &mut node.family {
                family.depth = placement.depth;
                if placement.entity == root {
                    family.local = local;
                }
            }
        }
    }

    /// Visits every position that is stored in world space.
    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for node in self.nodes.values_mut() {
            visit(&mut node.world.position);
            if let Some(family) = node.family.as_mut().filter(|family| family.depth == 0) {
                visit(&mut family.local.position);
            }
        }
        self.previous_poses
            .iter_mut()
            .chain(&mut self.immediate_moves.previous_poses)
            .for_each(|previous| visit(&mut previous.from.position));
    }

    /// The whole teleport of a live entity that [is alone](Self::is_alone), to the pose that `pose` makes of its
    /// transform. Returns the poses before and after. It does nothing if the entity has a family, or `pose` declines.
    #[inline(always)]
    pub(crate) fn teleport_alone(
        &mut self,
        entity: Entity,
        pose: impl FnOnce(&Transform) -> Option<Pose>,
    ) -> Option<(Pose, Pose)> {
        let node =
            self.nodes.get_mut(entity.index(), entity.generation()).filter(|node| node.family.is_none())?;
        let (before, after, place) = (node.world.pose(), pose(&node.world)?, node.previous_pose);
        if before != after {
            node.world.set_pose(after);
            if (place as usize) < self.previous_poses.len() || !self.immediate_moves.previous_poses.is_empty()
            {
                self.skip_blending(entity, before, after);
            }
        }
        Some((before, after))
    }

    #[inline(never)]
    fn skip_blending(&mut self, entity: Entity, before: Pose, after: Pose) {
        if let Some(previous) = self.previous_pose_mut(entity) {
            previous.skip(before, after);
        }
        if let Some(pending) = self.immediate_moves.previous_pose_mut(entity) {
            pending.skip(before, after);
        }
    }

    /// The transform of any handle's entity, if that lives and [is alone](Self::is_alone).
    #[inline]
    pub(crate) fn transform_if_alone(&self, entity: Entity) -> Option<&Transform> {
        let node = self.nodes.get(entity.index(), entity.generation())?;
        node.family.is_none().then_some(&node.world)
    }

    /// Writes the transforms of a plan that keeps its root's parent, and nothing else, so that a next plan can build
    /// on them. Nothing else may be done until they have been [taken back](Self::take_back).
    pub(crate) fn try_out(&mut self, local: Transform, plan: &[Placement], undo: &mut Undo) {
        for (place, &Placement { entity, before, after, .. }) in plan.iter().enumerate() {
            let kept = *self.local(entity);
            undo.entry(entity).or_insert((kept, before));
            self.overwrite(entity, if place == 0 { local } else { kept }, after);
        }
    }

    pub(crate) fn take_back(&mut self, undo: &mut Undo) {
        undo.drain().for_each(|(entity, (local, world))| self.overwrite(entity, local, world));
    }

    fn overwrite(&mut self, entity: Entity, local: Transform, world: Transform) {
        let node = self.node_mut(entity);
        node.world = world;
        if let Some(family) = &mut node.family {
            family.local = local;
        }
    }
}

/// Whether an entity with this many ancestors may have this world transform.
pub(crate) fn check_place(world: &Transform, depth: u32) -> Result {
    check::position("the resulting world position", world.position)?;
    check::scale("the resulting world scale", world.scale)?;
    if depth as usize > MAX_DEPTH {
        return Err(PhysicsError::LimitExceeded { what: "levels of hierarchy", limit: MAX_DEPTH });
    }
    Ok(())
}
