//! Divides entries among the lanes of a node, by the surface area heuristic over bins.

use std::ops::Range;

use physics_design::glam::Vec3A;

use super::simd::WIDTH;
use super::{Bounds, Entry};

const BINS: usize = 16;

/// From this depth on, groups are halved as they lie, which bounds the depth whatever the layout.
const DEEPEST_HEURISTIC: u32 = 20;

/// An axis is worth a try if the centres spread along it by this share of the widest.
const RIVAL_SPREAD: f32 = 0.3;

/// How hard to look for a good split.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Along the widest axis, for work that a step repeats.
    Quick,
    /// Along every likely axis.
    Thorough,
}

/// A run of entries for each lane in use, side by side.
pub(super) struct Groups {
    /// Where each starts, and where the last ends.
    cuts: [usize; WIDTH + 1],
    len: usize,
}

impl Groups {
    /// Reorders `entries` into groups for a node at `depth`. A group of at most `full` stays together.
    pub(super) fn of(entries: &mut [Entry], full: usize, depth: u32, effort: Effort) -> Self {
        let mut groups = Self { cuts: [0; WIDTH + 1], len: 1 };
        groups.cuts[1] = entries.len();
        while groups.len < WIDTH {
            let largest = (0..groups.len).max_by_key(|&group| groups.range(group).len()).unwrap_or(0);
            let range = groups.range(largest);
            if range.len() <= full {
                break;
            }
            let half = range.len() / 2;
            let first =
                if depth < DEEPEST_HEURISTIC { split(&mut entries[range.clone()], effort) } else { None };
            groups.cut(largest, range.start + first.unwrap_or(half));
        }
        groups
    }

    /// Gives spare lanes to the entries of any group that fits into them whole, which saves its node.
    pub(super) fn spread(mut self) -> Self {
        let mut group = 0;
        while group < self.len {
            let range = self.range(group);
            if range.len() > 1 && self.len + range.len() <= WIDTH + 1 {
                self.cut(group, range.start + 1);
            }
            group += 1;
        }
        self
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len).map(|group| self.range(group))
    }

    fn range(&self, group: usize) -> Range<usize> {
        self.cuts[group]..self.cuts[group + 1]
    }

    fn cut(&mut self, group: usize, at: usize) {
        for later in (group + 1..=self.len).rev() {
            self.cuts[later + 1] = self.cuts[later];
        }
        self.cuts[group + 1] = at;
        self.len += 1;
    }
}

/// Reorders `entries` into two non-empty parts and returns the length of the first, unless all have one centre.
fn split(entries: &mut [Entry], effort: Effort) -> Option<usize> {
    let (mut centers, mut largest) = (Bounds::EMPTY, Vec3A::ZERO);
    for entry in entries.iter() {
        let center = entry.bounds.center();
        centers = centers.union(Bounds { min: center, max: center });
        largest = largest.max(entry.bounds.size());
    }
    let spread = centers.size();
    let axis = spread.max_position();

    // A leaf that spans most of the others would swell every box above it, so such leaves go apart.
    let huge = spread[axis] * 0.5;
    if entries.len() > BINS && largest.max_element() > huge {
        let is_huge = |entry: &Entry| entry.count == 1 && entry.bounds.size().max_element() > huge;
        if (1..entries.len() / 8).contains(&entries.iter().filter(|entry| is_huge(entry)).count()) {
            return Some(move_to_front(entries, is_huge));
        }
    }

    let used = entries.len().min(BINS);
    let mut best: Option<(Binning, usize, f32)> = None;
    for other in 0..3 {
        let is_rival = effort == Effort::Thorough && spread[other] >= RIVAL_SPREAD * spread[axis];
        let per_metre = (used as f32 - 0.01) / spread[other];
        if (other == axis || is_rival) && per_metre.is_finite() {
            let binning = Binning { axis: other, start: centers.min[other], per_metre };
            let (last, cost) = cheapest_cut(&binning.fill(entries)[..used]);
            best = best.filter(|&(.., least)| least <= cost).or(Some((binning, last, cost)));
        }
    }
    let (binning, last, _) = best?;
    let first = move_to_front(entries, |entry| binning.bin_of(entry) <= last);
    (1..entries.len()).contains(&first).then_some(first)
}

/// Equal slices of one axis.
#[derive(Clone, Copy)]
struct Binning {
    axis: usize,
    start: f32,
    per_metre: f32,
}

impl Binning {
    #[inline]
    fn bin_of(self, entry: &Entry) -> usize {
        let center = (entry.bounds.min.as_ref()[self.axis] + entry.bounds.max.as_ref()[self.axis]) * 0.5;
        ((center - self.start) * self.per_metre) as u8 as usize % BINS
    }

    /// The box and the number of leaves of each bin.
    #[inline]
    fn fill(self, entries: &[Entry]) -> [(Bounds, u32); BINS] {
        let mut bins = [(Bounds::EMPTY, 0); BINS];
        for entry in entries {
            let bin = &mut bins[self.bin_of(entry)];
            *bin = (bin.0.union(entry.bounds), bin.1 + entry.count);
        }
        bins
    }
}

/// The last bin of the first part, and the cost. The bins at both ends are not empty.
fn cheapest_cut(bins: &[(Bounds, u32)]) -> (usize, f32) {
    let mut costs_after = [0.0; BINS];
    let (mut bounds, mut count) = (Bounds::EMPTY, 0);
    for (cost, bin) in costs_after.iter_mut().zip(&bins[1..]).rev() {
        (bounds, count) = (bounds.union(bin.0), count + bin.1);
        *cost = bounds.area() * count as f32;
    }
    let mut best = (0, f32::INFINITY);
    (bounds, count) = (Bounds::EMPTY, 0);
    for (last, (bin, cost_after)) in bins[..bins.len() - 1].iter().zip(&costs_after).enumerate() {
        (bounds, count) = (bounds.union(bin.0), count + bin.1);
        let cost = bounds.area() * count as f32 + cost_after;
        if cost < best.1 {
            best = (last, cost);
        }
    }
    best
}

/// Returns how many entries pass `test`. It swaps unconditionally, as a branch here would be a coin toss.
fn move_to_front(entries: &mut [Entry], test: impl Fn(&Entry) -> bool) -> usize {
    let mut front = 0;
    for index in 0..entries.len() {
        let passes = test(&entries[index]);
        entries.swap(front, index);
        front += usize::from(passes);
    }
    front
}
