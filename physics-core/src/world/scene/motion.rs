//! Movement during a step, and the previous poses that it leaves for interpolation and sweeps.

use physics_design::glam::Vec3;
use physics_design::{Pose, Velocity};

use super::{Scene, Transform};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::limits::MAX_COORDINATE;

/// Where an entity was before the last step moved it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PreviousPose {
    pub(crate) entity: Entity,
    pub(crate) from: Pose,
    /// False if it was only carried by an ancestor.
    pub(crate) is_own: bool,
    /// Whether it made an immediate move.
    pub(crate) is_immediate: bool,
    /// Whether the entity has been given another velocity since. Its velocity can then not be read off this pose.
    pub(crate) is_outdated: bool,
}

impl PreviousPose {
    /// Follows a teleport. Only the part that jumps stops being blended: aiming a moving player does not make it
    /// stutter.
    #[inline]
    pub(super) fn skip(&mut self, before: Pose, after: Pose) {
        if after.position != before.position {
            self.from.position = after.position;
        }
        if after.rotation != before.rotation {
            self.from.rotation = after.rotation;
        }
    }
}

impl Scene {
    pub(crate) fn begin_step(&mut self, dt: f32) {
        self.previous_poses.clear();
        self.last_step_length = dt;
    }

    /// Entities destroyed since the step are still listed.
    pub(crate) fn previous_poses(&self) -> &[PreviousPose] {
        &self.previous_poses
    }

    #[inline]
    pub(crate) fn previous_pose(&self, entity: Entity) -> Option<&PreviousPose> {
        self.previous_poses
            .get(self.node(entity).previous_pose as usize)
            .filter(|previous| previous.entity == entity)
    }

    #[inline]
    pub(super) fn previous_pose_mut(&mut self, entity: Entity) -> Option<&mut PreviousPose> {
        let index = self.node(entity).previous_pose as usize;
        self.previous_poses.get_mut(index).filter(|previous| previous.entity == entity)
    }

    /// Moves an entity by its own motion. Unless it is alone, [`carry_children`](Self::carry_children) follows.
    #[inline]
    pub(crate) fn advance(&mut self, entity: Entity, pose: Pose) {
        self.shift(entity, pose, true);
        if !self.is_alone(entity) {
            self.refresh_local(entity);
        }
    }

    /// Takes `root`'s descendants along and appends them to `carried`. One that `stays` keeps its place in the
    /// world, and so does all below it. None is taken past the edge of the world. One that `moves_next` is taken along
    /// without its own descendants, which it will carry itself.
    pub(crate) fn carry_children(
        &mut self,
        root: Entity,
        stays: impl Fn(Entity) -> bool,
        moves_next: impl Fn(Entity) -> bool,
        carried: &mut Vec<Entity>,
    ) {
        let mut next = self.next_below(root, root, true);
        while let Some(entity) = next {
            let follows = !stays(entity);
            match self.parent(entity).filter(|_| follows) {
                Some(parent) => {
                    let mut pose = (*self.world(parent) * *self.local(entity)).pose();
                    pose.position = check::clamped(pose.position, MAX_COORDINATE);
                    self.shift(entity, pose, false);
                    carried.push(entity);
                }
                None => self.refresh_local(entity),
            }
            next = self.next_below(root, entity, follows && !moves_next(entity));
        }
    }

    pub(crate) fn outdate_previous_pose(&mut self, entity: Entity) {
        self.previous_pose_mut(entity).into_iter().for_each(|previous| previous.is_outdated = true);
    }

    /// The mean motion of the entity's frame over the last step, at a world point.
    pub(crate) fn last_step_velocity(&self, entity: Entity, point: Vec3) -> Velocity {
        let Some(previous) = self.previous_pose(entity) else { return Velocity::ZERO };
        let pose = self.world(entity).pose();
        let Velocity { linear, angular } = velocity_between(previous.from, pose, self.last_step_length);
        Velocity::new(linear + angular.cross(point - pose.position), angular)
    }

    /// The world transform at `blend` of the way through the last step. A carried entity stays rigidly on the
    /// ancestor that moved it, so it swings along the arc rather than cutting the corner.
    pub(crate) fn interpolated(
        &self,
        entity: Entity,
        blend: f32,
        stays: impl Fn(Entity) -> bool,
    ) -> Transform {
        let mut result = *self.world(entity);
        let own_previous = |entity| self.previous_pose(entity).filter(|previous| previous.is_own);
        let mover = self.lineage(entity).find(|&up| own_previous(up).is_some() || stays(up));
        if let Some(&PreviousPose { entity: mover, from, .. }) = mover.and_then(own_previous) {
            let to = self.world(mover).pose();
            if from != to {
                let blended = blend_poses(from, to, blend);
                result.set_pose(if mover == entity {
                    blended
                } else {
                    blended * result.pose().relative_to(to)
                });
            }
        }
        result
    }

    #[inline]
    fn shift(&mut self, entity: Entity, pose: Pose, is_own: bool) {
        if let Some(previous) = self.previous_pose_mut(entity) {
            previous.is_own |= is_own;
        } else {
            self.node_mut(entity).previous_pose = self.previous_poses.len() as u32;
            self.previous_poses.push(PreviousPose {
                entity,
                from: self.world(entity).pose(),
                is_own,
                is_immediate: false,
                is_outdated: false,
            });
        }
        self.node_mut(entity).world.set_pose(pose);
    }

    /// Makes the local pose agree with the world pose.
    pub(super) fn refresh_local(&mut self, entity: Entity) {
        let world = self.world(entity);
        let local = self
            .parent(entity)
            .map_or(*world, |parent| self.world(parent).localize(world, self.local(entity)));
        if let Some(family) = &mut self.node_mut(entity).family {
            family.local.set_pose(local.pose());
        }
    }
}

/// The even motion of an origin that goes from `from` to `to` in `dt` seconds, turning the short way.
pub(crate) fn velocity_between(from: Pose, to: Pose, dt: f32) -> Velocity {
    let turn = to.rotation * from.rotation.conjugate();
    let turn = if turn.w < 0.0 { -turn } else { turn };
    Velocity::new((to.position - from.position) / dt, turn.to_scaled_axis() / dt)
}

/// The pose `share` of the way from `from` to `to`.
pub(crate) fn blend_poses(from: Pose, to: Pose, share: f32) -> Pose {
    let rotation = if from.rotation == to.rotation {
        to.rotation
    } else {
        from.rotation.slerp(to.rotation, share).normalize()
    };
    Pose::new(from.position + (to.position - from.position) * share, rotation)
}
