//! Rapier wakes a body that was put to sleep as soon as it finds the body's contacts, and ignores the joints of one
//! that sleeps beside a moving one.
//!
//! We have it find the contacts first, and put only whole islands to sleep.

use physics_design::{ColliderId, ColliderKind, ShapeId};
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};
use rustc_hash::FxHashSet;

use crate::collide::{bounds_at, grown};
use crate::dynamics::Simulation;
use crate::scene::Scene;
use crate::surface::belts::is_carried;

/// Rapier wakes bodies up to about this far from an edit, in metres.
const WAKING_REACH: f32 = 0.05;

impl Simulation {
    /// Withdraws the requests to sleep of the bodies at a shape that is about to change or go.
    pub(crate) fn keep_awake_around(&mut self, scene: &Scene, shape: ShapeId) {
        let sleepers = &mut self.journal.sleepers;
        if !sleepers.is_empty()
            && let Some(shape) = scene.shape(shape.index()).filter(|shape| !shape.desc.is_trigger)
        {
            let bounds = grown(bounds_at(&shape.desc.geometry, scene.pose_of(shape)), WAKING_REACH);
            scene.moving_near(bounds, ColliderKind::Dynamic, |neighbour| {
                _ = sleepers.remove(&neighbour.collider)
            });
        }
    }

    /// Puts the requested bodies to sleep, and returns them. An island sleeps as a whole, and rapier ignores the
    /// joints of a sleeping body, so a request is dropped if its island has a body that goes on moving.
    pub(crate) fn force_sleep(&mut self, scene: &Scene) -> Vec<RigidBodyHandle> {
        let sleepers = std::mem::take(&mut self.journal.sleepers);
        let handle_of = |id: &ColliderId| self.bodies.get(id.index())?.handle;
        let requested: Vec<_> = sleepers.iter().filter_map(handle_of).collect();
        if requested.is_empty() {
            return requested;
        }
        let moving: FxHashSet<_> = self.journal.targets.iter().filter_map(|(id, _)| handle_of(id)).collect();
        // A new contact wakes its bodies, so a step of no length finds the contacts first.
        self.run_rapier(scene, 0.0);

        let world = &mut *self.solver;
        let willing: FxHashSet<_> = requested.iter().copied().collect();
        let (mut asleep, mut reached) = (Vec::new(), FxHashSet::default());
        for start in requested {
            let (first, mut is_quiet) = (asleep.len(), true);
            asleep.extend(Some(start).filter(|&start| reached.insert(start)));
            let mut next = first;
            while let Some(&body) = asleep.get(next) {
                next += 1;
                let is_on_belt = |it: &RigidBody| it.is_dynamic() && is_carried(world, it);
                is_quiet &= !(scene.has_had_active_surface && world.bodies.get(body).is_some_and(is_on_belt));
                for (handle, other) in neighbours(world, body) {
                    if willing.contains(&handle) || (other.is_kinematic() && !moving.contains(&handle)) {
                        asleep.extend(Some(handle).filter(|&handle| reached.insert(handle)));
                    } else if other.is_kinematic() || (other.is_dynamic() && !other.is_sleeping()) {
                        is_quiet = false;
                    }
                }
            }
            if !is_quiet {
                asleep.truncate(first);
            }
        }
        for &handle in &asleep {
            if let Some(rigid) = world.bodies.get_mut(handle) {
                rigid.sleep();
            }
        }
        asleep
    }

    /// Wakes those of `asleep` that an awake body kept in the simulation, as one that has only just left their
    /// island can. Rapier would go on moving them while calling them asleep.
    pub(crate) fn wake_disturbed(&mut self, asleep: &[RigidBodyHandle]) {
        if !asleep.is_empty() {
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

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_wakes_a_box_that_was_put_to_sleep_on_a_floor() {
        let mut bare = Bare::with_floor();
        bare.0.step();
        let block = bare.add(body_at(0.0, 0.5, 0.0).sleeping(true), cube(1.0));
        assert!(!bare.after(1, block).is_sleeping());
    }
}
