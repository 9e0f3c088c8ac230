//! Sleep. The wheels' forces keep a chassis awake in the backend, so a parked vehicle is put to sleep from here,
//! together with all that it rests on, carries or tows: one of them left awake would wake it again.

use std::collections::BTreeSet;

use physics_design::Velocity;
use physics_design::glam::Vec3;

use super::{VehicleState, Vehicles};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::features::surfaces::belt_velocity;
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;

impl VehicleState {
    /// Whether nothing that the driver or the ground does calls for it to be awake.
    pub(super) fn may_rest(&self, physics: &PhysicsManager) -> bool {
        let world = physics.world();
        let is_moving =
            |ground, point| world.colliders().velocity_at(world.scene(), ground, point) != Velocity::ZERO;
        // Dynamic ground jitters while it is awake, so it is judged by its own sleep thresholds instead.
        let is_calm = |ground, point| {
            physics.has_collider(ground)
                && (world.colliders().is_dynamic(ground) || !is_moving(ground, point))
        };
        self.input.throttle == 0.0
            && self.steering == self.input.steering
            && (self.definition.tracks.is_none() || self.steering == 0.0)
            && self.definition.drive_train.as_ref().is_none_or(|train| self.transmission.is_idle(train))
            && self
                .wheels
                .iter()
                .filter_map(|wheel| wheel.contact)
                .all(|hit| is_calm(hit.entity, hit.point) && belt_velocity(physics, &hit) == Vec3::ZERO)
    }

    pub(super) fn grounds(&self) -> impl Iterator<Item = Entity> {
        self.wheels.iter().filter_map(|wheel| Some(wheel.contact?.entity))
    }
}

/// For how long a dynamic body has to stay as it is to sleep; `None` if it may not.
pub(super) fn time_to_sleep(physics: &PhysicsManager, entity: Entity) -> Option<f32> {
    let body = physics.colliders().get(entity)?.body();
    let sleep = body.settings.sleep?;
    let is_still = body.velocity.linear.length() <= sleep.linear_speed
        && body.velocity.angular.length() <= sleep.angular_speed
        && body.constant_push == Wrench::ZERO;
    is_still.then_some(sleep.time)
}

/// Puts a vehicle and the bodies connected to it to sleep, if all of them are still.
pub(super) fn try_to_park(physics: &mut PhysicsManager, vehicles: &Vehicles, vehicle: Entity) -> Result {
    let island = still_island(physics, vehicles, vehicle)?.unwrap_or_default();
    island.into_iter().try_for_each(|entity| physics.collider_mut(entity)?.set_sleeping(true))
}

/// Whether all that a vehicle carries or tows is still. It must stay so for the whole wait, since a swinging load is
/// still for a moment at each turn.
pub(super) fn is_load_still(physics: &PhysicsManager, vehicle: Entity) -> Result<bool> {
    Ok(still_island(physics, &Vehicles::default(), vehicle)?.is_some())
}

/// The bodies connected to a vehicle, if all of them are still. The wheels of `vehicles` connect too, and finding
/// those that stand on a body takes a pass over all of them.
fn still_island(
    physics: &PhysicsManager,
    vehicles: &Vehicles,
    vehicle: Entity,
) -> Result<Option<BTreeSet<Entity>>> {
    let (vehicles, colliders) = (&vehicles.records, physics.colliders());
    let (mut island, mut pending) = (BTreeSet::new(), vec![vehicle]);
    while let Some(entity) = pending.pop() {
        if !colliders.is_dynamic(entity) || !physics.is_active(entity)? || !island.insert(entity) {
            continue;
        }
        let record = vehicles.get(&entity);
        if time_to_sleep(physics, entity).is_none() || record.is_some_and(|record| !record.may_rest(physics))
        {
            return Ok(None);
        }
        pending.extend(physics.collider(entity)?.contacts().iter().map(|touch| touch.other.entity));
        for joint in physics.joints_of(entity) {
            let joint = physics.joint(joint)?;
            if joint.is_enabled {
                pending.extend([joint.entity()].into_iter().chain(joint.connected()));
            }
        }
        pending.extend(record.into_iter().flat_map(VehicleState::grounds));
        let riders = vehicles.iter().filter(|(_, record)| record.grounds().any(|ground| ground == entity));
        pending.extend(riders.map(|(&rider, _)| rider));
        pending.retain(|&other| physics.has_collider(other));
    }
    Ok(Some(island))
}
