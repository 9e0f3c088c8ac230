//! Pairs of shapes, and how a backend reports that they began or ceased to overlap.

use crate::ShapeId;
use crate::sort::Sort;

/// Two shapes in no particular order: the lower id is always first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShapePair(ShapeId, ShapeId);

impl ShapePair {
    /// The pair of `a` and `b`, given in either order.
    #[inline]
    #[must_use]
    pub fn new(a: ShapeId, b: ShapeId) -> Self {
        if a <= b { Self(a, b) } else { Self(b, a) }
    }

    /// The lower id.
    #[inline]
    #[must_use]
    pub const fn first(self) -> ShapeId {
        self.0
    }

    /// The higher id.
    #[inline]
    #[must_use]
    pub const fn second(self) -> ShapeId {
        self.1
    }
}

/// How the set of overlapping pairs differs from the last report. Order does not matter.
///
/// A pair that ends because a shape was removed or edited is reported like any other. A pair is in each list
/// at most once. It may be in both, which means that it overlapped before and still does: a backend may
/// forget a shape's pairs when the shape is edited, and find them again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairChanges {
    /// Pairs that overlap now.
    pub begun: Vec<ShapePair>,
    /// Pairs that were reported as begun in an earlier step.
    pub ended: Vec<ShapePair>,
}

impl PairChanges {
    /// Empties both lists and keeps their memory.
    pub fn clear(&mut self) {
        self.begun.clear();
        self.ended.clear();
    }
}

/// Turns "these pairs overlap now" into [`PairChanges`], for a backend that finds every pair in every step.
///
/// ```
/// use physics_design::{PairChanges, PairTracker, ShapeId, ShapePair};
///
/// let pair = ShapePair::new(ShapeId::new(0, 0), ShapeId::new(1, 0));
/// let (mut tracker, mut changes) = (PairTracker::default(), PairChanges::default());
/// tracker.report([pair], &mut changes);
/// tracker.report([pair], &mut changes);
/// assert_eq!((changes.begun.len(), changes.ended.len()), (1, 0));
/// tracker.report([], &mut changes);
/// assert_eq!(changes.ended, [pair]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct PairTracker {
    before: Vec<ShapePair>,
    now: Vec<ShapePair>,
}

impl PairTracker {
    /// Appends to `changes` how `overlapping` differs from the previous call's. Repeats are harmless.
    pub fn report(&mut self, overlapping: impl IntoIterator<Item = ShapePair>, changes: &mut PairChanges) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.now.extend(overlapping);
        self.now.total_sort();
        self.now.dedup();
        changes.begun.extend(self.now.iter().filter(|pair| self.before.binary_search(pair).is_err()));
        changes.ended.extend(self.before.iter().filter(|pair| self.now.binary_search(pair).is_err()));
    }
}
