//! Pairs of shapes that may overlap. Each is on a linked list of both its shapes, so a shape reaches its own
//! pairs without a lookup, and a pair is removed in constant time however crowded its shapes are.

use crate::bvh::prefetch;
use crate::storage::slot_mut;

/// One of the two ends of a pair: twice the pair's index, plus the side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct End(pub(super) u32);

impl End {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

#[derive(Clone, Copy)]
struct Link {
    shape: u32,
    previous: End,
    next: End,
}

#[derive(Clone)]
struct Pair {
    links: [Link; 2],
    /// Whether it has been reported as begun.
    overlaps: bool,
    is_used: bool,
}

#[derive(Clone, Default)]
pub(super) struct Candidates {
    pairs: Vec<Pair>,
    /// The start of each shape's list. Shapes past the end have none.
    firsts: Vec<End>,
    /// An end of the first free pair. Its `next` leads to the others.
    free: Option<End>,
}

impl Candidates {
    #[inline]
    pub(super) fn first(&self, shape: usize) -> Option<End> {
        self.firsts.get(shape)?.some()
    }

    /// The ends that `shape` is at.
    #[inline]
    pub(super) fn of(&self, shape: usize) -> impl Iterator<Item = End> {
        std::iter::successors(self.first(shape), |&end| self.next(end))
    }

    /// The same shape's end of its next pair.
    #[inline]
    pub(super) fn next(&self, end: End) -> Option<End> {
        self.link(end).next.some()
    }

    /// The shape at the other end.
    #[inline]
    pub(super) fn partner(&self, end: End) -> usize {
        self.link(end.opposite()).shape as usize
    }

    /// The shapes at this end and at the other.
    #[inline]
    pub(super) fn shapes(&self, end: End) -> [usize; 2] {
        [self.link(end).shape as usize, self.partner(end)]
    }

    /// An end of every pair in the order of memory, with its shapes and whether the pair is in use.
    #[inline]
    pub(super) fn slots(&self) -> impl ExactSizeIterator<Item = (End, [usize; 2], bool)> {
        self.pairs.iter().enumerate().map(|(index, pair)| {
            (
                End(2 * index as u32),
                [pair.links[0].shape as usize, pair.links[1].shape as usize],
                pair.is_used,
            )
        })
    }

    /// Fetches the first pair of `shape`.
    #[inline]
    pub(super) fn prefetch(&self, shape: usize) {
        let first = self.firsts.get(shape).unwrap_or(&End::NONE);
        prefetch(self.pairs.as_ptr().wrapping_add(first.0 as usize / 2));
    }

    /// Whether the pair has been reported as begun.
    #[inline]
    pub(super) fn overlaps(&self, end: End) -> bool {
        self.pairs[end.0 as usize / 2].overlaps
    }

    /// Records whether the pair overlaps, and returns whether that is a change.
    #[inline]
    pub(super) fn set_overlaps(&mut self, end: End, overlaps: bool) -> bool {
        std::mem::replace(&mut self.pairs[end.0 as usize / 2].overlaps, overlaps) != overlaps
    }

    /// Adds a pair that does not overlap yet.
    pub(super) fn insert(&mut self, a: usize, b: usize) {
        let links = [a, b].map(|shape| Link { shape: shape as u32, previous: End::NONE, next: End::NONE });
        let pair = Pair { links, overlaps: false, is_used: true };
        let start = if let Some(free) = self.free {
            self.free = self.next(free);
            self.pairs[free.0 as usize / 2] = pair;
            End(free.0 & !1)
        } else {
            self.pairs.push(pair);
            End(2 * (self.pairs.len() as u32 - 1))
        };
        for (shape, end) in [(a, start), (b, start.opposite())] {
            let next = std::mem::replace(slot_mut(&mut self.firsts, shape, || End::NONE), end);
            self.link_mut(end).next = next;
            if next != End::NONE {
                self.link_mut(next).previous = end;
            }
        }
    }

    /// Removes a pair, and returns whether it overlapped.
    pub(super) fn remove(&mut self, end: End) -> bool {
        for end in [end, end.opposite()] {
            let Link { shape, previous, next } = *self.link(end);
            match previous {
                End::NONE => self.firsts[shape as usize] = next,
                _ => self.link_mut(previous).next = next,
            }
            if next != End::NONE {
                self.link_mut(next).previous = previous;
            }
        }
        self.link_mut(end).next = self.free.replace(end).unwrap_or(End::NONE);
        self.pairs[end.0 as usize / 2].is_used = false;
        self.set_overlaps(end, false)
    }

    #[inline]
    fn link(&self, end: End) -> &Link {
        &self.pairs[end.0 as usize / 2].links[end.0 as usize % 2]
    }

    #[inline]
    fn link_mut(&mut self, end: End) -> &mut Link {
        &mut self.pairs[end.0 as usize / 2].links[end.0 as usize % 2]
    }
}
