//! Turns the engine's data into rapier's.

mod collider;
mod shape;

use physics_design::{Aabb, Pose};
use rapier3d::{math, parry};

pub(crate) use collider::{configure_collider, configure_soft_collider, shape_slot, soft_filter};
pub(crate) use shape::to_shared_shape;

#[inline]
pub(crate) fn to_rapier_pose(pose: Pose) -> math::Pose {
    math::Pose::from_parts(pose.position, pose.rotation)
}

#[inline]
pub(crate) fn from_rapier_pose(pose: &math::Pose) -> Pose {
    Pose::new(pose.translation, pose.rotation)
}

#[inline]
pub(crate) fn to_parry_aabb(bounds: Aabb) -> parry::bounding_volume::Aabb {
    parry::bounding_volume::Aabb::new(bounds.min, bounds.max)
}
