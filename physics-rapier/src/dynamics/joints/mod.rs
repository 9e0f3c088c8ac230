//! Joints, each made of one or more of rapier's generic joints, called its parts.
//!
//! `lower` plans the parts, `aim` and `trim` adjust some of them before each step, and `load` reads what they carried.

mod aim;
#[cfg(feature = "serde")]
mod list;
mod load;
mod lower;
mod rows;
mod transient;
mod trim;

use std::collections::BTreeSet;

use physics_design::{ColliderId, IJoints, JointDesc, JointId, JointLoad, Pose, Spring};
use rapier3d::prelude::{
    GenericJoint, ImpulseJointHandle, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};
use smallvec::SmallVec;

use self::aim::Aim;
use self::lower::{Plan, lower};
use self::rows::{Ends, correct_accelerations};
use self::transient::Transients;
use self::trim::Trim;
use super::Simulation;
use crate::convert::from_rapier_pose;
use crate::scene::Scene;
use crate::slots::{SlotQueue, Slots};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Part {
    handle: ImpulseJointHandle,
    aim: Option<Aim>,
    trims: Vec<Trim>,
}

impl Part {
    fn needs_care(&self) -> bool {
        self.aim.is_some() || !self.trims.is_empty()
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Joint {
    desc: JointDesc,
    /// Rapier's first body is the connected one.
    #[cfg_attr(feature = "serde", serde(with = "list"))]
    parts: SmallVec<[Part; 1]>,
    /// The factor between the forces that rapier sees and the real ones.
    force_scale: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Joints {
    joints: Slots<Joint>,
    edited: SlotQueue,
    removed: Vec<ImpulseJointHandle>,
    /// The slots of the joints that need care before each step: those with adjusted parts or a running motor.
    tended: BTreeSet<u32>,
    /// The fixed body that stands for the world.
    ground: Option<RigidBodyHandle>,
    transients: Transients,
}

impl Joints {
    /// Follows a change of a body's mass, which springs in acceleration mode depend on.
    pub(super) fn mass_changed(&mut self, world: &PhysicsWorld, body: RigidBodyHandle) {
        for (.., part) in world.impulse_joints.attached_joints(body) {
            if let Some(slot) = joint_slot(&part.data) {
                self.edited.push(slot);
            }
        }
    }
}

/// The slot of the joint that `part` belongs to. Joints that rapier makes for itself have none.
fn joint_slot(part: &GenericJoint) -> Option<usize> {
    (part.user_data as usize).checked_sub(1)
}

fn colliders(desc: &JointDesc) -> impl Iterator<Item = ColliderId> + use<> {
    desc.connected.into_iter().chain([desc.body])
}

impl IJoints for Simulation {
    fn add_joint(&mut self, id: JointId, desc: &JointDesc) {
        let joint = Joint { desc: desc.clone(), parts: SmallVec::new(), force_scale: 1.0 };
        self.joints.joints.insert(id.index(), joint);
        self.joints.edited.push(id.index());
        colliders(desc).for_each(|collider| self.journal.bodies.push(collider.index()));
    }

    fn set_joint(&mut self, id: JointId, desc: &JointDesc) {
        if let Some(joint) = self.joints.joints.get_mut(id.index()) {
            joint.desc.clone_from(desc);
            self.joints.edited.push(id.index());
            colliders(desc).for_each(|collider| _ = self.edit(collider));
        }
    }

    fn remove_joint(&mut self, id: JointId) {
        if let Some(joint) = self.joints.joints.remove(id.index()) {
            self.joints.removed.extend(joint.parts.iter().map(|part| part.handle));
            self.joints.tended.remove(&(id.index() as u32));
            colliders(&joint.desc).for_each(|collider| _ = self.edit(collider));
        }
    }

    fn load(&self, id: JointId) -> JointLoad {
        self.joint_load(id)
    }
}

impl Simulation {
    /// Rapier is never asked to wake bodies for a joint, here or below: it would do so in the order of a hash set.
    pub(super) fn drop_removed_joints(&mut self) {
        for handle in self.joints.removed.drain(..) {
            self.solver.impulse_joints.remove(handle, false);
        }
    }

    pub(super) fn mirror_joints(&mut self, scene: &Scene) {
        while let Some(slot) = self.joints.edited.pop() {
            self.mirror_joint(scene, slot);
        }
    }

    fn mirror_joint(&mut self, scene: &Scene, slot: usize) -> Option<()> {
        let JointDesc { body, connected, .. } = self.joints.joints.get(slot)?.desc;
        let second = self.rigid_body(scene, body)?;
        let first = match connected {
            Some(connected) => self.rigid_body(scene, connected)?,
            None => *self
                .joints
                .ground
                .get_or_insert_with(|| self.solver.bodies.insert(RigidBodyBuilder::fixed())),
        };
        let joint = self.joints.joints.get_mut(slot)?;
        // The lighter body is the one that the joint moves.
        let bodies = colliders(&joint.desc).filter_map(|id| self.bodies.get(id.index()));
        let lighter = bodies
            .filter(|body| body.is_dynamic())
            .min_by(|a, b| a.desc.mass.mass.total_cmp(&b.desc.mass.mass));
        joint.force_scale = lighter.map_or(1.0, |body| body.mass_scale());

        let world = &mut *self.solver;
        let mut plans = lower(&joint.desc, joint.force_scale);
        let ends = Ends::new(world.bodies.get(first)?, world.bodies.get(second)?);
        correct_accelerations(&ends, &mut plans);
        for part in joint.parts.drain(plans.len().min(joint.parts.len())..) {
            world.impulse_joints.remove(part.handle, false);
        }
        for (position, Plan { mut data, aim, mut trims }) in plans.into_iter().enumerate() {
            data.user_data = slot as u128 + 1;
            let Some(part) = joint.parts.get_mut(position) else {
                joint.parts.push(Part {
                    handle: world.impulse_joints.insert(first, second, data, false),
                    aim,
                    trims,
                });
                continue;
            };
            let old = world.impulse_joints.get_mut(part.handle, false)?;
            // A trim reads its motor's last impulse.
            for (new, old) in data.motors.iter_mut().zip(&old.data.motors) {
                new.impulse = old.impulse;
            }
            for trim in &mut trims {
                part.trims.iter().for_each(|old| trim.follow(old));
            }
            (old.data, part.aim, part.trims) = (data, aim, trims);
        }
        // A body that starts asleep can be woken in the middle of a step, without having been tended.
        joint.aim(world);
        if joint.is_running() || joint.parts.iter().any(Part::needs_care) {
            self.joints.tended.insert(slot as u32);
        } else {
            self.joints.tended.remove(&(slot as u32));
        }
        Some(())
    }

    /// Readies the joints for a step, once all else is. The bodies edited for it are in `awake` from `first_edited`.
    pub(super) fn tend_joints(&mut self, first_edited: usize) {
        let world = &mut *self.solver;
        for &slot in &self.joints.tended {
            if let Some(joint) = self.joints.joints.get_mut(slot as usize) {
                joint.tend(world);
            }
        }
        let edited = self.awake[first_edited..].iter().filter_map(|id| self.bodies.get(id.index())?.handle);
        self.joints.transients.begin_step(world, edited);
    }
}

impl Joint {
    fn tend(&mut self, world: &mut PhysicsWorld) -> Option<()> {
        let main = world.impulse_joints.get(self.parts.first()?.handle)?;
        let handles = [main.body1(), main.body2()];
        let is_awake = |&body: &RigidBodyHandle| {
            world.bodies.get(body).is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
        };
        let awake = handles.into_iter().find(is_awake)?;
        if self.is_running() {
            world.islands.wake_up(&mut world.bodies, awake, true);
        }
        let relative = self.aim(world)?;
        for part in self.parts.iter_mut().filter(|part| !part.trims.is_empty()) {
            let data = &mut world.impulse_joints.get_mut(part.handle, false)?.data;
            part.trims.iter_mut().for_each(|trim| trim.apply(data, relative, &world.integration_parameters));
        }
        Some(())
    }

    /// Aims the parts that need it, and returns the body's frame in the connected one.
    fn aim(&self, world: &mut PhysicsWorld) -> Option<Pose> {
        let main = world.impulse_joints.get(self.parts.first()?.handle)?;
        let (first, second) = (world.bodies.get(main.body1())?, world.bodies.get(main.body2())?);
        let relative_after = |time: f32| {
            let pose = |body: &RigidBody| match time {
                0.0 => from_rapier_pose(body.position()),
                _ => from_rapier_pose(&body.predict_position_using_velocity(time)),
            };
            (pose(second) * self.desc.frame).relative_to(pose(first) * self.desc.connected_frame)
        };
        let (relative, dt) = (relative_after(0.0), world.integration_parameters.dt);
        for part in &self.parts {
            if let Some(aim) = &part.aim {
                let data = &mut world.impulse_joints.get_mut(part.handle, false)?.data;
                aim.apply(data, &self.desc, relative, || relative_after(0.5 * dt));
            }
        }
        Some(relative)
    }

    /// Whether a motor would move it, however slowly, if it did not sleep.
    fn is_running(&self) -> bool {
        let pulls = |spring: Spring| spring.damping > 0.0;
        let mut motors = self.desc.motors.iter();
        motors.any(|motor| {
            motor.target_velocity != 0.0 && motor.max_force > 0.0 && motor.spring.is_none_or(pulls)
        })
    }
}
