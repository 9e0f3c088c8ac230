//! Between Bevy's transforms and the engine's.

use bevy_math::Isometry3d;
use bevy_transform::components::Transform;
use physics_core::Pose;

pub(crate) fn to_core(transform: Transform) -> physics_core::Transform {
    physics_core::Transform {
        position: transform.translation,
        rotation: transform.rotation,
        scale: transform.scale,
    }
}

pub(crate) fn from_core(transform: physics_core::Transform) -> Transform {
    Transform { translation: transform.position, rotation: transform.rotation, scale: transform.scale }
}

pub(crate) fn pose(isometry: impl Into<Isometry3d>) -> Pose {
    let isometry = isometry.into();
    Pose::new(isometry.translation.into(), isometry.rotation)
}

/// The local pose that puts a child of `parent` at `world`; `None` if the parent is flat.
pub(crate) fn localize(parent: physics_core::Transform, world: Pose) -> Option<Pose> {
    let relative = world.relative_to(parent.pose());
    // A negative scale mirrors a child's rotation, and doing so twice undoes it.
    let identity = physics_core::Transform::IDENTITY;
    let rotation = (identity.with_scale(parent.scale) * identity.with_rotation(relative.rotation)).rotation;
    let position = relative.position / parent.scale;
    position.is_finite().then_some(Pose::new(position, rotation))
}
