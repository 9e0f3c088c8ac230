//! Places the entities that show a vehicle's wheels.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use physics_core::Pose;
use physics_core::limits::MAX_DEPTH;

use crate::state::{localize, to_core};
use crate::{PhysicsError, PhysicsWorld, VehicleWheel};

/// To the sync these writes are the game's, so a shape on a wheel follows it.
pub(super) fn place(world: &mut World, wheels: &mut QueryState<(Entity, &VehicleWheel)>) {
    let poses: Vec<_> = wheels
        .iter(world)
        .filter_map(|(entity, wheel)| Some((entity, local_pose(world, entity, wheel.0)?)))
        .collect();
    for (entity, pose) in poses {
        match (pose, world.get_mut::<Transform>(entity)) {
            (Ok(Pose { position, rotation }), Some(mut transform)) => {
                transform.set_if_neq(Transform { translation: position, rotation, scale: transform.scale });
            }
            (Ok(_), None) => {}
            (Err(cause), _) => {
                world.resource_mut::<PhysicsWorld>().faults.note(Some(entity), "VehicleWheel", cause)
            }
        }
    }
}

/// `None` while it has no vehicle.
fn local_pose(world: &World, wheel: Entity, index: usize) -> Option<Result<Pose, PhysicsError>> {
    let physics = world.get_resource::<PhysicsWorld>()?;
    let parent_of = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    // From the wheel's parent to the frame of the ancestor at hand.
    let mut below = physics_core::Transform::IDENTITY;
    for ancestor in std::iter::successors(parent_of(&wheel), parent_of).take(MAX_DEPTH) {
        if let Ok(vehicle) = physics.vehicle(ancestor) {
            let chassis = physics.engine.interpolated_transform(vehicle.entity()).ok()?;
            let pose = vehicle.interpolated_wheel_poses().nth(index).ok_or(PhysicsError::NoWheel(index));
            return pose.map(|pose| localize(chassis * below, pose)).transpose();
        }
        below = to_core(world.get(ancestor).copied().unwrap_or_default()) * below;
    }
    None
}
