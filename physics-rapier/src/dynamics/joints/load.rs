//! The force and torque that a joint carried: its last substep's, plus what the earlier substeps did differently.

use physics_design::{JointId, JointLoad};

use super::super::Simulation;
use super::rows::{Ends, Wrench};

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
