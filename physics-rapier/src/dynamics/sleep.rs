//! Sleep: the engine's thresholds in rapier's terms, and putting bodies to sleep on request.

use physics_design::{Aabb, ColliderId, ShapeId, SleepThresholds};
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyActivation, RigidBodyHandle};
use rustc_hash::FxHashSet;

use super::Simulation;
use crate::scene::{Classes, Scene};

/// Rapier wakes bodies up to about this far from an edit, in metres.
const WAKING_REACH: f32 = 0.05;

/// Rapier has one threshold, on half the speed of a body's farthest point. It is set so that it passes whatever
/// the two real thresholds pass, and each step restarts the timer of a body that exceeds either.
pub(super) fn set_thresholds(rigid: &mut RigidBody, thresholds: Option<SleepThresholds>, dt: f32) {
    let reach = rigid.mass_properties().max_extent() + rigid.local_center_of_mass().length();
    let activation = rigid.activation_mut();
    (activation.normalized_linear_threshold, activation.angular_threshold) = (-1.0, -1.0);
    if let Some(thresholds) = thresholds {
        activation.normalized_linear_threshold =
            0.5 * (thresholds.linear_speed + thresholds.angular_speed * reach);
        activation.angular_threshold = thresholds.angular_speed;
        // The timer counts a step before that step is solved, so it takes two to know that a body is still.
        activation.time_until_sleep = thresholds.time.max(1.5 * dt);
    }
}

/// Rapier lets a kinematic body, and so all that rests on it, sleep only at a velocity of exactly 0. It derives that
/// from the pose with rounding, so one that stands still is excused from waiting instead.
pub(super) fn set_standing(kinematic: &mut RigidBody, is_standing: bool) {
    let wait = if is_standing { 0.0 } else { RigidBodyActivation::default_time_until_sleep() };
    kinematic.activation_mut().time_until_sleep = wait;
}

impl Simulation {
    /// Withdraws the requests to sleep of the bodies at a shape that is about to change or go.
    pub(super) fn keep_awake_around(&mut self, scene: &Scene, shape: ShapeId) {
        let sleepers = &mut self.journal.sleepers;
        if !sleepers.is_empty()
            && let Some(shape) = scene.shape(shape.index()).filter(|shape| !shape.desc.is_trigger)
        {
            let bounds = shape
                .bounds()
                .map(|Aabb { min, max }| Aabb { min: min - WAKING_REACH, max: max + WAKING_REACH });
            scene.index().overlapping(Classes::MOVING_SOLIDS, bounds, |slot| {
                if let Some(neighbour) = scene.shape(slot) {
                    sleepers.remove(&neighbour.collider);
                }
            });
        }
    }

    /// Puts the requested bodies to sleep, and returns them. An island sleeps as a whole, and rapier ignores the
    /// joints of a sleeping body, so a request is dropped if its island has a body that goes on moving.
    pub(super) fn lull(&mut self, scene: &Scene) -> Vec<RigidBodyHandle> {
        let sleepers = std::mem::take(&mut self.journal.sleepers);
        let handle_of = |id: &ColliderId| self.bodies.get(id.index())?.handle;
        let requested: Vec<_> = sleepers.iter().filter_map(handle_of).collect();
        if requested.is_empty() {
            return requested;
        }
        let driven: FxHashSet<_> = self.journal.targets.iter().filter_map(|(id, _)| handle_of(id)).collect();
        // A new contact wakes its bodies, so a step of no length finds the contacts first.
        self.run_rapier(scene, 0.0);

        let world = &mut *self.solver;
        let willing: FxHashSet<_> = requested.iter().copied().collect();
        let (mut lulled, mut reached) = (Vec::new(), FxHashSet::default());
        for start in requested {
            let (first, mut is_quiet) = (lulled.len(), true);
            lulled.extend(Some(start).filter(|&start| reached.insert(start)));
            let mut next = first;
            while let Some(&body) = lulled.get(next) {
                next += 1;
                for (handle, other) in neighbours(world, body) {
                    if willing.contains(&handle) || (other.is_kinematic() && !driven.contains(&handle)) {
                        lulled.extend(Some(handle).filter(|&handle| reached.insert(handle)));
                    } else if other.is_kinematic() || (other.is_dynamic() && !other.is_sleeping()) {
                        is_quiet = false;
                    }
                }
            }
            if !is_quiet {
                lulled.truncate(first);
            }
        }
        for &handle in &lulled {
            if let Some(rigid) = world.bodies.get_mut(handle) {
                rigid.sleep();
            }
        }
        lulled
    }

    /// Wakes those of `lulled` that an awake body kept in the simulation, as one that has only just left their
    /// island can. Rapier would go on moving them while calling them asleep.
    pub(super) fn rouse(&mut self, lulled: &[RigidBodyHandle]) {
        if !lulled.is_empty() {
            let world = &mut *self.solver;
            let is_asleep =
                |&body: &RigidBodyHandle| world.bodies.get(body).is_some_and(RigidBody::is_sleeping);
            for body in world.islands.active_bodies().filter(is_asleep).collect::<Vec<_>>() {
                world.islands.wake_up(&mut world.bodies, body, false);
                // Only an edit makes rapier take up the body's joints again.
                world.bodies.get_mut(body);
            }
        }
    }
}

/// The bodies that touch `body` or are jointed to it. They may repeat, and include `body`.
fn neighbours(
    world: &PhysicsWorld,
    body: RigidBodyHandle,
) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
    let colliders = world.bodies.get(body).map_or(&[][..], RigidBody::colliders);
    let touched = colliders
        .iter()
        .flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider))
        .filter(|pair| pair.has_any_active_contact())
        .flat_map(|pair| [pair.collider1, pair.collider2])
        .filter_map(|collider| world.colliders.get(collider)?.parent());
    let jointed = world.impulse_joints.attached_joints(body).flat_map(|(a, b, ..)| [a, b]);
    touched.chain(jointed).filter_map(|handle| Some((handle, world.bodies.get(handle)?)))
}
