//! Height fields.
//!
//! The heights stay in the vector that they came in. Over it lies a quadtree, whose leaves are tiles of 32 by 32
//! cells. Each branch has the range of its heights, which searches prune by, and a hash of its content. A patch makes
//! a field with new tiles where it lies, and shares all other branches, so it costs what it covers.

mod block;
mod difference;
mod load;
mod patch;
#[cfg(test)]
mod tests;
mod tile;
mod tree;

use std::sync::{Arc, OnceLock};

use glam::Vec3;

pub use self::block::Block;
use self::load::tiles_of;
use self::tile::{Samples, TILE, Tile};
use self::tree::{Branch, Grid};
use super::Cooked;
use super::content_hash::hash_words;
use super::mesh::check_count;
use crate::sort::Sort;
use crate::{Aabb, MeshError, TriangleId};

/// Heights on a regular grid over the square from -0.5 to 0.5 in X and Z.
///
/// The cell at column `x` and row `z` holds triangles `2 * (z * (columns - 1) + x)` and the next. They share
/// the diagonal from sample (`x`, `z + 1`) to sample (`x + 1`, `z`). A cell that is a hole has neither.
///
/// A field never changes. [`with_heights`](Self::with_heights) and [`with_holes`](Self::with_holes) make another,
/// which shares with it all that they leave alone.
pub struct HeightField {
    grid: Grid,
    /// The heights of every tile that has none of its own, row by row.
    base: Arc<Vec<f32>>,
    root: Branch,
    bounds: Aabb,
    /// What [`heights`](Self::heights) returns if a tile has heights of its own.
    flattened: OnceLock<Vec<f32>>,
    cooked: Cooked,
}

impl HeightField {
    /// A field of `columns` samples along X by `rows` along Z; the one at (`x`, `z`) is
    /// `heights[z * columns + x]`. It reads them once, and keeps the vector.
    ///
    /// # Errors
    /// If the heights do not fill a grid of at least 2 by 2, one is out of range, or there are too many.
    pub fn new(columns: usize, rows: usize, mut heights: Vec<f32>) -> Result<Self, MeshError> {
        if columns < 2 || rows < 2 || columns.checked_mul(rows) != Some(heights.len()) {
            return Err(MeshError::BadGrid { columns, rows, heights: heights.len() });
        }
        check_count(2 * (columns - 1) * (rows - 1))?;
        let grid = Grid { columns, rows };
        let (tiles, tiles_per_row) = (tiles_of(grid, &heights)?, (columns - 1).div_ceil(TILE));
        let root = Branch::Empty.rebuilt(grid.square(), &grid.cells(), &mut |square, _| {
            Some(tiles[square.z / TILE * tiles_per_row + square.x / TILE].clone())
        });
        heights.shrink_to_fit();
        Ok(Self::from_parts(grid, Arc::new(heights), root))
    }

    fn from_parts(grid: Grid, base: Arc<Vec<f32>>, root: Branch) -> Self {
        let (low, high) = root.range();
        let bounds = Aabb { min: Vec3::new(-0.5, low, -0.5), max: Vec3::new(0.5, high, 0.5) };
        Self { grid, base, root, bounds, flattened: OnceLock::new(), cooked: Cooked::default() }
    }

    /// The number of samples along X.
    #[inline]
    #[must_use]
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// The number of samples along Z.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The samples, row by row.
    ///
    /// On a field that came from a patch, the first call copies all of them, and the field keeps that copy.
    /// [`height`](Self::height) reads one in place.
    #[must_use]
    pub fn heights(&self) -> &[f32] {
        if self.root.summary().patched_tiles == 0 {
            return &self.base;
        }
        self.flattened.get_or_init(|| self.to_heights())
    }

    /// A copy of the samples, row by row.
    #[must_use]
    pub fn to_heights(&self) -> Vec<f32> {
        let mut heights = self.base.to_vec();
        self.root.for_each_tile(self.grid.square(), |it| it.patched_tiles > 0, &mut |square, tile| {
            let (own, stride) = self.heights_of(square, tile);
            let [columns, rows] = self.grid.samples_of(square);
            for row in 0..rows {
                heights[(square.z + row) * self.columns() + square.x..][..columns]
                    .copy_from_slice(&own[row * stride..][..columns]);
            }
        });
        heights
    }

    /// The sample at `column` and `row`, or `None` if that is outside the field.
    #[must_use]
    pub fn height(&self, column: usize, row: usize) -> Option<f32> {
        let Grid { columns, rows } = self.grid;
        (column < columns && row < rows)
            .then(|| Block::cell(self, column.min(columns - 2), row.min(rows - 2)).height(column, row))
    }

    /// Whether the field has a cell at `column` and `row`, and that is a hole.
    #[must_use]
    pub fn is_hole(&self, column: usize, row: usize) -> bool {
        self.has_holes()
            && column < self.columns() - 1
            && row < self.rows() - 1
            && Block::cell(self, column, row).is_hole()
    }

    /// Whether any cell is a hole. Only a backend with [the capability](crate::Capabilities::height_field_holes)
    /// is given such a field.
    #[inline]
    #[must_use]
    pub fn has_holes(&self) -> bool {
        self.root.summary().holes > 0
    }

    /// The column and row of each cell that is a hole, row by row.
    #[must_use]
    pub fn holes(&self) -> Vec<[usize; 2]> {
        let mut holes = Vec::with_capacity(self.root.summary().holes as usize);
        self.root.for_each_tile(self.grid.square(), |it| it.holes > 0, &mut |square, tile| {
            let cells = (0..TILE * TILE).map(|cell| [square.x + cell % TILE, square.z + cell / TILE]);
            holes.extend(cells.filter(|&[x, z]| tile.is_hole(x, z)));
        });
        holes.total_sort_by_key(|&[column, row]| (row, column));
        holes
    }

    /// The number of triangle ids: two per cell, holes included.
    #[inline]
    #[must_use]
    pub fn triangle_count(&self) -> usize {
        2 * (self.columns() - 1) * (self.rows() - 1)
    }

    /// The corners of a triangle, counter-clockwise from above, or `None` if the field has no such triangle or a
    /// hole in its place.
    #[must_use]
    pub fn triangle(&self, id: TriangleId) -> Option<[Vec3; 3]> {
        if id.index() >= self.triangle_count() {
            return None;
        }
        let (cell, width) = (id.index() / 2, self.columns() - 1);
        Some(Block::cell(self, cell % width, cell / width).triangles()?[id.index() % 2].1)
    }

    /// The triangles that are not in a hole, in order of id.
    pub fn triangles(&self) -> impl Iterator<Item = (TriangleId, [Vec3; 3])> + '_ {
        let cells = (0..self.rows() - 1).flat_map(|z| (0..self.columns() - 1).map(move |x| (x, z)));
        cells.filter_map(|(x, z)| Block::cell(self, x, z).triangles()).flatten()
    }

    /// The smallest box around the samples.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// A hash of the grid, the heights and the holes, however they came about. It is ready-made, and the same on
    /// every platform. A later release may hash differently.
    #[must_use]
    pub fn content_hash(&self) -> u64 {
        hash_words(&[self.columns() as u64, self.rows() as u64, self.root.summary().hash])
    }

    /// Where backends keep what they derive from this field.
    #[inline]
    #[must_use]
    pub fn cooked(&self) -> &Cooked {
        &self.cooked
    }

    /// The heights from the first sample of the tile at `square` on, and the length of a row in them.
    #[inline]
    fn heights_of<'a>(&'a self, square: tree::Square, tile: &'a Tile) -> (&'a [f32], usize) {
        match &tile.patched {
            Some(samples) => (samples.0.as_flattened(), TILE + 1),
            None => (&self.base[square.z * self.columns() + square.x..], self.columns()),
        }
    }

    fn samples_of(&self, square: tree::Square, tile: &Tile) -> Samples {
        let (mut samples, (heights, stride)) = (Samples::ZERO, self.heights_of(square, tile));
        samples.fill(heights, stride, self.grid.samples_of(square));
        samples
    }
}

impl std::fmt::Debug for HeightField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "HeightField({} by {})", self.columns(), self.rows())
    }
}
