//! Immediate moves. They act at once, like a teleport, but count as motion of the coming step: they are interpolated,
//! listed as moved and swept through triggers. Characters move this way.

use physics_design::Pose;

use super::{PreviousPose, Scene};
use crate::base::entity::Entity;
use crate::base::slots::grow_to;

/// Where the entities were before their immediate moves. The coming step takes these over as previous poses.
#[derive(Clone, Debug, Default)]
pub(super) struct ImmediateMoves {
    pub(super) previous_poses: Vec<PreviousPose>,
    /// By entity index: its place in `previous_poses`, if the entry there is its own.
    places: Vec<u32>,
}

impl ImmediateMoves {
    /// Adds the move of an entity that has none.
    pub(super) fn push(&mut self, previous: PreviousPose) {
        *grow_to(&mut self.places, previous.entity.index()) = self.previous_poses.len() as u32;
        self.previous_poses.push(previous);
    }

    #[inline]
    pub(super) fn previous_pose_mut(&mut self, entity: Entity) -> Option<&mut PreviousPose> {
        if self.previous_poses.is_empty() {
            return None;
        }
        let place = *self.places.get(entity.index())?;
        self.previous_poses.get_mut(place as usize).filter(|previous| previous.entity == entity)
    }
}

impl Scene {
    /// Puts `root` at a world pose, takes its descendants along, and calls `moved` with each. One that `stays`
    /// keeps its place in the world, and so does all below it.
    pub(crate) fn move_immediately(
        &mut self,
        root: Entity,
        pose: Pose,
        stays: impl Fn(Entity) -> bool,
        mut moved: impl FnMut(Entity, Pose),
    ) {
        self.move_one_immediately(root, pose, true);
        moved(root, pose);
        if self.is_alone(root) {
            return;
        }
        self.refresh_local(root);
        let mut next = self.next_below(root, root, true);
        while let Some(entity) = next {
            let follows = !stays(entity);
            match self.parent(entity).filter(|_| follows) {
                Some(parent) => {
                    let pose = (*self.world(parent) * *self.local(entity)).pose();
                    self.move_one_immediately(entity, pose, false);
                    moved(entity, pose);
                }
                None => self.refresh_local(entity),
            }
            next = self.next_below(root, entity, follows);
        }
    }

    /// Makes the immediate moves since the last step part of this one, whose other motion is complete.
    pub(crate) fn commit_immediate_moves(&mut self) {
        let mut immediate_moves = std::mem::take(&mut self.immediate_moves.previous_poses);
        for pending in immediate_moves.drain(..) {
            if !self.is_alive(pending.entity) {
                continue;
            }
            if let Some(previous) = self.previous_pose_mut(pending.entity) {
                (previous.from, previous.is_own) = (pending.from, previous.is_own || pending.is_own);
                previous.is_immediate = pending.is_immediate;
            } else {
                self.node_mut(pending.entity).previous_pose = self.previous_poses.len() as u32;
                self.previous_poses.push(pending);
            }
        }
        self.immediate_moves.previous_poses = immediate_moves;
    }

    fn move_one_immediately(&mut self, entity: Entity, pose: Pose, is_own: bool) {
        if let Some(previous) = self.immediate_moves.previous_pose_mut(entity) {
            previous.is_own |= is_own;
            previous.is_immediate |= is_own;
        } else {
            let from = self.world(entity).pose();
            self.immediate_moves.push(PreviousPose {
                entity,
                from,
                is_own,
                is_immediate: is_own,
                is_outdated: false,
            });
        }
        self.node_mut(entity).world.set_pose(pose);
    }
}

impl Scene {
    /// Where entities were before their immediate moves. Some may have been destroyed since.
    pub(crate) fn immediate_moves(&self) -> &[PreviousPose] {
        &self.immediate_moves.previous_poses
    }

    /// What the entity's immediate moves since the last step add up to.
    pub(crate) fn immediate_move(&self, entity: Entity) -> Option<&PreviousPose> {
        let ImmediateMoves { previous_poses, places } = &self.immediate_moves;
        previous_poses.get(*places.get(entity.index())? as usize).filter(|previous| previous.entity == entity)
    }
}
