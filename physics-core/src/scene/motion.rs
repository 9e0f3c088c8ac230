//! Movement during a step, and the trail it leaves for interpolation and sweeps.

use physics_design::glam::Vec3;
use physics_design::{Pose, Velocity};

use super::{Scene, Transform};
use crate::check;
use crate::entity::Entity;
use crate::limits::MAX_COORDINATE;

/// Where an entity was before the last step moved it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    pub(crate) entity: Entity,
    pub(crate) from: Pose,
    /// False if it was only carried by an ancestor.
    pub(crate) is_own: bool,
    /// Whether the entity has been given another velocity since, so that this no longer tells how it moves.
    pub(crate) is_outdated: bool,
}

impl Trail {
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
        self.trails.clear();
        self.trail_time = dt;
    }

    /// Entities destroyed since the step are still listed.
    pub(crate) fn trails(&self) -> &[Trail] {
        &self.trails
    }

    #[inline]
    pub(crate) fn trail(&self, entity: Entity) -> Option<&Trail> {
        self.trails.get(self.node(entity).trail as usize).filter(|trail| trail.entity == entity)
    }

    #[inline]
    pub(super) fn trail_mut(&mut self, entity: Entity) -> Option<&mut Trail> {
        let index = self.node(entity).trail as usize;
        self.trails.get_mut(index).filter(|trail| trail.entity == entity)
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
    /// world, and so does all below it. None is taken past the edge of the world.
    pub(crate) fn carry_children(
        &mut self,
        root: Entity,
        stays: impl Fn(Entity) -> bool,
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
            next = self.next_below(root, entity, follows);
        }
    }

    pub(crate) fn outdate_trail(&mut self, entity: Entity) {
        self.trail_mut(entity).into_iter().for_each(|trail| trail.is_outdated = true);
    }

    /// The mean motion of the entity's frame over the last step, at a world point.
    pub(crate) fn trail_velocity(&self, entity: Entity, point: Vec3) -> Velocity {
        let Some(trail) = self.trail(entity) else { return Velocity::ZERO };
        let pose = self.world(entity).pose();
        let Velocity { linear, angular } = velocity_between(trail.from, pose, self.trail_time);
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
        let own_trail = |entity| self.trail(entity).filter(|trail| trail.is_own);
        let mover = self.lineage(entity).find(|&up| own_trail(up).is_some() || stays(up));
        if let Some(&Trail { entity: mover, from, .. }) = mover.and_then(own_trail) {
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
        if let Some(trail) = self.trail_mut(entity) {
            trail.is_own |= is_own;
        } else {
            self.node_mut(entity).trail = self.trails.len() as u32;
            self.trails.push(Trail { entity, from: self.world(entity).pose(), is_own, is_outdated: false });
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
