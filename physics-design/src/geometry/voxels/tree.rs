//! The octree over a grid's bricks. Its form depends on the cells alone, and no branch ever changes.

use std::sync::{Arc, OnceLock};

use super::brick::{Bits, SIDE};
use super::parts::Sums;
use super::region::{Cell, Cube, Region};
use crate::geometry::content_hash::hash_words;

/// Cells beyond `size` are empty.
#[derive(Clone)]
pub struct Tree {
    pub(super) size: Cell,
    pub(super) root: Branch,
}

/// A brick or a fork always has both solid and empty cells.
#[derive(Clone)]
pub(super) enum Branch {
    Empty,
    Full,
    Brick(Arc<Brick>),
    Fork(Arc<Fork>),
}

pub(super) struct Brick {
    bits: Bits,
    summary: Summary,
}

pub(super) struct Fork {
    octants: [Branch; 8],
    summary: Summary,
    /// Worked out when the grid is first weighed.
    pub(super) sums: OnceLock<Box<Sums>>,
}

/// Of a branch's solid cells.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) count: u32,
    pub(super) region: Region,
}

impl Tree {
    /// The cube of the root.
    #[inline]
    pub(super) fn cube(&self) -> Cube {
        let [x, y, z] = self.size;
        Cube { corner: [0; 3], side: x.max(y).max(z).next_power_of_two().max(SIDE) }
    }

    #[inline]
    pub(super) fn region(&self) -> Region {
        Region { low: [0; 3], high: self.size }
    }

    /// The branch of `side` that has `cell`, which may be anywhere.
    #[inline]
    pub(super) fn branch_at(&self, cell: Cell, side: u32) -> &Branch {
        let (mut branch, mut cube) = (&self.root, self.cube());
        if !self.region().contains(cell) {
            return &Branch::Empty;
        }
        while cube.side > side
            && let Branch::Fork(fork) = branch
        {
            branch = &fork.octants[cube.octant_of(cell)];
            cube.side /= 2;
        }
        branch
    }

    #[inline]
    pub(super) fn is_solid(&self, cell: Cell) -> bool {
        self.branch_at(cell, SIDE).bits().get(cell)
    }
}

impl Branch {
    pub(super) fn brick(bits: Bits, corner: Cell) -> Self {
        match bits {
            Bits::NONE => Self::Empty,
            Bits::ALL => Self::Full,
            _ => {
                let summary =
                    Summary { hash: hash_words(&bits.0), count: bits.count(), region: bits.region(corner) };
                Self::Brick(Arc::new(Brick { bits, summary }))
            }
        }
    }

    pub(super) fn fork(octants: [Self; 8], cube: Cube) -> Self {
        if octants.iter().all(|it| matches!(it, Self::Empty)) {
            return Self::Empty;
        }
        if octants.iter().all(|it| matches!(it, Self::Full)) {
            return Self::Full;
        }
        let summaries: [Summary; 8] = std::array::from_fn(|at| octants[at].summary(cube.octant(at)));
        let summary = Summary {
            hash: hash_words(&summaries.map(|it| it.hash)),
            count: summaries.iter().map(|it| it.count).sum(),
            region: summaries.iter().fold(Region::EMPTY, |all, it| all.union(it.region)),
        };
        Self::Fork(Arc::new(Fork { octants, summary, sums: OnceLock::new() }))
    }

    /// The branch that has an octant of this one's cube. A brick has its own.
    #[inline]
    pub(super) fn octant(&self, index: usize) -> &Self {
        match self {
            Self::Fork(fork) => &fork.octants[index & 7],
            Self::Empty | Self::Full | Self::Brick(_) => self,
        }
    }

    /// For a branch that is no larger than a brick.
    #[inline]
    pub(super) fn bits(&self) -> &Bits {
        match self {
            Self::Brick(brick) => &brick.bits,
            Self::Full => &Bits::ALL,
            Self::Empty | Self::Fork(_) => &Bits::NONE,
        }
    }

    #[inline]
    pub(super) fn summary(&self, cube: Cube) -> Summary {
        match self {
            Self::Empty => Summary { hash: 0, count: 0, region: Region::EMPTY },
            Self::Full => Summary { hash: 1, count: cube.side.pow(3), region: cube.region() },
            Self::Brick(brick) => brick.summary,
            Self::Fork(fork) => fork.summary,
        }
    }

    /// Whether it has a solid cell in `region`.
    pub(super) fn has_any_in(&self, cube: Cube, region: Region) -> bool {
        self.summary(cube).region.meets(region)
            && match self {
                Self::Empty | Self::Full => true,
                Self::Brick(brick) => (brick.bits & Bits::of(region, cube.corner)).any(),
                Self::Fork(fork) => (0..8).any(|at| fork.octants[at].has_any_in(cube.octant(at), region)),
            }
    }

    /// Calls `differs` with regions that hold all cells that do. Branches with the same hash are not entered.
    pub(super) fn compare(&self, other: &Self, cube: Cube, differs: &mut dyn FnMut(Region)) {
        match (self, other) {
            _ if self.summary(cube).hash == other.summary(cube).hash => {}
            (Self::Empty | Self::Full, Self::Empty | Self::Full) => differs(cube.region()),
            _ if cube.side == SIDE => (*self.bits() ^ *other.bits()).merge(cube.corner, &[0, 2, 1], differs),
            _ => (0..8).for_each(|at| self.octant(at).compare(other.octant(at), cube.octant(at), differs)),
        }
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ([x, y, z], count) = (self.size, self.root.summary(self.cube()).count);
        write!(f, "Voxels({x} by {y} by {z}, {count} solid)")
    }
}
