//! Joints, each made of one or more of rapier's generic joints, called its parts.
//!
//! `lower` plans the parts, `upload` hands them to rapier, `step` runs the corrections around a step, and `load` reads
//! what the parts carried.

#[cfg(feature = "serde")]
mod list;
mod load;
mod lower;
mod step;
mod upload;

use std::collections::BTreeSet;

use physics_design::glam::Vec3;
use physics_design::{ColliderId, IJoints, JointDesc, JointId, JointLoad};
use rapier3d::prelude::{ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBodyHandle, RigidBodySet};
use smallvec::SmallVec;

use super::Simulation;
use crate::corrections::joints::{
    Alignment, Assemblies, LinearisedRow, MotorIntegral, OverloadedLimits, Posed, Socket, Transients,
    Transmissions, Wakefulness, Winches, joint_slot,
};
use crate::slots::{SlotQueue, Slots};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Part {
    handle: ImpulseJointHandle,
    row: Option<Box<LinearisedRow>>,
    integrals: Vec<MotorIntegral>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Joint {
    desc: JointDesc,
    /// The connected body and the joint's own, once rapier has the joint.
    ends: Option<[RigidBodyHandle; 2]>,
    #[cfg_attr(feature = "serde", serde(with = "list"))]
    parts: SmallVec<[Part; 1]>,
    /// The axes that the main part locks.
    locked: JointAxesMask,
    socket: Option<Socket>,
    /// The factor between the forces that rapier sees and the real ones.
    force_scale: f32,
    alignment: Alignment,
    overloaded: OverloadedLimits,
    wakefulness: Wakefulness,
    winches: Winches,
}

impl Joint {
    fn posed<'a>(&self, bodies: &'a RigidBodySet, gravity: Vec3) -> Option<Posed<'a>> {
        let [first, second] = self.ends?;
        Some(Posed::new(&self.desc, [bodies.get(first)?, bodies.get(second)?], self.locked, gravity))
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Joints {
    joints: Slots<Joint>,
    /// The joints whose parts the next step plans anew.
    edited: SlotQueue,
    removed: Vec<ImpulseJointHandle>,
    /// The slots of the joints that have something to be set before each step.
    prepared: BTreeSet<u32>,
    /// During a step, the jointed bodies that may be in motion.
    #[cfg_attr(feature = "serde", serde(skip))]
    awake: Vec<RigidBodyHandle>,
    /// The fixed body that stands for the world.
    ground: Option<RigidBodyHandle>,
    assemblies: Assemblies,
    transients: Transients,
    transmissions: Transmissions,
}

impl Joints {
    /// Has the next step plan a joint anew.
    pub(super) fn touch(&mut self, slot: usize) {
        self.edited.push(slot);
    }

    /// Follows a change of a body's mass, which springs in acceleration mode and assemblies depend on.
    pub(super) fn mass_changed(&mut self, world: &mut PhysicsWorld, body: RigidBodyHandle) {
        if slots_at(world, body).map(|slot| self.edited.push(slot)).count() > 0 {
            self.assemblies.dissolve(world, body);
        }
    }

    /// Follows a teleport, which may leave a body's joints out of line.
    pub(super) fn teleported(&mut self, world: &PhysicsWorld, body: RigidBodyHandle) {
        for slot in slots_at(world, body) {
            if let Some(joint) = self.joints.get(slot)
                && let Some(posed) = joint.posed(&world.bodies, world.gravity)
                && Alignment::is_needed(&joint.desc, &posed, false).contains(&true)
            {
                self.edited.push(slot);
            }
        }
    }
}

/// The slots of a body's joints. They may repeat.
fn slots_at(world: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = usize> {
    world.impulse_joints.attached_joints(body).filter_map(|(.., part)| joint_slot(&part.data))
}

fn colliders(desc: &JointDesc) -> impl Iterator<Item = ColliderId> + use<> {
    desc.connected.into_iter().chain([desc.body])
}

impl IJoints for Simulation {
    fn add_joint(&mut self, id: JointId, desc: &JointDesc) {
        let joint = Joint {
            desc: desc.clone(),
            ends: None,
            parts: SmallVec::new(),
            locked: JointAxesMask::empty(),
            socket: None,
            force_scale: 1.0,
            alignment: Alignment::default(),
            overloaded: OverloadedLimits::default(),
            wakefulness: Wakefulness::default(),
            winches: Winches::default(),
        };
        desc.connected.into_iter().for_each(|it| self.exemptions.set_joined(it, desc.body, id.index(), true));
        self.joints.joints.insert(id.index(), joint);
        self.joints.edited.push(id.index());
        colliders(desc).for_each(|collider| self.journal.bodies.push(collider.index()));
    }

    fn set_joint(&mut self, id: JointId, desc: &JointDesc) {
        if let Some(joint) = self.joints.joints.get_mut(id.index()) {
            joint.winches.note_edit(&joint.desc.limits, &desc.limits);
            joint.desc.clone_from(desc);
            self.joints.edited.push(id.index());
            colliders(desc).for_each(|collider| _ = self.edit(collider));
        }
    }

    fn remove_joint(&mut self, id: JointId) {
        if let Some(joint) = self.joints.joints.remove(id.index()) {
            self.joints.removed.extend(joint.parts.iter().map(|part| part.handle));
            if let Some(connected) = joint.desc.connected {
                self.exemptions.set_joined(connected, joint.desc.body, id.index(), false);
            }
            self.joints.transmissions.remove(id.index());
            self.joints.prepared.remove(&(id.index() as u32));
            colliders(&joint.desc).for_each(|collider| _ = self.edit(collider));
        }
    }

    fn load(&self, id: JointId) -> JointLoad {
        self.joints.load(&self.solver, id.index()).unwrap_or_default()
    }
}
