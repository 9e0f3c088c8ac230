//! Forces. Rapier keeps one on each body until it is reset. Between steps that is the ambient force, and a step adds
//! the force that is for it alone.

use physics_design::SimulationReport;
use physics_design::glam::Vec3;
use rapier3d::prelude::RigidBody;

use super::Simulation;
use crate::corrections::overflow::limit_load;

impl Simulation {
    /// Leaves in the journal, in place of each force, the ambient one to go back to.
    pub(super) fn add_forces(&mut self, dt: f32, report: &mut SimulationReport) {
        for &(id, force, torque) in &self.journal.ambient_forces {
            if let Some(body) = self.bodies.get(id.index()).filter(|body| body.id == id)
                && let Some(rigid) = body.handle.and_then(|handle| self.solver.bodies.get_mut(handle))
            {
                let (force, torque) =
                    limit_load(rigid, body.mass_scale(), force, torque, dt).unwrap_or_default();
                replace(rigid, force, torque);
            }
        }
        for (id, force, torque) in &mut self.journal.forces {
            let Some(body) = self.bodies.get_mut(id.index()) else { continue };
            let Some(rigid) = body.handle.and_then(|handle| self.solver.bodies.get_mut(handle)) else {
                continue;
            };
            let load = limit_load(rigid, body.mass_scale(), *force, *torque, dt);
            (*force, *torque) = (rigid.user_force(), rigid.user_torque());
            match load {
                Some((force, torque)) => {
                    rigid.add_force(force, false);
                    rigid.add_torque(torque, false);
                }
                None => {
                    body.reported_at = self.steps;
                    report.diverged.push(*id);
                }
            }
        }
    }

    pub(super) fn remove_forces(&mut self) {
        for (id, force, torque) in self.journal.forces.drain(..) {
            let handle = self.bodies.get(id.index()).and_then(|body| body.handle);
            if let Some(rigid) = handle.and_then(|handle| self.solver.bodies.get_mut(handle)) {
                replace(rigid, force, torque);
            }
        }
    }
}

#[inline]
fn replace(rigid: &mut RigidBody, force: Vec3, torque: Vec3) {
    rigid.reset_forces(false);
    rigid.reset_torques(false);
    rigid.add_force(force, false);
    rigid.add_torque(torque, false);
}
