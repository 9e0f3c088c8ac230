//! Brings rapier's joints up to date with the edits.
//!
//! Rapier is never asked to wake bodies for a joint: it would do so in the order of a hash set.

use std::borrow::Cow;

use rapier3d::prelude::{PhysicsWorld, RigidBodyBuilder};
use smallvec::SmallVec;

use super::super::Simulation;
use super::load::last_impulse;
use super::lower::{Plan, lower};
use super::{Joint, Part, colliders};
use crate::corrections::joints::{
    Alignment, Assembly, MotorIntegral, Span, Wakefulness, scale_acceleration_springs, set_joint_slot,
    shift_into_line,
};
use crate::corrections::recycling::redo_contacts;
use crate::scene::Scene;

impl Simulation {
    pub(in super::super) fn drop_removed_joints(&mut self) {
        let world = &mut *self.solver;
        for handle in self.joints.removed.drain(..) {
            if let Some(part) = world.impulse_joints.remove(handle, false) {
                [part.body1(), part.body2()]
                    .into_iter()
                    .for_each(|it| self.joints.assemblies.dissolve(world, it));
            }
        }
    }

    pub(in super::super) fn mirror_joints(&mut self, scene: &Scene) {
        let mut under_way = Vec::new();
        while let Some(slot) = self.joints.edited.pop() {
            if self
                .mirror_joint(scene, slot)
                .is_some_and(|it| it.alignment.is_under_way() || it.winches.is_under_way())
            {
                under_way.push(slot);
            }
        }
        under_way.into_iter().for_each(|slot| self.joints.edited.push(slot));
        self.joints.assemblies.rebuild(&mut self.solver);
    }

    fn mirror_joint(&mut self, scene: &Scene, slot: usize) -> Option<&Joint> {
        let desc = &self.joints.joints.get(slot)?.desc;
        let (body, connected) = (desc.body, desc.connected);
        let second = self.joint_end(scene, body)?;
        let first = match connected {
            Some(connected) => self.joint_end(scene, connected)?,
            None => *self
                .joints
                .ground
                .get_or_insert_with(|| self.solver.bodies.insert(RigidBodyBuilder::fixed())),
        };
        let (world, joint) = (&mut *self.solver, self.joints.joints.get_mut(slot)?);
        let is_new = joint.ends.replace([first, second]).is_none();
        self.joints.transmissions.set(slot, &joint.desc, [first, second]);
        // The lighter body is the one that the joint moves.
        let bodies = colliders(&joint.desc).filter_map(|id| self.bodies.get(id.index()));
        let lighter = bodies
            .filter(|body| body.is_dynamic())
            .min_by(|a, b| a.desc.mass.mass.total_cmp(&b.desc.mass.mass));
        joint.force_scale = lighter.map_or(1.0, |body| body.mass_scale());

        // A body that is put to sleep is not reported as moved, so it must stay where it is.
        if let [true, _] =
            Alignment::is_needed(&joint.desc, &joint.posed(&world.bodies, world.gravity)?, is_new)
            && !colliders(&joint.desc).any(|id| self.journal.sleepers.contains(&id))
        {
            shift_into_line(world, &joint.desc, [first, second], slot);
        }
        let (substep, old_spans) = (joint.substep(world, &self.joints.assemblies), joint.spans(world));
        let mass = self.joints.assemblies.of([first, second]).map_or(0.0, Assembly::mass);
        let mut plans = joint.plan(world, is_new, substep, mass)?;
        let is_exempt = connected.is_some_and(|connected| self.exemptions.contains(connected, body));
        plans.first_mut()?.data.contacts_enabled = !is_exempt;
        if is_new && is_exempt && world.bodies.get(second)?.is_dynamic() {
            redo_contacts(world, second);
        }
        joint.replace_parts(world, plans, slot);
        // A body that starts asleep can be woken in the middle of a step, without having been prepared.
        joint.linearise(world, substep);
        if is_new || joint.spans(world) != old_spans {
            [first, second].into_iter().for_each(|body| self.joints.assemblies.dissolve(world, body));
        }
        let is_adjusted = |part: &Part| part.row.is_some() || !part.integrals.is_empty();
        if Wakefulness::concerns(&joint.desc) || joint.socket.is_some() || joint.parts.iter().any(is_adjusted)
        {
            self.joints.prepared.insert(slot as u32);
        } else {
            self.joints.prepared.remove(&(slot as u32));
        }
        Some(joint)
    }
}

impl Joint {
    /// The parts for the next step: of the joint as it was described, changed by the corrections under way.
    fn plan(&mut self, world: &PhysicsWorld, is_new: bool, substep: f32, mass: f32) -> Option<Vec<Plan>> {
        let (posed, dt) = (self.posed(&world.bodies, world.gravity)?, world.integration_parameters.dt);
        self.alignment.update(&self.desc, &posed, is_new, dt);
        if self.winches.is_under_way() {
            let load = last_impulse(world, &self.parts) * (1.0 / substep);
            self.winches.update(&self.desc, &posed, load, mass, dt);
        }
        let mut desc = Cow::Borrowed(&self.desc);
        self.alignment.loosen_rods(&mut desc, &posed);
        self.winches.apply(&mut desc, &self.desc, self.force_scale);
        // A backup would hold the body to where a moving bound was.
        if !self.winches.is_moving() {
            self.overloaded.apply(&mut desc, substep, self.force_scale);
        }

        let (mut plans, socket) = lower(&desc, &posed, self.force_scale);
        if self.winches.is_moving() {
            plans.iter_mut().flat_map(|plan| &mut plan.integrals).for_each(MotorIntegral::make_gentle);
        }
        let main = &mut plans.first_mut()?.data;
        self.alignment.slow_down(main);
        (self.locked, self.socket) = (main.locked_axes, socket);
        let posed = self.posed(&world.bodies, world.gravity)?;
        for plan in plans.iter_mut().filter(|plan| plan.row.is_none()) {
            scale_acceleration_springs(&posed, &mut plan.data);
        }
        Some(plans)
    }

    fn replace_parts(&mut self, world: &mut PhysicsWorld, plans: Vec<Plan>, slot: usize) -> Option<()> {
        let [first, second] = self.ends?;
        for part in self.parts.drain(plans.len().min(self.parts.len())..) {
            world.impulse_joints.remove(part.handle, false);
        }
        for (position, Plan { mut data, row, mut integrals }) in plans.into_iter().enumerate() {
            set_joint_slot(&mut data, slot);
            let row = row.map(Box::new);
            let Some(part) = self.parts.get_mut(position) else {
                let handle = world.impulse_joints.insert(first, second, data, false);
                self.parts.push(Part { handle, row, integrals });
                continue;
            };
            let old = world.impulse_joints.get_mut(part.handle, false)?;
            // Soft limits and motor integrals read their motor's last impulse.
            for (new, old) in data.motors.iter_mut().zip(&old.data.motors) {
                new.impulse = old.impulse;
            }
            for integral in &mut integrals {
                part.integrals.iter().for_each(|old| integral.follow(old));
            }
            (old.data, part.row, part.integrals) = (data, row, integrals);
        }
        Some(())
    }

    /// All that the joint's assembly depends on, besides masses.
    fn spans(&self, world: &PhysicsWorld) -> SmallVec<[Span; 1]> {
        let parts = self.parts.iter().filter_map(|part| world.impulse_joints.get(part.handle));
        parts.map(|part| Span::of(&part.data)).filter(Span::is_bounded).collect()
    }
}
