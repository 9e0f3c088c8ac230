//! Lag compensation: a history of where chosen entities were, and queries against it (rule 45).
//!
//! Each step ends by adding a `frame` to the `timeline`. A [`Past`] puts the shapes of one frame, or of a blend of two,
//! into a second world of the backend. A query asks that world, and the present one without those entities.

mod blend;
mod frame;
mod merge;
mod past;
mod queries;
mod state;
mod stored;
mod timeline;

use std::ops::RangeInclusive;

pub use past::Past;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_HISTORY;
use crate::engine::Engine;
use crate::world::PhysicsManager;
use state::{DEFAULT_LENGTH, History};

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<History>();

/// A history of poses, for lag compensation. It is part of the state: of snapshots, files and the hash.
impl Engine {
    /// Has each step from now on record the pose and the shapes of `entity`, and of whatever is then below it in the
    /// hierarchy, for [`PhysicsManager::at_step`]. Destroying the entity ends that.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn track_history(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        self.physics().checked(entity)?;
        self.physics_mut().subsystem_mut::<History>().tracked.insert(entity);
        Ok(())
    }

    /// Stops recording `entity`, unless an ancestor is tracked. The steps so far keep it. Returns whether it was tracked.
    pub fn untrack_history(&mut self, entity: Entity) -> bool {
        self.physics_mut().subsystem_mut::<History>().tracked.remove(&entity)
    }

    /// The entities that were given to [`track_history`](Self::track_history), in order.
    pub fn tracked_entities(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<History>().into_iter().flat_map(|history| history.tracked.iter().copied())
    }

    /// How many steps the history keeps: 60 by default.
    #[must_use]
    pub fn history_length(&self) -> u32 {
        self.physics().subsystem::<History>().map_or(DEFAULT_LENGTH, |history| history.length)
    }

    /// Sets how many steps the history keeps. Older ones are dropped at once.
    ///
    /// # Errors
    /// Unless it is from 1 to [`MAX_HISTORY`].
    pub fn set_history_length(&mut self, steps: u32) -> Result<(), PhysicsError> {
        let length = check_length(steps)?;
        let history = self.physics_mut().subsystem_mut::<History>();
        history.length = length;
        history.timeline.keep_newest(length as usize);
        Ok(())
    }

    /// Forgets the recorded steps, which entities are tracked, and the length. The state is then as if there had never
    /// been a history.
    pub fn clear_history(&mut self) {
        self.physics_mut().listeners_mut().remove::<History>();
    }
}

fn check_length(steps: u32) -> Result<u32, PhysicsError> {
    check::count("history length", steps, 1..=MAX_HISTORY)
}

/// Queries against the past. See [`Engine::track_history`].
impl PhysicsManager {
    /// The steps that the history has, or `None` before the first step with a tracked entity.
    #[must_use]
    pub fn history_steps(&self) -> Option<RangeInclusive<u64>> {
        self.subsystem::<History>()?.timeline.steps()
    }

    /// The world with its tracked entities as they were at the end of `step`, when [`Engine::step_count`] was that number.
    ///
    /// It takes about as long as spawning their shapes, so keep it for all the queries about one moment.
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// /// What `shooter` hit, who saw the world of `step`.
    /// fn judge(engine: &Engine, shooter: Entity, step: u64, shot: Ray) -> Result<Option<Hit>, PhysicsError> {
    ///     let others = QueryFilter::default().skipping_with_descendants(shooter);
    ///     engine.physics().at_step(step)?.raycast(shot, 200.0, &others)
    /// }
    /// ```
    ///
    /// # Errors
    /// [`PhysicsError::StepNotKept`] if the history no longer has the step, or not yet.
    pub fn at_step(&self, step: u64) -> Result<Past<'_>, PhysicsError> {
        self.between_steps(step, 0.0)
    }

    /// The same, `share` of the way from `step` to the next, as a client draws the world between two updates.
    ///
    /// Poses are blended, whatever moved the entities. Everything else, such as their shapes, is that of the nearer step.
    ///
    /// # Errors
    /// If `share` is not from 0 to 1, and [`PhysicsError::StepNotKept`] for either step that counts.
    pub fn between_steps(&self, step: u64, share: f32) -> Result<Past<'_>, PhysicsError> {
        check::in_range("share of a step", share, 0.0..=1.0)?;
        let history = self.subsystem::<History>();
        let frame = |step| {
            let found = history.and_then(|history| Some((history, history.timeline.get(step)?)));
            found.ok_or_else(|| PhysicsError::StepNotKept { step, kept: self.history_steps() })
        };
        let next = step.saturating_add(1);
        let (history, first) = frame(if share < 1.0 { step } else { next })?;
        let is_whole = share == 0.0 || share == 1.0;
        let moment = if is_whole { first.clone() } else { blend::blend(first, frame(next)?.1, share).into() };
        Past::new(self, history, moment)
    }
}
