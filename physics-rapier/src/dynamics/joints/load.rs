//! The force and torque that a joint carried: its last substep's, plus what the earlier substeps did differently.
//!
//! All parts of a joint have their second frame at its body's anchor, so their wrenches simply add.

use physics_design::JointLoad;
use physics_design::glam::Vec3;
use rapier3d::prelude::{ImpulseJointHandle, PhysicsWorld};

use super::{Joints, Part};
use crate::corrections::joints::{Rows, Wrench};

impl Joints {
    pub(super) fn load(&self, world: &PhysicsWorld, slot: usize) -> Option<JointLoad> {
        let joint = self.joints.get(slot)?;
        if let Some(load) = self.transmissions.load(slot) {
            let [force, torque] = [load.force, load.torque].map(|it| it / joint.force_scale);
            return (force.is_finite() && torque.is_finite()).then(|| JointLoad::new(force, torque));
        }
        let assembly = self.assemblies.of(joint.ends?)?;
        let (substep, dt) = (assembly.substep()?, world.integration_parameters.dt);
        let of_part = |part| {
            let transient = self.transients.of(world, &self.assemblies, part);
            last_of_part(world, part) * (1.0 / substep) + transient * (1.0 / dt)
        };
        let of_parts: Wrench = joint.parts.iter().map(|part| of_part(part.handle)).sum();
        // What a tether carried would otherwise have gone through every joint of its run.
        let tethers = assembly.tethers_over(slot);
        let of_tethers: Vec3 = tethers
            .map(|(tether, is_in_order)| of_part(tether).linear * if is_in_order { 1.0 } else { -1.0 })
            .sum();
        let [force, torque] =
            [of_parts.linear + of_tethers, of_parts.angular].map(|it| it / joint.force_scale);
        (force.is_finite() && torque.is_finite()).then(|| JointLoad::new(force, torque))
    }
}

/// What `parts` gave their joint's body in the last substep.
pub(super) fn last_impulse(world: &PhysicsWorld, parts: &[Part]) -> Wrench {
    parts.iter().map(|part| last_of_part(world, part.handle)).sum()
}

fn last_of_part(world: &PhysicsWorld, part: ImpulseJointHandle) -> Wrench {
    let part = world.impulse_joints.get(part);
    part.and_then(|part| Some(Rows::of(&world.bodies, part)?.last_impulse(part))).unwrap_or_default()
}
