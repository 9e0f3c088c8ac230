//! Cuts frames of any length into fixed steps.

use crate::check;
use crate::error::Result;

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

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    step_length: f32,
    max_steps: u32,
    /// Seconds not yet simulated. In `f64`, where sums of `f32` frame times do not drift.
    leftover: f64,
    step_count: u64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { step_length: 1.0 / 60.0, max_steps: 8, leftover: 0.0, step_count: 0 }
    }
}

impl Clock {
    pub(crate) fn step_length(&self) -> f32 {
        self.step_length
    }

    pub(crate) fn set_step_length(&mut self, seconds: f32) -> Result {
        self.step_length = check::in_range("step length", seconds, 1e-5..=1.0)?;
        Ok(())
    }

    pub(crate) fn max_steps(&self) -> u32 {
        self.max_steps
    }

    pub(crate) fn set_max_steps(&mut self, steps: u32) -> Result {
        self.max_steps = check::count("max_steps", steps, 1..=10_000)?;
        Ok(())
    }

    pub(crate) fn step_count(&self) -> u64 {
        self.step_count
    }

    /// The step length, the most steps in a frame, the leftover and the step count.
    pub(crate) fn stored(&self) -> (f32, u32, f64, u64) {
        let Self { step_length, max_steps, leftover, step_count } = *self;
        (step_length, max_steps, leftover, step_count)
    }

    /// Sets where a run has got to. A leftover is only below 0 by the rounding that lets a step run early.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(&mut self, leftover: f64, step_count: u64) -> Result {
        if !(-2.0 * ROUNDING..=2.0 * f64::from(f32::MAX)).contains(&leftover) {
            return Err(crate::PhysicsError::invalid("leftover_time", leftover, "finite and not negative"));
        }
        (self.leftover, self.step_count) = (leftover, step_count);
        Ok(())
    }

    /// Counts a step, and returns its number.
    pub(crate) fn count_step(&mut self) -> u64 {
        self.step_count = self.step_count.saturating_add(1);
        self.step_count
    }

    pub(crate) fn add_time(&mut self, seconds: f32) {
        self.leftover += f64::from(seconds);
    }

    /// Takes one step's time from the leftover, if there is that much and `frame` may have another step.
    /// Returns the step's length.
    pub(crate) fn take_step(&mut self, frame: &mut FrameReport) -> Option<f32> {
        let length = f64::from(self.step_length);
        let due = (self.leftover / length + ROUNDING).floor();
        if due < 1.0 {
            return None;
        }
        if frame.steps >= self.max_steps {
            frame.dropped_time = (due * length) as f32;
            self.leftover =
                (self.leftover - due * length).clamp(-ROUNDING * length, length * (1.0 - 2.0 * ROUNDING));
            return None;
        }
        self.leftover -= length;
        frame.steps += 1;
        Some(self.step_length)
    }

    /// The leftover as a share of a step, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        (self.leftover / f64::from(self.step_length)).clamp(0.0, 1.0) as f32
    }
}
