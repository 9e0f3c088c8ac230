//! Sleep: the engine's thresholds in rapier's terms, and putting bodies to sleep on request.

use physics_design::{Aabb, ShapeId, SleepThresholds};
use rapier3d::prelude::{RigidBody, RigidBodyHandle};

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

    /// Puts the requested bodies to sleep, and returns them.
    pub(super) fn lull(&mut self, scene: &Scene) -> Vec<RigidBodyHandle> {
        let sleepers = std::mem::take(&mut self.journal.sleepers);
        let mut lulled: Vec<_> =
            sleepers.iter().filter_map(|id| self.bodies.get(id.index())?.handle).collect();
        if lulled.is_empty() {
            return lulled;
        }
        // A new contact wakes its bodies, so a step of no length finds the contacts first.
        self.run_rapier(scene, 0.0);

        // An island sleeps as a whole, so the kinematic bodies in it must sleep too. A move wakes them again.
        let world = &mut *self.solver;
        let mut supports = Vec::new();
        for (&handle, rigid) in lulled.iter().filter_map(|handle| Some((handle, world.bodies.get(*handle)?)))
        {
            let pairs = rigid
                .colliders()
                .iter()
                .flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
            let touched = pairs
                .filter(|pair| pair.has_any_active_contact())
                .flat_map(|pair| [pair.collider1, pair.collider2])
                .filter_map(|collider| world.colliders.get(collider)?.parent());
            let jointed = world.impulse_joints.attached_joints(handle).flat_map(|(a, b, ..)| [a, b]);
            supports.extend(
                touched
                    .chain(jointed)
                    .filter(|&body| world.bodies.get(body).is_some_and(RigidBody::is_kinematic)),
            );
        }
        lulled.append(&mut supports);
        for &handle in &lulled {
            if let Some(rigid) = world.bodies.get_mut(handle) {
                rigid.sleep();
            }
        }
        lulled
    }

    /// Wakes those of `lulled` that an awake neighbour kept in the simulation. Rapier would go on moving them
    /// while calling them asleep.
    pub(super) fn rouse(&mut self, lulled: &[RigidBodyHandle]) {
        if !lulled.is_empty() {
            let world = &mut *self.solver;
            let is_asleep =
                |&body: &RigidBodyHandle| world.bodies.get(body).is_some_and(RigidBody::is_sleeping);
            for body in world.islands.active_bodies().filter(is_asleep).collect::<Vec<_>>() {
                world.islands.wake_up(&mut world.bodies, body, false);
            }
        }
    }
}
