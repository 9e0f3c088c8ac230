//! Teleports and changes of parent. One is planned for the whole subtree before any of it is applied, so that
//! a refusal changes nothing.

use physics_design::Pose;
use physics_design::glam::Vec3;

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
            self.teleport(placement.entity, placement.after.pose());
            let node = self.node_mut(placement.entity);
            node.world.scale = placement.after.scale;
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

    /// Sets one entity's world pose. For an entity that [is alone](Self::is_alone), that is a whole teleport.
    #[inline]
    pub(crate) fn teleport(&mut self, entity: Entity, pose: Pose) {
        let before = self.world(entity).pose();
        if let Some(previous) = self.previous_pose_mut(entity) {
            previous.skip(before, pose);
        }
        if let Some(pending) = self.immediate_moves.previous_pose_mut(entity) {
            pending.skip(before, pose);
        }
        self.node_mut(entity).world.set_pose(pose);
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
