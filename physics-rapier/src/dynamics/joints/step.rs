//! What is done for the joints before and after each step.

use rapier3d::prelude::PhysicsWorld;

use super::super::{Simulation, collider_slot};
use super::load::last_impulse;
use super::{Joint, Joints};
use crate::corrections::joints::{
    Assemblies, Assembly, Findings, MotorIntegral, Posed, Stepped, strain, top_speed,
};
use crate::corrections::recycling::hook_while_settling;
use crate::scene::Scene;

impl Simulation {
    /// Readies the joints for a step, once all else is. The bodies edited for it are in `awake` from `first_edited`.
    pub(in super::super) fn prepare_joints(&mut self, first_edited: usize) {
        let (world, Joints { joints, prepared, assemblies, transients, transmissions, awake, .. }) =
            (&mut *self.solver, &mut self.joints);
        if world.impulse_joints.is_empty() {
            return;
        }
        // Bodies that rapier has yet to wake are at rest, or have just been edited or moved.
        let edited = self.awake[first_edited..].iter().chain(self.journal.targets.iter().map(|(id, _)| id));
        let edited = edited.filter_map(|id| self.bodies.get(id.index())?.handle);
        awake.extend(world.islands.active_bodies().chain(edited));
        let top_speed = match prepared.is_empty() {
            true => f32::INFINITY,
            false => top_speed(awake.iter().filter_map(|&body| world.bodies.get(body)), world),
        };
        for &slot in prepared.iter() {
            if let Some(joint) = joints.get_mut(slot as usize) {
                joint.prepare(world, assemblies, top_speed);
            }
        }
        awake.retain(|&body| assemblies.of([body]).is_some());
        for &handle in awake.iter() {
            if let Some(body) =
                world.bodies.get(handle).and_then(collider_slot).and_then(|it| self.bodies.get(it))
            {
                hook_while_settling(world, body);
            }
        }
        assemblies.prepare(world, awake);
        transmissions.begin_step(world);
        transients.begin_step(world, awake);
        awake.clear();
    }

    /// Looks at how the joints fared in a step. It changes nothing in rapier.
    pub(in super::super) fn finish_joints(&mut self) {
        let (world, Joints { joints, edited, assemblies, .. }) = (&*self.solver, &mut self.joints);
        if world.impulse_joints.is_empty() {
            return;
        }
        let (cap, dt) =
            (world.integration_parameters.max_corrective_velocity(), world.integration_parameters.dt);
        assemblies.finish(world, |assembly, substep| {
            let mut findings = Findings::default();
            for &slot in &assembly.joints {
                let is_of_interest = |it: &&mut Joint| assembly.heeds_strain || it.may_be_overloaded(world);
                let Some(joint) = joints.get_mut(slot).filter(is_of_interest) else { continue };
                let Some(posed) = joint.posed(&world.bodies, world.gravity) else { continue };
                let impulse = || last_impulse(world, &joint.parts);
                if joint.overloaded.update(&joint.desc, &posed, impulse, cap, [dt, substep]) {
                    edited.push(slot);
                }
                if assembly.heeds_strain && !joint.alignment.is_under_way() {
                    findings.strain = findings.strain.max(joint.strain(world, &posed, substep));
                    findings.is_winched |= joint.winches.is_moving();
                }
            }
            findings
        });
    }

    /// Completes a step for the gears, racks and pulleys. The scene still has the poses from before it.
    pub(in super::super) fn solve_transmissions(&mut self, scene: &Scene) {
        let Joints { assemblies, transmissions, .. } = &mut self.joints;
        if !transmissions.is_empty() {
            let (world, bodies, outcomes) = (&*self.solver, &self.bodies, &self.outcomes);
            let solved = transmissions.solve(&Stepped { world, scene, bodies, outcomes, assemblies });
            self.outcomes.extend(solved);
        }
    }

    /// Comes once the scene has the poses with which the step ends.
    pub(in super::super) fn finish_transmissions(&mut self, scene: &Scene) {
        self.joints.transmissions.end_step(&mut self.solver, scene);
    }
}

impl Joint {
    /// The length of the last substep that simulated the joint, or of a usual one, in seconds.
    pub(super) fn substep(&self, world: &PhysicsWorld, assemblies: &Assemblies) -> f32 {
        let parameters = &world.integration_parameters;
        let last = assemblies.of(self.ends.into_iter().flatten()).and_then(Assembly::substep);
        last.unwrap_or(parameters.dt / parameters.num_solver_iterations as f32)
    }

    fn prepare(&mut self, world: &mut PhysicsWorld, assemblies: &Assemblies, top_speed: f32) -> Option<()> {
        let is_awake =
            |body: &_| world.bodies.get(*body).is_some_and(|it| !it.is_fixed() && !it.is_sleeping());
        let awake = self.ends?.into_iter().find(is_awake)?;
        let (dt, substep) = (world.integration_parameters.dt, self.substep(world, assemblies));
        let posed = self.posed(&world.bodies, world.gravity)?;
        if let Some(socket) = &self.socket {
            let main = &mut world.impulse_joints.get_mut(self.parts.first()?.handle, false)?.data;
            socket.apply(main, &self.desc, &posed, top_speed, dt);
        }
        for part in self.parts.iter_mut().filter(|part| part.row.is_some() || !part.integrals.is_empty()) {
            let (data, row) =
                (&mut world.impulse_joints.get_mut(part.handle, false)?.data, part.row.as_deref());
            row.into_iter().for_each(|row| row.apply(data, &self.desc, &posed, dt, substep));
            part.integrals.iter_mut().for_each(|integral| integral.apply(data, row, &posed, dt, substep));
        }
        if self.wakefulness.update(&self.desc, &posed, dt) {
            world.islands.wake_up(&mut world.bodies, awake, true);
        }
        Some(())
    }

    /// Whether a limit has a backup, or has acted in the last substep.
    fn may_be_overloaded(&self, world: &PhysicsWorld) -> bool {
        let mut parts = self.parts.iter().filter_map(|part| world.impulse_joints.get(part.handle));
        !self.overloaded.is_empty()
            || parts.any(|part| part.data.limits.iter().any(|limit| limit.impulse != 0.0))
    }

    /// How far the solver fell short in the last step, as a multiple of what is tolerated.
    fn strain(&self, world: &PhysicsWorld, posed: &Posed<'_>, substep: f32) -> f32 {
        let parts = self.parts.iter().filter_map(|part| world.impulse_joints.get(part.handle));
        let of_springs = parts.map(|part| strain::of_springs(&world.bodies, part, substep));
        // A driven wheel always slips a little, and is not worth the substeps.
        let integrals = self.parts.iter().flat_map(|part| &part.integrals);
        let hoists = integrals.filter(|integral| !integral.is_angular() || self.winches.is_moving());
        of_springs
            .chain(hoists.map(MotorIntegral::strain))
            .fold(strain::of_limits(&self.desc, posed), f32::max)
    }

    /// Sets the linearised rows alone.
    pub(super) fn linearise(&self, world: &mut PhysicsWorld, substep: f32) -> Option<()> {
        let posed = self.posed(&world.bodies, world.gravity)?;
        if let Some(socket) = &self.socket {
            let main = &mut world.impulse_joints.get_mut(self.parts.first()?.handle, false)?.data;
            socket.apply(main, &self.desc, &posed, f32::INFINITY, world.integration_parameters.dt);
        }
        for part in &self.parts {
            if let Some(row) = &part.row {
                let data = &mut world.impulse_joints.get_mut(part.handle, false)?.data;
                row.apply(data, &self.desc, &posed, world.integration_parameters.dt, substep);
            }
        }
        Some(())
    }
}
