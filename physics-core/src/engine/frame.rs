//! The order of a frame and of a step (rules 1 to 3).

use super::Engine;
use crate::base::check;
use crate::base::sort::sort_unique;

use super::script::Round;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::clock::FrameReport;
use crate::stored::stored_fields;
use crate::world::event::{BodyEvent, Event, Events, ImpactEvent};
use crate::world::manager::Step;

/// What the last `update` or `step` produced.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    events: Events,
    body_events: Events<BodyEvent>,
    /// Absent while there is none, so that a game without impacts does not link their list.
    pub(super) impacts: Option<Events<ImpactEvent>>,
    moved: Vec<Entity>,
    is_running: bool,
    first_error: Option<PhysicsError>,
}

/// The part of a [`Frame`] that a game can read.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameOutput {
    events: Events<Event>,
    body_events: Events<BodyEvent>,
    impacts: Option<Events<ImpactEvent>>,
    moved: Vec<Entity>,
}

// Events and moved entities are only ever handed to the game, so their ids need not be alive.
stored_fields! {
    struct FrameOutput {
        events = Events::default(),
        body_events = Events::default(),
        impacts = None,
        moved = Vec::new(),
    }
}

impl Frame {
    pub(crate) fn output(&self) -> FrameOutput {
        let Self { events, body_events, impacts, moved, is_running: _, first_error: _ } = self;
        FrameOutput {
            events: events.clone(),
            body_events: body_events.clone(),
            impacts: impacts.clone(),
            moved: moved.clone(),
        }
    }

    pub(crate) fn set_output(&mut self, FrameOutput { events, body_events, impacts, moved }: FrameOutput) {
        (self.events, self.body_events, self.impacts, self.moved) = (events, body_events, impacts, moved);
    }

    /// Refuses `call` from inside a callback.
    pub(crate) fn check_idle(&self, call: &'static str) -> Result<(), PhysicsError> {
        if self.is_running { Err(PhysicsError::InsideCallback(call)) } else { Ok(()) }
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.body_events.clear();
        self.impacts = None;
        self.moved.clear();
    }
}

/// Time.
impl Engine {
    /// Runs a frame of `dt` seconds: `on_start`, the fixed steps that are due, `on_update`, `on_late_update`.
    /// Time left over is carried to the next frame.
    ///
    /// # Errors
    /// If `dt` is negative or this is called from a callback, nothing happens. If a callback or the backend
    /// fails, the frame completes and the first error is returned.
    pub fn update(&mut self, dt: f32) -> Result<FrameReport, PhysicsError> {
        self.update_with(dt, |_| Ok(()))
    }

    /// As [`update`](Self::update), calling `before_step` ahead of each fixed step and its scripts. A game
    /// without scripts applies its forces and inputs there.
    ///
    /// # Errors
    /// As [`update`](Self::update); `before_step` counts as a callback.
    pub fn update_with(
        &mut self,
        dt: f32,
        mut before_step: impl FnMut(&mut Self) -> Result<(), PhysicsError>,
    ) -> Result<FrameReport, PhysicsError> {
        check::non_negative("dt", dt)?;
        self.begin_frame("update")?;
        self.clock.add_time(dt);
        let mut report = FrameReport::default();
        while let Some(length) = self.clock.take_step(&mut report) {
            let outcome = before_step(self);
            self.note_outcome(outcome);
            self.run_step(length);
            self.call_scripts(Round::Start);
        }
        self.tidy_moved(report.steps);
        self.call_scripts(Round::Update(dt));
        self.call_scripts(Round::LateUpdate(dt));
        self.end_frame().map(|()| report)
    }

    /// Runs exactly one fixed step: `on_start`, `on_physics_update`, the simulation, the events. It leaves the
    /// leftover time alone, and calls neither `on_update` nor `on_late_update`.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn step(&mut self) -> Result<(), PhysicsError> {
        self.begin_frame("step")?;
        self.run_step(self.clock.step_length());
        self.end_frame()
    }

    /// The trigger and collision events of all steps of the last `update` or `step`.
    #[must_use]
    pub fn events(&self) -> Events {
        self.frame.events.clone()
    }

    /// What happened to single bodies in those steps, such as falling asleep.
    #[must_use]
    pub fn body_events(&self) -> Events<BodyEvent> {
        self.frame.body_events.clone()
    }

    /// The impacts of those steps, each step's in order of shape id. There are none until a
    /// [threshold](Self::set_impact_threshold) is set.
    #[must_use]
    pub fn impacts(&self) -> Events<ImpactEvent> {
        self.frame.impacts.clone().unwrap_or_default()
    }

    /// The entities that those steps moved, descendants included, each once. Teleports do not count. Copy their
    /// transforms to your renderer or ECS, and nothing else.
    #[must_use]
    pub fn moved_entities(&self) -> &[Entity] {
        &self.frame.moved
    }

    /// How many steps have run.
    #[must_use]
    pub fn step_count(&self) -> u64 {
        self.clock.step_count()
    }

    /// The length of a step, in seconds: 1/60 by default.
    #[must_use]
    pub fn step_length(&self) -> f32 {
        self.clock.step_length()
    }

    /// Sets the length of the steps to come, in seconds.
    ///
    /// # Errors
    /// Unless it is from 0.00001 to 1.
    pub fn set_step_length(&mut self, seconds: f32) -> Result<(), PhysicsError> {
        self.clock.set_step_length(seconds)
    }

    /// The most steps in one frame: 8 by default. Time beyond that is dropped, so that one slow frame does not
    /// make the next one slower.
    #[must_use]
    pub fn max_steps(&self) -> u32 {
        self.clock.max_steps()
    }

    /// Sets the most steps in one frame.
    ///
    /// # Errors
    /// Unless it is from 1 to 10,000.
    pub fn set_max_steps(&mut self, steps: u32) -> Result<(), PhysicsError> {
        self.clock.set_max_steps(steps)
    }

    /// The leftover time as a share of a step, from 0 to 1: how far to blend between the last two steps.
    #[must_use]
    pub fn interpolation_factor(&self) -> f32 {
        self.clock.blend()
    }

    /// Sets the leftover time, as a share of a step. A game that has its own clock and calls [`step`](Self::step)
    /// sets this before it draws, and all that is interpolated is then blended by it.
    ///
    /// # Errors
    /// Unless it is from 0 to 1, and from a callback.
    pub fn set_interpolation_factor(&mut self, factor: f32) -> Result<(), PhysicsError> {
        self.frame.check_idle("set_interpolation_factor")?;
        self.clock.set_blend(factor)
    }

    /// Keeps the frame's first error, to return when it has completed.
    pub(super) fn note_outcome(&mut self, outcome: Result<(), PhysicsError>) {
        if let Err(error) = outcome {
            self.frame.first_error.get_or_insert(error);
        }
    }

    fn begin_frame(&mut self, call: &'static str) -> Result<(), PhysicsError> {
        self.frame.check_idle(call)?;
        self.frame.is_running = true;
        self.frame.clear();
        self.call_scripts(Round::BeginFrame);
        Ok(())
    }

    fn run_step(&mut self, length: f32) {
        self.call_scripts(Round::PhysicsUpdate(length));
        let Frame { events, body_events, impacts, moved, first_error, is_running: _ } = &mut self.frame;
        let round = Round::Events { first_event: events.len(), first_body_event: body_events.len() };
        let (number, pairs, bodies) = (self.clock.count_step(), events.edit(), body_events.edit());
        self.physics.step(&mut Step { number, length, pairs, bodies, impacts, moved, first_error });
        self.call_scripts(round);
    }

    /// Drops the repeats of several steps, and what callbacks have destroyed so far.
    fn tidy_moved(&mut self, steps: u32) {
        if steps > 1 {
            sort_unique(&mut self.frame.moved);
        }
        self.frame.moved.retain(|&entity| self.physics.scene().is_alive(entity));
    }

    fn end_frame(&mut self) -> Result<(), PhysicsError> {
        self.tidy_moved(1);
        self.frame.is_running = false;
        self.frame.first_error.take().map_or(Ok(()), Err)
    }
}
