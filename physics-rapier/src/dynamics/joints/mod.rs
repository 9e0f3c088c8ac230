//! Joints, each made of one or more of rapier's generic joints, called its parts.
//!
//! `lower` plans the parts, `aim` turns some of them anew before each step, and `load` reads what they carried.

mod aim;
mod load;
mod lower;
mod rows;
mod transient;

use std::collections::BTreeSet;

use physics_design::{ColliderId, IJoints, JointDesc, JointId, JointLoad, Spring};
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use smallvec::SmallVec;

use self::aim::Aim;
use self::lower::{Plan, lower};
use self::rows::{Ends, correct_accelerations};
use self::transient::Transients;
use super::Simulation;
use crate::scene::Scene;
use crate::slots::{SlotQueue, Slots};

#[derive(Clone, Debug)]
struct Part {
    handle: ImpulseJointHandle,
    aim: Option<Aim>,
}

#[derive(Clone, Debug)]
struct Joint {
    desc: JointDesc,
    /// Rapier's first body is the connected one.
    parts: SmallVec<[Part; 1]>,
    /// The factor between the forces that rapier sees and the real ones.
    force_scale: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Joints {
    joints: Slots<Joint>,
    edited: SlotQueue,
    removed: Vec<ImpulseJointHandle>,
    /// The slots of the joints that need care before each step: those with aimed parts or a running motor.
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
        for (position, Plan { mut data, aim }) in plans.into_iter().enumerate() {
            data.user_data = slot as u128 + 1;
            if let Some(part) = joint.parts.get_mut(position) {
                part.aim = aim;
                replace_part(world, part.handle, data);
            } else {
                joint
                    .parts
                    .push(Part { handle: world.impulse_joints.insert(first, second, data, false), aim });
            }
        }
        if joint.is_running() || joint.parts.iter().any(|part| part.aim.is_some()) {
            self.joints.tended.insert(slot as u32);
        } else {
            self.joints.tended.remove(&(slot as u32));
        }
        Some(())
    }

    /// Readies the joints for a step, once all else is. The bodies edited for it are in `awake` from `first_edited`.
    pub(super) fn tend_joints(&mut self, dt: f32, first_edited: usize) {
        let world = &mut *self.solver;
        for joint in self.joints.tended.iter().filter_map(|&slot| self.joints.joints.get(slot as usize)) {
            let Some(main) = joint.parts.first().and_then(|part| world.impulse_joints.get(part.handle))
            else {
                continue;
            };
            let handles = [main.body1(), main.body2()];
            let is_awake = |&body: &RigidBodyHandle| {
                world.bodies.get(body).is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
            };
            let Some(awake) = handles.into_iter().find(is_awake) else { continue };
            if joint.is_running() {
                world.islands.wake_up(&mut world.bodies, awake, true);
            }
            let Some((first, second)) = world.bodies.get(handles[0]).zip(world.bodies.get(handles[1])) else {
                continue;
            };
            for (aim, handle) in joint.parts.iter().filter_map(|part| Some((part.aim.as_ref()?, part.handle)))
            {
                if let Some(part) = world.impulse_joints.get_mut(handle, false) {
                    aim.apply(&mut part.data, &joint.desc, first, second, dt);
                }
            }
        }
        let edited = self.awake[first_edited..].iter().filter_map(|id| self.bodies.get(id.index())?.handle);
        self.joints.transients.begin_step(world, edited);
    }
}

impl Joint {
    /// Whether a motor would move it, however slowly, if it did not sleep.
    fn is_running(&self) -> bool {
        let pulls = |spring: Spring| spring.damping > 0.0;
        let mut motors = self.desc.motors.iter();
        motors.any(|motor| {
            motor.target_velocity != 0.0 && motor.max_force > 0.0 && motor.spring.is_none_or(pulls)
        })
    }
}

/// Keeps the impulses of the rows that stay, so that a joint under load does not sag when it is edited.
fn replace_part(world: &mut PhysicsWorld, handle: ImpulseJointHandle, mut data: GenericJoint) {
    let Some(part) = world.impulse_joints.get_mut(handle, false) else { return };
    let old = &part.data;
    for axis in 0..6 {
        let stays = |before: u8, after: u8| {
            (before & after) >> axis & 1 != 0 && old.coupled_axes == data.coupled_axes
        };
        let (limit, motor) = (
            stays(old.limit_axes.bits(), data.limit_axes.bits()),
            stays(old.motor_axes.bits(), data.motor_axes.bits()),
        );
        if !stays(old.locked_axes.bits(), data.locked_axes.bits()) {
            part.impulses[axis] = 0.0;
        }
        data.limits[axis].impulse = if limit { old.limits[axis].impulse } else { 0.0 };
        data.motors[axis].impulse = if motor { old.motors[axis].impulse } else { 0.0 };
    }
    part.data = data;
}
