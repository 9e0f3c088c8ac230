//! Reads the result of a step: holds bodies to their limits, moves them in the scene, and reports them.

use physics_design::glam::{Quat, Vec3};
use physics_design::{BodyMotion, BodySettings, Pose, SimulationReport, Velocity};
use rapier3d::prelude::RigidBodyHandle;

use super::body::collider_slot;
use super::sleep::set_standing;
use super::{Body, Simulation};
use crate::convert::from_rapier_pose;
use crate::scene::Scene;

/// Rounding may take a speed this far over its limit.
const LIMIT_TOLERANCE: f32 = 1.0001;

impl Simulation {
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

    pub(super) fn report_motion(&mut self, scene: &mut Scene, dt: f32, report: &mut SimulationReport) {
        let first = report.bodies.len();
        let world = &mut *self.solver;
        let (mut restless, mut standing) = (Vec::new(), Vec::new());
        for handle in world.islands.active_bodies() {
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
            // A body that was stopped short has its pose in the scene already.
            let (before, mut pose) = (before.pose, from_rapier_pose(rigid.position()));
            body.velocity = Velocity::new(rigid.linvel(), rigid.angvel());
            if body.edits.pose {
                pose = before;
            }
            if exceeds_limits(body.velocity, &body.desc.settings) {
                pose = hold_to_limits(body, before, pose, dt);
                self.journal.bodies.push(slot);
            }
            if rigid.activation().time_since_can_sleep > 0.0 && !is_still(body, before, pose, dt) {
                restless.push(handle);
            }
            scene.set_pose(body.id, pose);
            report.bodies.push(BodyMotion::new(body.id, pose, body.velocity, false));
        }
        for handle in standing {
            set_standing(&mut world.bodies[handle], true);
        }
        for handle in restless {
            world.islands.wake_up(&mut world.bodies, handle, true);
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

#[inline]
fn exceeds_limits(velocity: Velocity, settings: &BodySettings) -> bool {
    let exceeds = |squared: f32, limit: f32| squared > limit * limit * LIMIT_TOLERANCE;
    exceeds(velocity.linear.length_squared(), settings.max_linear_speed)
        || exceeds(velocity.angular.length_squared(), settings.max_angular_speed)
}

/// Slows a body to its limits, and returns the pose that it could have reached within them.
fn hold_to_limits(body: &mut Body, before: Pose, after: Pose, dt: f32) -> Pose {
    let (settings, center) = (body.desc.settings, body.desc.mass.center);
    let limited = |vector: Vec3, limit: f32| vector.as_dvec3().clamp_length_max(f64::from(limit)).as_vec3();
    body.velocity.linear = limited(body.velocity.linear, settings.max_linear_speed);
    body.velocity.angular = limited(body.velocity.angular, settings.max_angular_speed);
    (body.edits.velocity, body.edits.pose) = (true, true);

    let start = before.transform_point(center);
    let travel = limited(after.transform_point(center) - start, settings.max_linear_speed * dt);
    let turn = after.rotation * before.rotation.conjugate();
    let turn = (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis();
    let turn = Quat::from_scaled_axis(limited(turn, settings.max_angular_speed * dt));
    let rotation = (turn * before.rotation).normalize();
    Pose::new(start + travel - rotation * center, rotation)
}

/// Whether a step's motion was within the sleep thresholds. Poses tell that better than velocities, which hum
/// under load.
#[inline]
fn is_still(body: &Body, before: Pose, after: Pose, dt: f32) -> bool {
    let Some(sleep) = body.desc.settings.sleep else { return false };
    let center = body.desc.mass.center;
    let travel = after.position - before.position + (after.rotation * center - before.rotation * center);
    let turn = 2.0 * (after.rotation * before.rotation.conjugate()).xyz().length();
    travel.length() <= sleep.linear_speed * dt && turn <= sleep.angular_speed * dt
}
