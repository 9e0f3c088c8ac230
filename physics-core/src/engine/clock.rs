//! Cuts frames of any length into fixed steps.

use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::stored::stored_fields;

/// A frame this much short of a step, as a share of it, still gets the step: 0.1 s is six steps of 1/60 s,
/// although neither number is exact. The shortfall is carried like any leftover.
const ROUNDING: f64 = 1e-4;

/// What one call of [`Engine::update`](crate::Engine::update) did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameReport {
    /// How many fixed steps ran.
    pub steps: u32,
    /// The seconds that were not simulated, because the frame needed more than
    /// [`max_steps`](crate::Engine::max_steps).
    pub dropped_time: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) rate: Rate,
    pub(crate) progress: Progress,
}

/// What a game sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    step_length: f32,
    max_steps: u32,
}

stored_fields!(struct Rate, checked by Rate::checked { step_length = 1.0 / 60.0, max_steps = 8 });

impl Rate {
    fn checked(self) -> Result<Self> {
        check::in_range("step length", self.step_length, 1e-5..=1.0)?;
        check::count("max_steps", self.max_steps, 1..=10_000).map(|_| self)
    }
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    step_count: u64,
    /// Seconds not yet simulated. In `f64`, where sums of `f32` frame times do not drift.
    leftover: f64,
}

stored_fields! {
    struct Progress, checked by Progress::checked { step_count = 0, leftover as "leftover_time" = 0.0 }
}

impl Progress {
    /// A leftover is only below 0 by the rounding that lets a step run early.
    fn checked(self) -> Result<Self> {
        if !(-2.0 * ROUNDING..=2.0 * f64::from(f32::MAX)).contains(&self.leftover) {
            return Err(PhysicsError::invalid("leftover_time", self.leftover, "finite and not negative"));
        }
        Ok(self)
    }

    pub(crate) fn without_leftover(self) -> Self {
        Self { leftover: 0.0, ..self }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { rate: Rate { step_length: 1.0 / 60.0, max_steps: 8 }, progress: Progress::default() }
    }
}

impl Clock {
    pub(crate) fn step_length(&self) -> f32 {
        self.rate.step_length
    }

    pub(crate) fn set_step_length(&mut self, seconds: f32) -> Result {
        self.rate = Rate { step_length: seconds, ..self.rate }.checked()?;
        Ok(())
    }

    pub(crate) fn max_steps(&self) -> u32 {
        self.rate.max_steps
    }

    pub(crate) fn set_max_steps(&mut self, steps: u32) -> Result {
        self.rate = Rate { max_steps: steps, ..self.rate }.checked()?;
        Ok(())
    }

    pub(crate) fn step_count(&self) -> u64 {
        self.progress.step_count
    }

    /// Counts a step, and returns its number.
    pub(crate) fn count_step(&mut self) -> u64 {
        self.progress.step_count = self.progress.step_count.saturating_add(1);
        self.progress.step_count
    }

    pub(crate) fn add_time(&mut self, seconds: f32) {
        self.progress.leftover += f64::from(seconds);
    }

    /// Takes one step's time from the leftover, if there is that much and `frame` may have another step.
    /// Returns the step's length.
    pub(crate) fn take_step(&mut self, frame: &mut FrameReport) -> Option<f32> {
        let length = f64::from(self.rate.step_length);
        let due = (self.progress.leftover / length + ROUNDING).floor();
        if due < 1.0 {
            return None;
        }
        if frame.steps >= self.rate.max_steps {
            frame.dropped_time = (due * length) as f32;
            self.progress.leftover = (self.progress.leftover - due * length)
                .clamp(-ROUNDING * length, length * (1.0 - 2.0 * ROUNDING));
            return None;
        }
        self.progress.leftover -= length;
        frame.steps += 1;
        Some(self.rate.step_length)
    }

    pub(crate) fn set_blend(&mut self, share: f32) -> Result {
        check::in_range("interpolation factor", share, 0.0..=1.0)?;
        self.progress.leftover = f64::from(share) * f64::from(self.rate.step_length);
        Ok(())
    }

    /// The leftover as a share of a step, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        (self.progress.leftover / f64::from(self.rate.step_length)).clamp(0.0, 1.0) as f32
    }
}
