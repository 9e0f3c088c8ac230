//! The order of one simulated step.

use std::sync::PoisonError;

use physics_design::SimulationReport;
use physics_design::glam::Vec3;
use rapier3d::prelude::{ColliderHandle, PhysicsWorld};

use super::body::collider_slot;
use super::{Body, Simulation};
use crate::contact::Hooks;
use crate::convert::to_rapier_pose;
use crate::corrections::sleep_thresholds::{set_standing, set_thresholds};
use crate::corrections::stiffness::follow_substeps;
use crate::corrections::threads::without_blocking_a_pool;
use crate::scene::Scene;
use crate::slots::SparseSlots;

impl Simulation {
    pub(crate) fn step(&mut self, scene: &mut Scene, dt: f32, report: &mut SimulationReport) {
        self.retrace_strides(scene, dt);
        let is_busy = self.dynamic_count > 0 || !self.soft.is_empty();
        let is_needed = std::mem::replace(&mut self.was_busy, is_busy) || is_busy;
        if is_needed {
            self.simulate(scene, dt, report);
        }
        for position in 0..self.journal.targets.len() {
            let (id, target) = self.journal.targets[position];
            scene.set_pose(id, target);
            if !is_needed {
                self.note_pose(scene, id);
            }
        }
        self.journal.targets.clear();
        self.journal.ambient_forces.clear();
        scene.drops.clear();
    }

    fn simulate(&mut self, scene: &mut Scene, dt: f32, report: &mut SimulationReport) {
        self.steps = self.steps.wrapping_add(1);
        self.set_step_length(dt);
        follow_substeps(&mut self.solver.integration_parameters);
        let first_edited = self.awake.len();
        let active_pairs = self.find_active_pairs(scene, &self.awake);
        self.mirror(scene);
        let asleep = self.force_sleep(scene);
        self.start_kinematic_moves();
        self.add_forces(dt, report);
        let turned = self.add_surface_torques(scene, &active_pairs, dt);
        self.prepare_joints(first_edited);
        self.soft.mirror(&mut self.solver, |id| self.bodies.get(id.index())?.handle);

        self.run_rapier(scene, dt);
        self.journal.has_patch = false;

        self.finish_joints();
        self.soft.read(&mut self.solver);
        self.wake_disturbed(&asleep);
        self.report_quarantine(report);
        let (world, bodies) = (&*self.solver, &self.bodies);
        let velocity_before = |collider, point| velocity_before(world, bodies, collider, point);
        let first_begun = report.contacts_begun.len();
        self.contacts.update(world, scene, &mut self.events, velocity_before, report);
        let pressed = self.redo_flat_impacts(scene, &report.contacts_begun[first_begun..]);
        let (world, bodies) = (&*self.solver, &self.bodies);
        let velocity_before = |collider, point| self::velocity_before(world, bodies, collider, point);
        report
            .contacts_begun
            .extend(pressed.into_iter().filter_map(|it| self.contacts.begin(world, it, velocity_before)));
        self.give_redone_impulses(&mut report.contacts_begun[first_begun..]);
        self.note_heavy_contacts(scene, &report.contacts_begun[first_begun..]);
        self.solve_transmissions(scene);
        self.stop_tunnelling(scene);
        self.report_motion(scene, dt, report);
        // Each of these puts back the forces that it found, so they undo the additions in reverse.
        self.finish_transmissions(scene);
        self.remove_surface_torques(&turned);
        self.remove_forces();
    }

    /// With a `dt` of 0, rapier only takes in edits and finds contacts.
    pub(crate) fn run_rapier(&mut self, scene: &Scene, dt: f32) {
        let substeps = self.solver.integration_parameters.num_solver_iterations as f32;
        self.dispatch.prepare(&mut self.solver.narrow_phase, &self.forms, substeps, self.journal.has_patch);
        let step_length = std::mem::replace(&mut self.solver.integration_parameters.dt, dt);
        let hooks = Hooks { scene, exemptions: &self.exemptions, dt, substeps };
        without_blocking_a_pool(|| self.solver.step_with_events(&hooks, &self.events));
        self.solver.integration_parameters.dt = step_length;
        self.soft
            .take_tears(&self.solver, self.events.tears.get_mut().unwrap_or_else(PoisonError::into_inner));
    }

    fn set_step_length(&mut self, dt: f32) {
        let world = &mut *self.solver;
        if dt > std::mem::replace(&mut world.integration_parameters.dt, dt) {
            for body in self.bodies.values() {
                if body.desc.settings.sleep.is_some_and(|sleep| sleep.time < 1.5 * dt)
                    && let Some(rigid) = body
                        .handle
                        .filter(|_| body.is_dynamic())
                        .and_then(|handle| world.bodies.get_mut(handle))
                {
                    set_thresholds(rigid, body.desc.settings.sleep, dt);
                }
            }
        }
    }

    fn start_kinematic_moves(&mut self) {
        for &(id, target) in &self.journal.targets {
            let Some(body) = self.bodies.get_mut(id.index()) else { continue };
            let world = &mut *self.solver;
            if let Some(rigid) = body.handle.and_then(|handle| world.bodies.get_mut(handle)) {
                // Of the two quaternions of a rotation, the one that makes the body turn the short way.
                let mut target = to_rapier_pose(target);
                if target.rotation.dot(*rigid.rotation()) < 0.0 {
                    target.rotation = -target.rotation;
                }
                if target != *rigid.position() {
                    set_standing(rigid, false);
                    body.reported_at = self.steps;
                }
                rigid.set_next_kinematic_position(target);
            }
        }
    }
}

/// The velocity that a collider had at a point, before the step.
fn velocity_before(
    world: &PhysicsWorld,
    bodies: &SparseSlots<Body>,
    collider: ColliderHandle,
    point: Vec3,
) -> Vec3 {
    let Some(rigid) = world.colliders.get(collider).and_then(|collider| world.bodies.get(collider.parent()?))
    else {
        return Vec3::ZERO;
    };
    match collider_slot(rigid).and_then(|slot| bodies.get(slot)).filter(|body| body.is_dynamic()) {
        Some(body) => body.velocity.linear + body.velocity.angular.cross(point - rigid.center_of_mass()),
        None => rigid.velocity_at_point(point),
    }
}
