//! What a wheel turns against, or a rack slides along.

use physics_design::Pose;
use physics_design::glam::Vec3;
use rapier3d::prelude::{ImpulseJoint, PhysicsWorld, RigidBodyHandle};

use super::super::joint_slot;
use crate::convert::from_rapier_pose;

/// The cosine of the angle within which two axes count as one.
const PARALLEL: f32 = 0.995;
/// A hinge within this many metres of the wheel's axis is its axle.
const ON_AXIS: f32 = 0.01;

/// The other end of the hinge, or slider, that leaves `body` free along X of `frame`. A crank or a carrier has several:
/// its axle goes first, and then one that was added to `body` itself.
pub(super) fn mount_of(
    world: &PhysicsWorld,
    body: RigidBodyHandle,
    frame: Pose,
    turns: bool,
) -> Option<RigidBodyHandle> {
    let axis = frame.rotation * Vec3::X;
    let rank = |part: &ImpulseJoint| {
        let is_own = part.body2() == body;
        let at = from_rapier_pose(if is_own { &part.data.local_frame2 } else { &part.data.local_frame1 });
        let free = !part.data.locked_axes.bits() >> if turns { 3 } else { 0 } & 0b111;
        let along = at.rotation * *Vec3::AXES.get(free.trailing_zeros() as usize)?;
        let is_off_axis = turns && (at.position - frame.position).cross(axis).length() > ON_AXIS;
        (free.is_power_of_two() && along.dot(axis).abs() > PARALLEL).then_some((
            is_off_axis,
            !is_own,
            joint_slot(&part.data)?,
        ))
    };
    let parts = world.impulse_joints.attached_joints(body);
    let mounts = parts.filter_map(|(a, b, _, part)| Some((rank(part)?, if a == body { b } else { a })));
    mounts.min_by_key(|&(rank, _)| rank).map(|(_, mount)| mount)
}
