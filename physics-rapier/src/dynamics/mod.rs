//! Rigid body simulation: rapier's world, as a copy of the scene's bodies and of the solids near them (`residents`).
//!
//! Edits are only noted (`journal`). A step applies them in a fixed order (`mirror`), runs rapier (`step`) and
//! writes the result to the scene (`motion`). Between steps rapier thus holds no pending edit, which is what
//! lets a copy of it continue exactly. A world without dynamic bodies never runs rapier at all.

mod body;
mod forces;
mod joints;
mod journal;
mod mirror;
mod motion;
mod patch;
mod residents;
mod solver;
mod step;
#[cfg(feature = "serde")]
mod verify;

use std::collections::{BTreeMap, BTreeSet};

use physics_design::glam::Vec3;
use physics_design::{ColliderId, ContactPoint, Pose, ShapeId, ShapePair};
use rapier3d::prelude::{ColliderHandle, RigidBody, RigidBodyHandle};

pub(crate) use self::body::{Body, collider_slot};
use self::joints::Joints;
pub(crate) use self::motion::Outcome;
use self::residents::Residents;
use self::solver::Solver;
use crate::contact::{EventLog, Exemptions, append_points};
use crate::corrections::continuous::Sweeps;
use crate::corrections::flat_impacts::RedoneImpulses;
use crate::corrections::manifolds::Dispatch;
use crate::corrections::stand_ins::Forms;
use crate::corrections::touching::ContactTracker;
use crate::slots::{SlotQueue, SparseSlots};
use crate::soft::SoftBodies;

/// Edits that rapier has not seen yet.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Journal {
    pub(crate) bodies: SlotQueue,
    shapes: SlotQueue,
    /// Static shapes that rapier has, whose collider was teleported.
    moved_shapes: SlotQueue,
    removed_bodies: Vec<RigidBodyHandle>,
    removed_colliders: Vec<ColliderHandle>,
    forces: Vec<(ColliderId, Vec3, Vec3)>,
    /// Empty between steps. Rapier then holds each as its body's own force.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) ambient_forces: Vec<(ColliderId, Vec3, Vec3)>,
    pub(crate) targets: Vec<(ColliderId, Pose)>,
    /// Whether a height field has been patched.
    has_patch: bool,
    /// Bodies to put to sleep.
    pub(crate) sleepers: BTreeSet<ColliderId>,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Simulation {
    pub(crate) solver: Solver,
    /// By collider slot: every dynamic collider, the kinematic ones that rapier has, and those that a joint holds.
    pub(crate) bodies: SparseSlots<Body>,
    /// By shape slot, for the solids that rapier has.
    colliders: SparseSlots<ColliderHandle>,
    residents: Residents,
    /// Kept only for its memory.
    #[cfg_attr(feature = "serde", serde(skip))]
    near_solids: Vec<ShapeId>,
    pub(crate) journal: Journal,
    joints: Joints,
    pub(crate) soft: SoftBodies,
    pub(crate) exemptions: Exemptions,
    contacts: ContactTracker,
    pub(crate) redone: RedoneImpulses,
    #[cfg_attr(feature = "serde", serde(skip))]
    events: EventLog,
    /// The dynamic bodies that were last reported awake, or have been edited since.
    awake: Vec<ColliderId>,
    /// During a step, the bodies for which a correction has replaced rapier's result.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) outcomes: BTreeMap<ColliderId, Outcome>,
    #[cfg_attr(feature = "serde", serde(skip))]
    forms: Forms,
    #[cfg_attr(feature = "serde", serde(skip))]
    dispatch: Dispatch,
    #[cfg_attr(feature = "serde", serde(skip))]
    lists: motion::Lists,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) sweeps: Sweeps,
    /// Whether rapier's forms suit soft bodies, as they must from the first one on.
    has_triangles: bool,
    dynamic_count: u32,
    /// Whether the last step had something to simulate, whose removal the next must report.
    was_busy: bool,
    /// The number of steps that rapier has taken, wrapping.
    steps: u32,
}

impl Simulation {
    #[inline]
    pub(crate) fn rigid(&self, id: ColliderId) -> Option<&RigidBody> {
        self.solver.bodies.get(self.bodies.get(id.index())?.handle?)
    }

    /// The kinematic colliders that move in this step.
    pub(crate) fn kinematic_movers(&self) -> impl Iterator<Item = ColliderId> {
        self.journal.targets.iter().map(|&(id, _)| id)
    }

    pub(crate) fn inherit_contact(&mut self, pair: ShapePair) {
        self.contacts.inherit(pair);
    }

    pub(crate) fn handles_of(&self, pair: ShapePair) -> Option<[ColliderHandle; 2]> {
        Some([*self.colliders.get(pair.first().index())?, *self.colliders.get(pair.second().index())?])
    }

    pub(crate) fn contacts(&self, pair: ShapePair, points: &mut Vec<ContactPoint>) {
        if let Some([a, b]) = self.handles_of(pair) {
            let first = points.len();
            append_points(&self.solver, a, b, points);
            self.redone.correct(a, b, &mut points[first..]);
        }
    }
}
