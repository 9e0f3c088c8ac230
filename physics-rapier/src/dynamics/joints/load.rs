//! The force and torque that a joint carried: its last substep's, plus what the earlier substeps did differently.

use physics_design::{JointId, JointLoad};
use rapier3d::prelude::PhysicsWorld;

use super::super::Simulation;
use super::Joints;
use super::rows::{Ends, Wrench};

impl Joints {
    /// Comes before the step length becomes `dt`. A sleeping joint keeps the impulse of its last substep, which
    /// must go on standing for the same force when substeps change in length.
    pub(crate) fn rescale_resting_impulses(&self, world: &mut PhysicsWorld, dt: f32) {
        let parameters = &world.integration_parameters;
        let substep = dt / parameters.num_solver_iterations as f32;
        let factor = substep / (parameters.dt / self.transients.substeps());
        if factor == 1.0 {
            return;
        }
        for (_, part) in world.impulse_joints.iter_mut() {
            let is_resting = |body| world.bodies.get(body).is_none_or(|it| it.is_fixed() || it.is_sleeping());
            if is_resting(part.body1()) && is_resting(part.body2()) {
                part.impulses.iter_mut().for_each(|impulse| *impulse *= factor);
                part.data.limits.iter_mut().for_each(|limit| limit.impulse *= factor);
                part.data.motors.iter_mut().for_each(|motor| motor.impulse *= factor);
            }
        }
    }
}

impl Simulation {
    pub(super) fn joint_load(&self, id: JointId) -> JointLoad {
        let (world, transients) = (&*self.solver, &self.joints.transients);
        let Some(joint) = self.joints.joints.get(id.index()) else { return JointLoad::default() };
        let (mut total, mut anchor) = (Wrench::default(), None);
        for (handle, part) in
            joint.parts.iter().filter_map(|part| Some((part.handle, world.impulse_joints.get(part.handle)?)))
        {
            let Some((first, second)) = world.bodies.get(part.body1()).zip(world.bodies.get(part.body2()))
            else {
                continue;
            };
            let ends = Ends::new(first, second);
            let placed = ends.place(&part.data);
            let impulse = placed.last_impulse(part) * transients.substeps() + transients.of(world, handle);
            let position = placed.frames[1].position;
            total = total + impulse.shifted(position - *anchor.get_or_insert(position));
        }
        let Wrench { linear, angular } =
            total * (1.0 / (world.integration_parameters.dt * joint.force_scale));
        if linear.is_finite() && angular.is_finite() {
            JointLoad::new(linear, angular)
        } else {
            JointLoad::default()
        }
    }
}
