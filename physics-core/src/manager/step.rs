//! One fixed step of the world, without callbacks.

use physics_design::{Impact, PairChanges, ShapeId, ShapePair, SimulationReport};

use super::refill::inherited_rests;
use super::soft_bodies::SoftBuffers;
use super::{PhysicsManager, World};
use crate::collider::MotionBuffers;
use crate::entity::Entity;
use crate::error::Result;
use crate::event::{BodyEvent, BodyEventKind, Change, Class, Event, Resolver, find_crossings};
use crate::scene::Scene;
use crate::sort;

#[derive(Debug, Default)]
pub(super) struct StepBuffers {
    motion: MotionBuffers,
    soft: SoftBuffers,
    simulation: SimulationReport,
    triggers: PairChanges,
    candidates: Vec<ShapeId>,
    resolver: Resolver,
}

/// The number of a step, and the lists to which it appends.
pub(crate) struct StepEvents<'a> {
    pub(crate) step: u64,
    pub(crate) pairs: &'a mut Vec<Event>,
    pub(crate) bodies: &'a mut Vec<BodyEvent>,
    pub(crate) moved: &'a mut Vec<Entity>,
}

impl StepEvents<'_> {
    pub(crate) fn push_body_event(&mut self, scene: &Scene, entity: Entity, kind: BodyEventKind) {
        self.bodies.push(BodyEvent { kind, step: self.step, entity, user_data: scene.user_data(entity) });
    }
}

impl PhysicsManager {
    /// The second half of a step. It completes even if the backend misbehaves, which is the only error.
    pub(crate) fn report_step(&mut self, events: &mut StepEvents<'_>) -> Result {
        self.world.scene.commit_glides();
        self.break_joints(events);
        self.report_bodies(events);
        self.absorb_soft_bodies(events);
        let paired = self.report_pairs(events);
        let scene = &self.world.scene;
        let trails = scene.trails().iter().filter(|trail| trail.from != scene.world(trail.entity).pose());
        events.moved.extend(trails.map(|trail| trail.entity));
        paired
    }

    /// The contacts that the backend began in the last step, with or without events.
    pub(crate) fn begun_contacts(&self) -> &[(ShapePair, Impact)] {
        &self.step_buffers.simulation.contacts_begun
    }

    /// The first half of a step of `dt` seconds, with the same error as the second.
    pub(crate) fn move_colliders(&mut self, dt: f32) -> Result {
        let World { scene, colliders, .. } = &mut self.world;
        let StepBuffers { motion, soft, simulation, .. } = &mut self.step_buffers;
        scene.begin_step(dt);
        colliders.drive(scene, &mut self.backend, dt, motion);
        soft.drive(&self.world, &mut self.backend, dt);
        let World { scene, colliders, .. } = &mut self.world;
        simulation.clear();
        if let Some(dynamics) = self.backend.dynamics() {
            dynamics.simulate(dt, simulation);
        }
        colliders.absorb(scene, &mut self.backend, simulation, motion)
    }

    fn report_bodies(&mut self, events: &mut StepEvents<'_>) {
        let mut runaways = std::mem::take(&mut self.step_buffers.motion.runaways);
        sort::sort(&mut runaways);
        runaways.dedup();
        for entity in runaways {
            self.freeze(entity);
            events.push_body_event(&self.world.scene, entity, BodyEventKind::Frozen);
        }
        let World { scene, colliders, .. } = &mut self.world;
        colliders.drain_sleep_changes(scene, |entity, is_sleeping| {
            events.push_body_event(
                scene,
                entity,
                if is_sleeping { BodyEventKind::FellAsleep } else { BodyEventKind::Woke },
            );
        });
    }

    fn report_pairs(&mut self, events: &mut StepEvents<'_>) -> Result {
        let World { scene, colliders, touches, .. } = &mut self.world;
        let StepBuffers { simulation, triggers, candidates, resolver, .. } = &mut self.step_buffers;
        triggers.clear();
        self.backend.manager.update(triggers);
        for &pair in &triggers.begun {
            resolver.push((Class::Overlap, pair), Change::Began(None));
        }
        for &pair in &triggers.ended {
            resolver.push((Class::Overlap, pair), Change::Ended);
        }
        for &(pair, impact) in &simulation.contacts_begun {
            resolver.push((Class::Contact, pair), Change::Began(Some(impact)));
        }
        for &pair in &simulation.contacts_ended {
            resolver.push((Class::Contact, pair), Change::Ended);
        }
        if let Some(queries) = self.backend.manager.shape_queries() {
            find_crossings(scene, colliders, queries, candidates, resolver);
        }
        let inherited = inherited_rests(scene, colliders, touches);
        let outcome = resolver.resolve(scene, colliders, touches, events.step, events.pairs);
        for (entity, _) in inherited.into_iter().filter(|&(_, key)| touches.get(key).is_none()) {
            colliders.wake(&mut self.backend, entity);
        }
        outcome.map_err(|message| self.backend.fault(message))
    }
}
