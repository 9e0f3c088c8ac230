//! Grids that differ from another in some cells.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::ops::Range;

use super::brick::{Bits, SIDE};
use super::region::{Cell, Cube, Region};
use super::tree::{Branch, Tree};
use super::{VoxelError, Voxels};
use crate::sort::Sort;

/// What an edit does to one brick.
pub(super) struct Stroke {
    pub(super) corner: Cell,
    pub(super) touched: Bits,
    /// Those of the touched cells that become solid.
    pub(super) solid: Bits,
}

impl Voxels {
    /// A grid with `size` cells along each axis. `is_solid` is asked once about each, in no fixed order.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_fn(size: [u32; 3], mut is_solid: impl FnMut([u32; 3]) -> bool) -> Result<Self, VoxelError> {
        let empty = Self::new(size)?;
        Ok(empty.with_root(Branch::sampled(empty.tree().cube(), empty.tree().region(), &mut is_solid)))
    }

    /// The same grid, in which each of `cells` is solid or not. Of several entries for one cell, the last counts.
    ///
    /// # Errors
    /// If a cell is not within the grid.
    pub fn with_cells(&self, cells: impl IntoIterator<Item = ([u32; 3], bool)>) -> Result<Self, VoxelError> {
        let (tree, mut strokes) = (self.tree(), BTreeMap::new());
        for (cell, is_solid) in cells {
            if !tree.region().contains(cell) {
                return Err(VoxelError::CellOutside { cell, size: tree.size });
            }
            let corner = Cube::around(cell, SIDE).corner;
            let stroke =
                strokes.entry(corner).or_insert(Stroke { corner, touched: Bits::NONE, solid: Bits::NONE });
            stroke.touched.set(cell, true);
            stroke.solid.set(cell, is_solid);
        }
        Ok(self.with_strokes(&mut strokes.into_values().collect::<Vec<_>>()))
    }

    /// The same grid, in which all `cells` of a box are solid or not. It costs the surface of the box, not its volume.
    ///
    /// # Errors
    /// If the box is not within the grid.
    pub fn with_box(&self, cells: [Range<u32>; 3], is_solid: bool) -> Result<Self, VoxelError> {
        let tree = self.tree();
        if cells.iter().zip(tree.size).any(|(range, side)| range.start > range.end || range.end > side) {
            return Err(VoxelError::BoxOutside { cells, size: tree.size });
        }
        let region = Region { low: from_fn(|axis| cells[axis].start), high: from_fn(|axis| cells[axis].end) };
        Ok(self.with_root(tree.root.filled(tree.cube(), region, is_solid)))
    }

    pub(super) fn with_strokes(&self, strokes: &mut [Stroke]) -> Self {
        self.with_root(self.tree().root.painted(self.tree().cube(), strokes))
    }

    fn with_root(&self, root: Branch) -> Self {
        Self::of(Tree { size: self.size(), root })
    }
}

impl Branch {
    fn sampled(cube: Cube, grid: Region, is_solid: &mut impl FnMut(Cell) -> bool) -> Self {
        if !grid.meets(cube.region()) {
            return Self::Empty;
        }
        if cube.side > SIDE {
            return Self::fork(from_fn(|at| Self::sampled(cube.octant(at), grid, is_solid)), cube);
        }
        let mut bits = Bits::NONE;
        Bits::of(grid, cube.corner).cells(cube.corner).for_each(|cell| bits.set(cell, is_solid(cell)));
        Self::brick(bits, cube.corner)
    }

    /// All of `strokes` are within `cube`. Those of one brick apply in order.
    fn painted(&self, cube: Cube, mut strokes: &mut [Stroke]) -> Self {
        if strokes.is_empty() {
            return self.clone();
        }
        if cube.side == SIDE {
            let bits = strokes.iter().fold(*self.bits(), |bits, it| bits & !it.touched | it.solid);
            return Self::brick(bits, cube.corner);
        }
        strokes.stable_sort_by_key(|it| cube.octant_of(it.corner));
        let octant = |at| {
            let count = strokes.partition_point(|it| cube.octant_of(it.corner) == at);
            self.octant(at).painted(cube.octant(at), strokes.split_off_mut(..count).unwrap_or_default())
        };
        Self::fork(from_fn(octant), cube)
    }

    fn filled(&self, cube: Cube, region: Region, is_solid: bool) -> Self {
        let part = region.intersection(cube.region());
        if part.is_empty() || matches!((self, is_solid), (Self::Full, true) | (Self::Empty, false)) {
            self.clone()
        } else if part == cube.region() {
            if is_solid { Self::Full } else { Self::Empty }
        } else if cube.side == SIDE {
            let part = Bits::of(part, cube.corner);
            Self::brick(if is_solid { *self.bits() | part } else { *self.bits() & !part }, cube.corner)
        } else {
            Self::fork(from_fn(|at| self.octant(at).filled(cube.octant(at), region, is_solid)), cube)
        }
    }
}
