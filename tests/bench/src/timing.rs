//! Contenders take turns, so that a slow spell of the machine falls on all of them.

use std::ops::AddAssign;
use std::time::Instant;

use serde::Serialize;

use crate::Result;

/// What a contender found. It shows that all did the same work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Counts {
    pub(crate) events: usize,
    pub(crate) hits: usize,
    pub(crate) bodies: usize,
}

impl Counts {
    pub(crate) fn events(events: usize) -> Self {
        Self { events, ..Self::default() }
    }

    pub(crate) fn hits(hits: usize) -> Self {
        Self { hits, ..Self::default() }
    }

    pub(crate) fn bodies(bodies: usize) -> Self {
        Self { bodies, ..Self::default() }
    }

    pub(crate) fn named(self) -> [(usize, &'static str); 3] {
        [(self.events, "events"), (self.hits, "hits"), (self.bodies, "bodies")]
    }

    /// Within one in a thousand, since shapes that barely touch may go either way.
    pub(crate) fn agree(self, other: Self) -> bool {
        self.named()
            .into_iter()
            .zip(other.named())
            .all(|((a, _), (b, _))| a.abs_diff(b) <= a.max(b).div_ceil(1000))
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.events += other.events;
        self.hits += other.hits;
        self.bodies += other.bodies;
    }
}

/// One contender's figure: seconds per operation, unless its row has another unit.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sample {
    pub(crate) name: &'static str,
    pub(crate) value: f64,
    pub(crate) counts: Counts,
}

impl Sample {
    pub(crate) fn or_faster(self, other: Self) -> Self {
        if other.value < self.value { other } else { self }
    }
}

/// The seconds and the counts of one turn.
pub(crate) type Lap = Result<(f64, Counts)>;

/// A name, and what takes the turn with a given number. Only what that passes to [`timed`] is measured.
pub(crate) type Contender<'a> = (&'static str, &'a mut dyn FnMut(usize) -> Lap);

pub(crate) fn timed(work: impl FnOnce() -> Result<Counts>) -> Lap {
    let start = Instant::now();
    let counts = work()?;
    Ok((start.elapsed().as_secs_f64(), counts))
}

/// Each contender's median turn, divided by the `operations` in a turn, and its counts over all turns.
pub(crate) fn race<const N: usize>(
    turns: usize,
    operations: usize,
    mut contenders: [Contender<'_>; N],
) -> Result<[Sample; N]> {
    let mut laps = [(); N].map(|()| (Vec::new(), Counts::default()));
    for turn in 0..turns {
        for ((_, run), (times, total)) in contenders.iter_mut().zip(&mut laps) {
            let (seconds, counts) = run(turn)?;
            times.push(seconds / operations as f64);
            *total += counts;
        }
    }
    Ok(std::array::from_fn(|index| {
        let (times, counts) = &mut laps[index];
        Sample { name: contenders[index].0, value: median(times), counts: *counts }
    }))
}

pub(crate) fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
