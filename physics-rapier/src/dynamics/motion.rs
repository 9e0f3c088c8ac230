//! Reads the result of a step: holds bodies to their limits, moves them in the scene, and reports them.

use physics_design::glam::Vec3;
use physics_design::{BodyMotion, ColliderId, Pose, SimulationReport, Velocity};
use rapier3d::prelude::{RigidBody, RigidBodyHandle};

use super::Simulation;
use super::body::collider_slot;
use crate::convert::from_rapier_pose;
use crate::corrections::recycling::needs_fresh_contacts;
use crate::corrections::rolling::{lost_spin, may_be_lifted};
use crate::corrections::sleep_thresholds::{is_still, set_standing};
use crate::corrections::speed_limits::{exceeds_limits, hold_to_limits};
use crate::corrections::spin_energy::spin_without_gain;
use crate::scene::Scene;
use crate::share::share;

/// A smaller correction, in rad/s, is not worth waking a body for.
const FELT_SPIN: f32 = 1e-3;

/// Where a step leaves a body, and how it moves then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub(crate) pose: Pose,
    pub(crate) velocity: Velocity,
}

impl Outcome {
    #[inline]
    fn of(rigid: &RigidBody) -> Self {
        Self {
            pose: from_rapier_pose(rigid.position()),
            velocity: Velocity::new(rigid.linvel(), rigid.angvel()),
        }
    }
}

/// Lists that a step fills and empties again. They are kept for their memory.
#[derive(Clone, Default)]
pub(super) struct Lists {
    /// Rapier's active bodies, and for each its spin if that needs correcting.
    active: Vec<RigidBodyHandle>,
    spins: Vec<Option<Vec3>>,
    still_moving: Vec<RigidBodyHandle>,
    standing: Vec<RigidBodyHandle>,
    loaded: Vec<RigidBodyHandle>,
}

impl Simulation {
    /// Rapier's, unless a correction has replaced it.
    #[inline]
    pub(crate) fn outcome(&self, body: ColliderId, rigid: &RigidBody) -> Outcome {
        self.outcomes.get(&body).copied().unwrap_or_else(|| Outcome::of(rigid))
    }

    /// Reports the bodies that rapier switched off because their pose or bounds stopped being finite.
    pub(super) fn report_quarantine(&mut self, report: &mut SimulationReport) {
        let world = &mut *self.solver;
        let parents = world
            .quarantine()
            .colliders()
            .iter()
            .filter_map(|&collider| world.colliders.get(collider)?.parent());
        let handles: Vec<RigidBodyHandle> =
            world.quarantine().bodies().iter().copied().chain(parents).collect();
        for handle in handles {
            let Some(rigid) = world.bodies.get_mut(handle) else { continue };
            let Some(body) = collider_slot(rigid).and_then(|slot| self.bodies.get_mut(slot)) else {
                continue;
            };
            if !body.is_dynamic() {
                // It only caught a velocity from a body that touched it. Its pose is the game's.
                rigid.set_enabled(true);
            } else if std::mem::replace(&mut body.reported_at, self.steps) != self.steps {
                report.diverged.push(body.id);
            }
        }
    }

    /// The spin that a body ends the step with, if that is not its outcome's.
    #[inline]
    fn corrected_spin(&self, scene: &Scene, handle: RigidBodyHandle) -> Option<Vec3> {
        let world = &*self.solver;
        let rigid = world.bodies.get(handle).filter(|rigid| rigid.is_dynamic())?;
        let body = self.bodies.get(collider_slot(rigid)?)?;
        let (mut outcome, mut spin) = (self.outcome(body.id, rigid), None);
        if may_be_lifted(body, rigid) {
            let regained = lost_spin(world, handle, rigid, body.velocity.angular);
            if regained.length_squared() > FELT_SPIN * FELT_SPIN {
                outcome.velocity.angular += regained;
                spin = Some(outcome.velocity.angular);
            }
        }
        spin_without_gain(world, handle, body, scene.collider(body.id.index())?.pose, outcome).or(spin)
    }

    pub(super) fn report_motion(&mut self, scene: &mut Scene, dt: f32, report: &mut SimulationReport) {
        let first = report.bodies.len();
        let mut lists = std::mem::take(&mut self.lists);
        let Lists { active, spins, still_moving, standing, loaded } = &mut lists;
        active.extend(self.solver.islands.active_bodies());
        share(active, 128, spins, |&handle, spins| spins.push(self.corrected_spin(scene, handle)));
        let world = &mut *self.solver;
        for (handle, spin) in active.drain(..).zip(spins.drain(..)) {
            let Some(rigid) = world.bodies.get(handle) else { continue };
            let Some(slot) = collider_slot(rigid) else { continue };
            let Some((body, before)) = self.bodies.get_mut(slot).zip(scene.collider(slot)) else { continue };
            if !rigid.is_dynamic() {
                let seems_to_move = !rigid.vels().is_zero() && rigid.activation().time_until_sleep > 0.0;
                standing.extend(Some(handle).filter(|_| seems_to_move && body.reported_at != self.steps));
                continue;
            }
            if std::mem::replace(&mut body.reported_at, self.steps) == self.steps {
                continue;
            }
            if !rigid.vels().is_finite() {
                report.diverged.push(body.id);
                continue;
            }
            let (before, corrected) = (before.pose, self.outcomes.remove(&body.id));
            let Outcome { mut pose, mut velocity } = corrected.unwrap_or_else(|| Outcome::of(rigid));
            let mut is_edited = corrected.is_some() || spin.is_some();
            velocity.angular = spin.unwrap_or(velocity.angular);
            body.velocity = velocity;
            body.edits.pose |= corrected.is_some();
            body.edits.velocity |= is_edited;
            if exceeds_limits(body.velocity, &body.desc.settings) {
                (pose, is_edited) = (hold_to_limits(body, before, pose, dt), true);
            }
            if is_edited || needs_fresh_contacts(body, dt) != body.has_fresh_contacts {
                self.journal.bodies.push(slot);
            }
            if rigid.activation().time_since_can_sleep > 0.0 && !is_still(&body.desc, before, pose, dt) {
                still_moving.push(handle);
            }
            if body.ballast.is_watched() {
                loaded.push(handle);
            }
            scene.set_pose(body.id, pose);
            report.bodies.push(BodyMotion::new(body.id, pose, body.velocity, false));
        }
        for handle in standing.drain(..) {
            set_standing(&mut world.bodies[handle], true);
        }
        for handle in still_moving.drain(..) {
            world.islands.wake_up(&mut world.bodies, handle, true);
        }

        loaded.drain(..).for_each(|handle| _ = self.follow_load(handle));
        self.lists = lists;

        // What is left was asleep, and has been swept along by something fast.
        while let Some((id, Outcome { pose, velocity })) = self.outcomes.pop_first() {
            if let Some(body) = self.bodies.get_mut(id.index())
                && std::mem::replace(&mut body.reported_at, self.steps) != self.steps
            {
                (body.velocity, body.edits.pose) = (velocity, true);
                self.journal.bodies.push(id.index());
                scene.set_pose(id, pose);
                report.bodies.push(BodyMotion::new(id, pose, velocity, false));
            }
        }

        let awake_count = report.bodies.len() - first;
        for id in self.awake.drain(..) {
            if let Some(body) =
                self.bodies.get_mut(id.index()).filter(|body| body.id == id && body.is_dynamic())
                && std::mem::replace(&mut body.reported_at, self.steps) != self.steps
                && let Some(collider) = scene.collider(id.index())
            {
                body.velocity = Velocity::ZERO;
                report.bodies.push(BodyMotion::new(id, collider.pose, Velocity::ZERO, true));
            }
        }
        self.awake.extend(report.bodies[first..][..awake_count].iter().map(|motion| motion.collider));
    }
}
