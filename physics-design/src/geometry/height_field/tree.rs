//! The quadtree over a field's tiles. Its form depends on the grid alone, and no branch ever changes.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::tile::{TILE, Tile};
use crate::geometry::content_hash::hash_words;

/// The number of samples along X and Z.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// Columns and rows, of samples or of cells.
pub(super) type Rectangle = [Range<usize>; 2];

/// Cells from `x` and `z` on. Both are multiples of `size`, which is a power of two. It may reach past the field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub(super) x: usize,
    pub(super) z: usize,
    pub(super) size: usize,
}

/// The lowest and highest sample in each quarter of a square.
#[derive(Clone, Copy)]
pub(super) struct Ranges {
    pub(super) low: Vec4,
    pub(super) high: Vec4,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) holes: u32,
    /// The number of tiles with heights of their own.
    pub(super) patched_tiles: u32,
}

#[derive(Clone)]
pub(super) enum Branch {
    /// Past the field's edge.
    Empty,
    Fork(Arc<Fork>),
    Tile(Arc<Tile>),
}

pub(super) struct Fork {
    pub(super) ranges: Ranges,
    pub(super) quarters: [Branch; 4],
    summary: Summary,
}

/// Takes a tile's square and its old tile, if there is one. Gives the new tile, or `None` to keep the old.
type MakeTile<'a> = dyn FnMut(Square, Option<&Tile>) -> Option<Arc<Tile>> + 'a;

impl Grid {
    /// The square of the root.
    #[inline]
    pub(super) fn square(self) -> Square {
        Square { x: 0, z: 0, size: (self.columns.max(self.rows) - 1).next_power_of_two().max(TILE) }
    }

    pub(super) fn cells(self) -> Rectangle {
        [0..self.columns - 1, 0..self.rows - 1]
    }

    /// How many columns and rows of samples the field has in a square.
    #[inline]
    pub(super) fn samples_of(self, square: Square) -> [usize; 2] {
        [(self.columns - square.x).min(square.size + 1), (self.rows - square.z).min(square.size + 1)]
    }

    #[inline]
    pub(super) fn point(self, x: usize, height: f32, z: usize) -> Vec3 {
        let across = |index: usize, count: usize| index as f32 / (count - 1) as f32 - 0.5;
        Vec3::new(across(x, self.columns), height, across(z, self.rows))
    }
}

impl Square {
    /// Bit 0 of `index` picks the half along X, and bit 1 that along Z.
    #[inline]
    pub(super) fn quarter(self, index: usize) -> Self {
        let size = self.size / 2;
        Self { x: self.x + (index & 1) * size, z: self.z + (index >> 1 & 1) * size, size }
    }

    fn meets(self, [columns, rows]: &Rectangle) -> bool {
        let meets = |start: usize, range: &Range<usize>| start < range.end && range.start < start + self.size;
        meets(self.x, columns) && meets(self.z, rows)
    }
}

impl Ranges {
    pub(super) const EMPTY: Self = Self { low: Vec4::INFINITY, high: Vec4::NEG_INFINITY };

    #[inline]
    pub(super) fn of(quarters: [(f32, f32); 4]) -> Self {
        Self { low: quarters.map(|it| it.0).into(), high: quarters.map(|it| it.1).into() }
    }

    #[inline]
    pub(super) fn whole(self) -> (f32, f32) {
        (self.low.min_element(), self.high.max_element())
    }
}

impl Branch {
    /// This branch, which is at `square`, with what `tile` makes of each tile that has one of `cells`.
    pub(super) fn rebuilt(&self, square: Square, cells: &Rectangle, tile: &mut MakeTile<'_>) -> Self {
        if !square.meets(cells) {
            return self.clone();
        }
        if square.size == TILE {
            return tile(square, self.tile()).map_or_else(|| self.clone(), Self::Tile);
        }
        let quarters = [0, 1, 2, 3].map(|at| self.quarter(at).rebuilt(square.quarter(at), cells, tile));
        let summaries = quarters.each_ref().map(Self::summary);
        let summary = Summary {
            hash: hash_words(&summaries.map(|it| it.hash)),
            holes: summaries.iter().map(|it| it.holes).sum(),
            patched_tiles: summaries.iter().map(|it| it.patched_tiles).sum(),
        };
        let ranges = Ranges::of(quarters.each_ref().map(Self::range));
        Self::Fork(Arc::new(Fork { ranges, quarters, summary }))
    }

    /// Visits the tiles to which every branch on the way `is_wanted`.
    pub(super) fn for_each_tile(
        &self,
        square: Square,
        is_wanted: fn(Summary) -> bool,
        visit: &mut dyn FnMut(Square, &Tile),
    ) {
        match self {
            Self::Tile(tile) if is_wanted(tile.summary) => visit(square, tile),
            Self::Fork(fork) if is_wanted(fork.summary) => {
                (0..4).for_each(|at| fork.quarters[at].for_each_tile(square.quarter(at), is_wanted, visit));
            }
            _ => {}
        }
    }

    /// The branch that has a quarter of this one's square. A tile has its own.
    #[inline]
    pub(super) fn quarter(&self, index: usize) -> &Self {
        match self {
            Self::Fork(fork) => &fork.quarters[index & 3],
            Self::Empty | Self::Tile(_) => self,
        }
    }

    #[inline]
    pub(super) fn tile(&self) -> Option<&Tile> {
        match self {
            Self::Tile(tile) => Some(tile),
            Self::Empty | Self::Fork(_) => None,
        }
    }

    #[inline]
    pub(super) fn summary(&self) -> Summary {
        match self {
            Self::Empty => Summary::default(),
            Self::Fork(fork) => fork.summary,
            Self::Tile(tile) => tile.summary,
        }
    }

    /// The lowest and the highest sample.
    pub(super) fn range(&self) -> (f32, f32) {
        match self {
            Self::Empty => Ranges::EMPTY.whole(),
            Self::Fork(fork) => fork.ranges.whole(),
            Self::Tile(tile) => tile.ranges[0].whole(),
        }
    }
}
