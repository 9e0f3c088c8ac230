//! Rigid body simulation: rapier's world, as a copy of the scene's solids.
//!
//! Edits are only noted (`journal`). A step applies them in a fixed order (`mirror`), runs rapier (`step`) and
//! writes the result to the scene (`motion`). Between steps rapier thus holds no pending edit, which is what
//! lets a copy of it continue exactly. A world without dynamic bodies never runs rapier at all.

mod body;
mod continuous;
mod joints;
mod journal;
mod mass;
mod mirror;
mod motion;
mod sleep;
mod solver;
mod step;
mod threads;
#[cfg(feature = "serde")]
mod verify;

use std::collections::BTreeSet;

use physics_design::glam::Vec3;
use physics_design::{ColliderId, ContactPoint, Pose, ShapePair};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use self::body::Body;
use self::joints::Joints;
use self::solver::Solver;
use crate::contact::{ContactTracker, EventLog, Exemptions};
use crate::slots::{SlotQueue, Slots};
use crate::soft::SoftBodies;

/// Edits that rapier has not seen yet.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Journal {
    bodies: SlotQueue,
    shapes: SlotQueue,
    removed_bodies: Vec<RigidBodyHandle>,
    removed_colliders: Vec<ColliderHandle>,
    forces: Vec<(ColliderId, Vec3, Vec3)>,
    targets: Vec<(ColliderId, Pose)>,
    /// Bodies to put to sleep.
    sleepers: BTreeSet<ColliderId>,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Simulation {
    solver: Solver,
    /// By collider slot.
    bodies: Slots<Body>,
    /// By shape slot, for the solids that rapier has.
    colliders: Slots<ColliderHandle>,
    journal: Journal,
    joints: Joints,
    pub(crate) soft: SoftBodies,
    exemptions: Exemptions,
    contacts: ContactTracker,
    #[cfg_attr(feature = "serde", serde(skip))]
    events: EventLog,
    /// The dynamic bodies that were last reported awake, or have been edited since.
    awake: Vec<ColliderId>,
    dynamic_count: u32,
    /// Whether the last step had something to simulate, whose removal the next must report.
    was_busy: bool,
    /// The number of steps that rapier has taken, wrapping.
    steps: u32,
}

impl Simulation {
    pub(crate) fn inherit_contact(&mut self, pair: ShapePair) {
        self.contacts.inherit(pair);
    }

    pub(crate) fn contacts(&self, pair: ShapePair, points: &mut Vec<ContactPoint>) {
        let [a, b] = [pair.first(), pair.second()].map(|shape| self.colliders.get(shape.index()).copied());
        if let Some(handles) = a.zip(b) {
            self.contacts.points(&self.solver, handles, points);
        }
    }
}
