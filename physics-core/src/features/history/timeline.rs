//! The frames of consecutive steps. They are kept in shared runs, so that neither a copy nor a hash visits each.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::frame::Frame;

/// How many frames are in a run.
const RUN: usize = 32;

#[derive(Clone, Debug, Default)]
struct Run {
    /// `None` for those that have been dropped from the front of the first run.
    frames: Vec<Option<Arc<Frame>>>,
    /// The sum of their hashes, once that has been asked for.
    hash: OnceLock<u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    /// All but the last are full.
    runs: VecDeque<Arc<Run>>,
    /// How many frames have been dropped from the first run.
    dropped: usize,
    len: usize,
    /// The step of the last frame.
    newest: u64,
}

impl Timeline {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn steps(&self) -> Option<RangeInclusive<u64>> {
        Some(self.newest - self.len.checked_sub(1)? as u64..=self.newest)
    }

    pub(super) fn get(&self, step: u64) -> Option<&Arc<Frame>> {
        let oldest = *self.steps().filter(|steps| steps.contains(&step))?.start();
        let place = self.dropped + (step - oldest) as usize;
        self.runs[place / RUN].frames[place % RUN].as_ref()
    }

    pub(super) fn last(&self) -> Option<&Frame> {
        self.get(self.newest).map(|frame| &**frame)
    }

    /// From the oldest on.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Frame> {
        self.runs.iter().flat_map(|run| run.frames.iter().flatten()).map(|frame| &**frame)
    }

    /// It copies the frames that a snapshot shares.
    pub(super) fn edit_each(&mut self, mut edit_frame: impl FnMut(&mut Frame)) {
        for frame in self.runs.iter_mut().flat_map(|run| edit(run).iter_mut().flatten()).map(Arc::make_mut) {
            frame.hash.take();
            edit_frame(frame);
        }
    }

    /// Starts afresh unless `step` follows the last, as after an edit of a file.
    pub(super) fn push(&mut self, step: u64, frame: Frame) {
        if self.newest.checked_add(1) != Some(step) {
            *self = Self::default();
        }
        match self.runs.back_mut().filter(|run| run.frames.len() < RUN) {
            Some(run) => edit(run).push(Some(frame.into())),
            None => {
                self.runs.push_back(Arc::new(Run { frames: vec![Some(frame.into())], hash: OnceLock::new() }))
            }
        }
        (self.newest, self.len) = (step, self.len + 1);
    }

    /// Drops the oldest frames until no more than `count`, which is positive, are left.
    pub(super) fn keep_newest(&mut self, count: usize) {
        while self.len > count {
            edit(&mut self.runs[0])[self.dropped] = None;
            (self.dropped, self.len) = ((self.dropped + 1) % RUN, self.len - 1);
            if self.dropped == 0 {
                self.runs.pop_front();
            }
        }
    }

    /// The sum of `hash` over the steps and their frames, which therefore does not depend on where the runs begin. Each
    /// frame keeps its hash, so `hash` must always be the same function.
    pub(super) fn hash(&self, hash: impl Fn(u64, &Frame) -> u64) -> u64 {
        let oldest = self.steps().map_or(0, |steps| *steps.start());
        let of_run = |(number, run): (usize, &Arc<Run>)| {
            *run.hash.get_or_init(|| {
                let frames =
                    (number * RUN..).zip(&run.frames).filter_map(|(place, it)| Some((place, it.as_ref()?)));
                let step = |place| oldest + (place - self.dropped) as u64;
                frames
                    .map(|(place, it)| *it.hash.get_or_init(|| hash(step(place), it)))
                    .fold(0, u64::wrapping_add)
            })
        };
        self.runs.iter().enumerate().map(of_run).fold(0, u64::wrapping_add)
    }
}

fn edit(run: &mut Arc<Run>) -> &mut Vec<Option<Arc<Frame>>> {
    let run = Arc::make_mut(run);
    run.hash.take();
    &mut run.frames
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_copy_keeps_its_steps_and_a_hash_visits_only_the_new_frame() {
        let (mut timeline, visits, mut copies) = (Timeline::default(), Cell::new(0), Vec::new());
        for step in 5..300_u64 {
            timeline.push(step, Frame::default());
            timeline.keep_newest(100);
            let sum = timeline.hash(|step, _| {
                visits.set(visits.get() + 1);
                step * step
            });
            let steps = step.saturating_sub(99).max(5)..=step;
            assert_eq!((sum, visits.take()), (steps.clone().map(|step| step * step).sum(), 1));
            copies.push((steps, timeline.clone()));
        }
        for (steps, copy) in copies {
            assert!((0..310).filter(|&step| copy.get(step).is_some()).eq(steps));
        }
    }
}
