//! Rapier reports a collision while the two shapes are still 2 cm apart, even if they never touch.
//!
//! Here such a pair is only near, and begins once it carries an impulse or its gap has closed. It ends when rapier
//! stops it, so a rattling contact is one touch.

mod look;
mod travel;

use std::sync::PoisonError;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Impact, ShapePair, SimulationReport};
use rapier3d::prelude::{ColliderHandle, CollisionEvent, PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashMap;

use self::look::{Finding, look_at};
use self::travel::Travel;
use crate::contact::EventLog;
use crate::convert::shape_slot;
use crate::scene::Scene;
use crate::share::share;
use crate::slots::Slots;

/// Two colliders in rapier's order.
pub(crate) type Handles = (ColliderHandle, ColliderHandle);

/// A pair that is only near. A packed pile has many, and reading their contacts would cost half a step.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Near {
    handles: Handles,
    /// The slot of the body in whose list it is not.
    other: u32,
    /// How much farther the two can move against each other without touching, in metres.
    slack: f32,
}

/// A pair that rapier has started.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Started {
    shapes: ShapePair,
    /// Whether rapier's first collider is the second shape.
    is_flipped: bool,
    /// The dynamic body in whose list it waits to begin; `None` once it has begun.
    waits_with: Option<RigidBodyHandle>,
}

impl Started {
    /// `impact` has its normal from rapier's first collider.
    fn begin(&mut self, mut impact: Impact) -> (ShapePair, Impact) {
        self.waits_with = None;
        impact.normal *= if self.is_flipped { -1.0 } else { 1.0 };
        (self.shapes, impact)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ContactTracker {
    /// Never iterated, so its order reaches no result.
    started: FxHashMap<Handles, Started>,
    /// The pairs that are only near, by the slot of a rapier body. Those of sleeping bodies cost nothing.
    near: Slots<Vec<Near>>,
    travel: Travel,
    /// Whether an edit may have closed gaps without any body travelling.
    is_disturbed: bool,
    /// Bodies that gained a near pair in this step.
    fresh: Vec<RigidBodyHandle>,
    /// Until the first step, the pairs that touched in the world that this one replaces.
    inherited: Vec<ShapePair>,
    /// During a step, the near pairs to look at, each with the slot of the body that lists it, and what was found.
    #[cfg_attr(feature = "serde", serde(skip))]
    due: Vec<(usize, Handles)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    findings: Vec<Finding>,
}

impl ContactTracker {
    pub(crate) fn inherit(&mut self, pair: ShapePair) {
        self.inherited.push(pair);
    }

    /// Notes that a shape was edited, or a static one moved.
    pub(crate) fn disturb(&mut self) {
        self.is_disturbed = true;
    }

    /// Reports a step's changes. `velocity_before` is that of a body at a point, before the step.
    pub(crate) fn update(
        &mut self,
        world: &PhysicsWorld,
        scene: &Scene,
        log: &mut EventLog,
        velocity_before: impl Fn(ColliderHandle, Vec3) -> Vec3 + Sync,
        report: &mut SimulationReport,
    ) {
        let first_ended = report.contacts_ended.len();
        for event in log.collisions.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match event {
                CollisionEvent::Started(a, b, _) => self.start(world, scene, (a, b)),
                CollisionEvent::Stopped(a, b, _) => report.contacts_ended.extend(self.stop((a, b))),
            }
        }
        let ended = &mut report.contacts_ended[first_ended..];
        ended.total_sort();
        let mut inherited = std::mem::take(&mut self.inherited);
        inherited.total_sort();
        // A pair whose colliders were only replaced goes on touching.
        let has_touched = |pair| ended.binary_search(&pair).is_ok() || inherited.binary_search(&pair).is_ok();
        let may_have_touched = !(ended.is_empty() && inherited.is_empty());

        self.travel.record(world);
        let is_disturbed = std::mem::take(&mut self.is_disturbed);
        let is_asleep =
            |&body: &RigidBodyHandle| world.bodies.get(body).is_some_and(|body| body.is_sleeping());
        for body in world.islands.active_bodies().chain(self.fresh.drain(..).filter(is_asleep)) {
            let Some(near) = self.near.get_mut(slot_of(body)) else { continue };
            for Near { handles, other, slack } in near {
                *slack -= self.travel.between(slot_of(body), *other as usize);
                if *slack <= 0.0 || slack.is_nan() || is_disturbed {
                    self.due.push((slot_of(body), *handles));
                }
            }
        }

        share(&self.due, 64, &mut self.findings, |&(_, handles), findings| {
            let has_touched =
                may_have_touched && self.started.get(&handles).is_some_and(|it| has_touched(it.shapes));
            findings.push(look_at(world, handles, has_touched, &velocity_before));
        });
        for ((slot, handles), finding) in self.due.drain(..).zip(self.findings.drain(..)) {
            let Some(near) = self.near.get_mut(slot) else { continue };
            let Some(position) = near.iter().position(|it| it.handles == handles) else { continue };
            match finding {
                Finding::Apart { slack } => near[position].slack = slack,
                Finding::Touching(impact) => {
                    near.remove(position);
                    report.contacts_begun.extend(self.started.get_mut(&handles).map(|it| it.begin(impact)));
                }
            }
        }
    }

    /// Begins a pair that is only near, for a correction that has given it an impulse.
    pub(crate) fn begin(
        &mut self,
        world: &PhysicsWorld,
        (a, b): Handles,
        velocity_before: impl Fn(ColliderHandle, Vec3) -> Vec3,
    ) -> Option<(ShapePair, Impact)> {
        let handles = [(a, b), (b, a)].into_iter().find(|handles| self.started.contains_key(handles))?;
        let started = self.started.get_mut(&handles)?;
        let near = self.near.get_mut(slot_of(started.waits_with?))?;
        let Finding::Touching(impact) = look_at(world, handles, true, velocity_before) else { return None };
        near.retain(|it| it.handles != handles);
        Some(started.begin(impact))
    }

    fn start(&mut self, world: &PhysicsWorld, scene: &Scene, handles: Handles) {
        let shape = |handle| Some(scene.shape(shape_slot(world.colliders.get(handle)?)?)?.id);
        let dynamic_body = |handle| {
            let body = world.colliders.get(handle)?.parent()?;
            world.bodies.get(body)?.is_dynamic().then_some(body)
        };
        let Some((a, b)) = shape(handles.0).zip(shape(handles.1)) else { return };
        // Rapier wakes the bodies of a started pair together, so either will do.
        let Some(body) = dynamic_body(handles.0).or_else(|| dynamic_body(handles.1)) else { return };
        let started = Started { shapes: ShapePair::new(a, b), is_flipped: a > b, waits_with: Some(body) };
        if let std::collections::hash_map::Entry::Vacant(entry) = self.started.entry(handles) {
            entry.insert(started);
            let mut parents =
                [handles.0, handles.1].into_iter().filter_map(|side| world.colliders.get(side)?.parent());
            let other = slot_of(parents.find(|&parent| parent != body).unwrap_or(body)) as u32;
            let pair = Near { handles, other, slack: 0.0 };
            match self.near.get_mut(slot_of(body)) {
                Some(near) => near.push(pair),
                None => _ = self.near.insert(slot_of(body), vec![pair]),
            }
            self.fresh.push(body);
        }
    }

    /// Returns the shapes if they had begun.
    fn stop(&mut self, (a, b): Handles) -> Option<ShapePair> {
        let started = self.started.remove(&(a, b)).or_else(|| self.started.remove(&(b, a)))?;
        let Some(body) = started.waits_with else { return Some(started.shapes) };
        self.near.get_mut(slot_of(body))?.retain(|near| near.handles != (a, b) && near.handles != (b, a));
        None
    }
}

fn slot_of(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_starts_a_collision_across_a_gap() {
        let mut bare = Bare::weightless();
        bare.fix(Vec3::ZERO, cube(1.0));
        bare.add(
            body_at(0.0, 1.015, 0.0),
            cube(1.0).active_events(rapier3d::prelude::ActiveEvents::COLLISION_EVENTS),
        );
        let log = super::EventLog::default();
        bare.0.step_with_events(&(), &log);
        assert!(log.collisions.into_inner().unwrap().iter().any(|event| event.started()));
    }
}
