//! Boxes of cells.

use std::array::from_fn;

use glam::Vec3;

use crate::Aabb;

pub(super) type Cell = [u32; 3];

/// The cells from `low` up to, and not including, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub(super) low: Cell,
    pub(super) high: Cell,
}

/// The cells of a branch. `side` is a power of two, and divides each coordinate of `corner`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cube {
    pub(super) corner: Cell,
    pub(super) side: u32,
}

impl Region {
    /// Its union with any region is that region.
    pub(super) const EMPTY: Self = Self { low: [u32::MAX; 3], high: [0; 3] };

    /// The cells that share a point with `bounds`. The casts take what is negative to 0.
    #[inline]
    pub(super) fn meeting(bounds: Aabb) -> Self {
        let (low, high) = (bounds.min.ceil() - 1.0, bounds.max.floor() + 1.0);
        Self { low: low.to_array().map(|it| it as u32), high: high.to_array().map(|it| it as u32) }
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        (0..3).any(|axis| self.low[axis] >= self.high[axis])
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        (0..3).all(|axis| (self.low[axis]..self.high[axis]).contains(&cell[axis]))
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline]
    pub(super) fn intersection(self, other: Self) -> Self {
        let (low, high) =
            (from_fn(|at| self.low[at].max(other.low[at])), from_fn(|at| self.high[at].min(other.high[at])));
        Self { low, high }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        let (low, high) =
            (from_fn(|at| self.low[at].min(other.low[at])), from_fn(|at| self.high[at].max(other.high[at])));
        Self { low, high }
    }

    #[inline]
    pub(super) fn aabb(self) -> Aabb {
        let point = |cell: Cell| Vec3::from(cell.map(|it| it as f32));
        Aabb { min: point(self.low), max: point(self.high) }
    }
}

impl Cube {
    /// The cube of `side` that has `cell`.
    #[inline]
    pub(super) fn around(cell: Cell, side: u32) -> Self {
        Self { corner: cell.map(|it| it & !(side - 1)), side }
    }

    #[inline]
    pub(super) fn region(self) -> Region {
        Region { low: self.corner, high: self.corner.map(|it| it + self.side) }
    }

    /// Bits 0, 1 and 2 of `index` pick the half along X, Y and Z.
    #[inline]
    pub(super) fn octant(self, index: usize) -> Self {
        let side = self.side / 2;
        Self { corner: from_fn(|axis| self.corner[axis] + (index >> axis & 1) as u32 * side), side }
    }

    /// The octant that has `cell`.
    #[inline]
    pub(super) fn octant_of(self, cell: Cell) -> usize {
        (0..3).map(|axis| usize::from(cell[axis] & (self.side / 2) != 0) << axis).sum()
    }
}
