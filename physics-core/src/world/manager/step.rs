//! One fixed step of the world, without callbacks.

use physics_design::{Impact, PairChanges, ShapePair, SimulationReport, Velocity};

use super::PhysicsManager;

use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::base::sort::sort_unique;
use crate::world::World;
use crate::world::collider::{EditContext, MotionBuffers};
use crate::world::event::{
    BodyEvent, BodyEventKind, Change, Class, Event, Events, ImpactEvent, Resolver, SweepBuffers,
    find_crossings,
};
use crate::world::listener::Phase;
use crate::world::scene::Scene;

#[derive(Debug, Default)]
pub(super) struct StepBuffers {
    pub(super) motion: MotionBuffers,
    pub(super) simulation: SimulationReport,
    /// How each body that the step simulated entered it, in order of entity. Filled only if that is asked for.
    pub(super) approach: Vec<(Entity, Velocity)>,
    pub(super) wants_approach: bool,
    triggers: PairChanges,
    sweeps: SweepBuffers,
    resolver: Resolver,
}

/// One step, and the lists of its frame, to which it appends.
pub(crate) struct Step<'a> {
    /// Counted from 1.
    pub(crate) number: u64,
    /// In seconds.
    pub(crate) length: f32,
    pub(crate) pairs: &'a mut Vec<Event>,
    pub(crate) bodies: &'a mut Vec<BodyEvent>,
    pub(crate) impacts: &'a mut Option<Events<ImpactEvent>>,
    pub(crate) moved: &'a mut Vec<Entity>,
    pub(crate) first_error: &'a mut Option<PhysicsError>,
}

impl Step<'_> {
    /// A step always runs to its end, and its frame then returns the first error.
    pub(crate) fn note_outcome(&mut self, outcome: Result) {
        if let Err(error) = outcome {
            self.first_error.get_or_insert(error);
        }
    }

    pub(crate) fn push_body_event(&mut self, scene: &Scene, entity: Entity, kind: BodyEventKind) {
        self.bodies.push(BodyEvent { kind, step: self.number, entity, user_data: scene.user_data(entity) });
    }
}

impl PhysicsManager {
    /// Runs a step. It completes even if the backend or a listener fails.
    pub(crate) fn step(&mut self, step: &mut Step<'_>) {
        self.run_phase(step, Phase::BeforeStep);

        let World { scene, colliders, .. } = &mut self.world;
        if let Some(bodies) = self.backend.bodies {
            bodies.send_masses(colliders, &mut EditContext { scene, backend: &mut self.backend });
        }
        scene.begin_step(step.length);
        colliders.apply_inputs(scene, &mut self.backend, step.length, &mut self.step_buffers.motion);
        self.run_phase(step, Phase::BeforeSimulation);

        let simulated = self.backend.bodies.map_or(Ok(()), |bodies| bodies.simulate(self, step.length));
        self.world.colliders.clear_one_step_inputs();
        self.world.colliders.release_old_meshes();
        step.note_outcome(simulated);
        self.run_phase(step, Phase::AfterMotion);

        self.world.scene.commit_immediate_moves();
        self.report_bodies(step);
        self.run_phase(step, Phase::AfterBodyEvents);

        let paired = self.report_pairs(step);
        step.note_outcome(paired);
        let scene = &self.world.scene;
        let moved = scene
            .previous_poses()
            .iter()
            .filter(|previous| previous.from != scene.world(previous.entity).pose());
        step.moved.extend(moved.map(|previous| previous.entity));
        self.run_phase(step, Phase::AfterStep);
    }

    /// The contacts that the backend began in the last step, with or without events.
    pub(crate) fn begun_contacts(&self) -> &[(ShapePair, Impact)] {
        &self.step_buffers.simulation.contacts_begun
    }

    /// Has the coming step note the velocities with which the awake bodies enter it.
    pub(crate) fn note_approach(&mut self) {
        self.step_buffers.wants_approach = true;
    }

    /// Those velocities, in order of entity.
    pub(crate) fn approach(&self) -> &[(Entity, Velocity)] {
        &self.step_buffers.approach
    }

    fn report_bodies(&mut self, step: &mut Step<'_>) {
        let mut out_of_bounds = std::mem::take(&mut self.step_buffers.motion.out_of_bounds);
        sort_unique(&mut out_of_bounds);
        for entity in out_of_bounds {
            self.freeze(entity);
            step.push_body_event(&self.world.scene, entity, BodyEventKind::Frozen);
        }
        let World { scene, colliders, .. } = &mut self.world;
        colliders.drain_sleep_changes(scene, |entity, is_sleeping| {
            step.push_body_event(
                scene,
                entity,
                if is_sleeping { BodyEventKind::FellAsleep } else { BodyEventKind::Woke },
            );
        });
    }

    fn report_pairs(&mut self, step: &mut Step<'_>) -> Result {
        let inherited =
            self.backend.bodies.map_or_else(Vec::new, |bodies| bodies.inherited_contacts(&self.world));
        let World { scene, colliders, touches, .. } = &mut self.world;
        let StepBuffers { simulation, triggers, sweeps, resolver, .. } = &mut self.step_buffers;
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
            find_crossings(scene, colliders, queries, sweeps, resolver);
        }

        let outcome = resolver.resolve(scene, colliders, touches, step.number, step.pairs);
        for (entity, _) in inherited.into_iter().filter(|&(_, key)| touches.get(key).is_none()) {
            colliders.wake(&mut self.backend, entity);
        }
        outcome.map_err(|message| self.backend.fault(message))
    }
}
