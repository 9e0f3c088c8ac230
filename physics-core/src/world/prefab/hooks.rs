//! What a subsystem is told when a copy is taken, and when one is placed.

use std::collections::BTreeMap;

use physics_design::glam::{Quat, Vec3};
use physics_design::{JointId, Pose};

use super::Instance;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::limits::MAX_SPEED;
use crate::world::PhysicsManager;
use crate::world::listener::Listener;

/// The entities that are being copied, for [`Subsystem::copy_for`](crate::subsystem::Subsystem::copy_for).
#[derive(Debug)]
pub struct Selection<'a> {
    pub(super) entities: &'a [Entity],
    pub(super) keeps_ties: bool,
}

impl Selection<'_> {
    /// All of them, in order.
    #[must_use]
    pub fn entities(&self) -> &[Entity] {
        self.entities
    }

    /// Whether `entity` is one of them.
    #[must_use]
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.binary_search(&entity).is_ok()
    }

    /// Whether a copy can refer to `entity`: because that is copied too, or because the copy is a clone, which stays in
    /// the same engine.
    #[must_use]
    pub fn reaches(&self, entity: Entity) -> bool {
        self.keeps_ties || self.contains(entity)
    }

    /// The entries of `records` for these entities; `None` if there is none.
    #[must_use]
    pub fn pick<T: Clone>(&self, records: &BTreeMap<Entity, T>) -> Option<BTreeMap<Entity, T>> {
        let picked = self.entities.iter().filter_map(|entity| Some((*entity, records.get(entity)?.clone())));
        Some(picked.collect()).filter(|picked: &BTreeMap<_, _>| !picked.is_empty())
    }
}

/// A copy whose entities and colliders have just been made, for
/// [`Subsystem::add_copy`](crate::subsystem::Subsystem::add_copy).
#[derive(Debug)]
pub struct Placing<'a> {
    pub(crate) physics: &'a mut PhysicsManager,
    pub(super) instance: &'a mut Instance,
    pub(super) shift: Shift,
}

impl Placing<'_> {
    /// The handles of the copies. Joints are among them from the [order](crate::subsystem::Subsystem::ORDER) 1,101 on.
    #[must_use]
    pub fn instance(&self) -> &Instance {
        self.instance
    }

    /// What the copy refers to in place of `original`: its copy, or else the same entity.
    #[must_use]
    pub fn entity(&self, original: Entity) -> Entity {
        self.instance.entity(original).unwrap_or(original)
    }

    /// By how much the copy is turned from the original. Apply it to directions and velocities in world space.
    #[must_use]
    pub fn rotation(&self) -> Quat {
        self.shift.rotation()
    }

    pub(crate) fn velocity(&self, original: Vec3) -> Vec3 {
        check::clamped(self.rotation() * original, MAX_SPEED)
    }

    /// Where a pose of the original's world is for the copy.
    pub(crate) fn pose(&self, original: Pose) -> Pose {
        self.shift.pose(original)
    }

    /// As [`PhysicsManager::with_listener`].
    pub(crate) fn with_listener<L: Listener>(&mut self, act: impl FnOnce(&mut L, &mut Placing<'_>)) {
        let Self { physics, instance, shift } = self;
        physics.with_listener(|listener, physics| {
            act(listener, &mut Placing { physics, instance, shift: *shift })
        });
    }

    pub(crate) fn note_joint(&mut self, original: JointId, copy: JointId) {
        self.instance.joints.insert(original, copy);
    }
}

/// Takes what is at `from` to `to`. If they are the same, it changes no bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) from: Pose,
    pub(super) to: Pose,
}

impl Shift {
    pub(super) fn rotation(self) -> Quat {
        let (from, to) = (self.from.rotation, self.to.rotation);
        if from == to { Quat::IDENTITY } else { (to * from.conjugate()).normalize() }
    }

    pub(super) fn point(self, point: Vec3) -> Vec3 {
        if self.from == self.to {
            point
        } else {
            self.to.position + self.rotation() * (point - self.from.position)
        }
    }

    pub(super) fn pose(self, pose: Pose) -> Pose {
        let rotation = match pose.rotation {
            same if self.from.rotation == self.to.rotation => same,
            same if same == self.from.rotation => self.to.rotation,
            other => (self.rotation() * other).normalize(),
        };
        Pose::new(self.point(pose.position), rotation)
    }
}
