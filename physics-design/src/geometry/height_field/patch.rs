//! Fields that differ from another in a rectangle of heights or of holes.

use std::ops::Range;
use std::sync::Arc;

use super::HeightField;
use super::tile::{Samples, TILE, Tile};
use super::tree::{Rectangle, Square, Summary};
use crate::MeshError;
use crate::geometry::mesh::is_coordinate;

impl HeightField {
    /// The same field with other `heights` for the samples in `columns` and `rows`, row by row.
    ///
    /// It copies the tiles of 32 by 32 cells that change. Once those are half of the field, it copies the field, so
    /// that the heights that they replace can be freed.
    ///
    /// # Errors
    /// If the patch is not within the field, `heights` does not fill it, or one is out of range.
    pub fn with_heights(
        &self,
        columns: Range<usize>,
        rows: Range<usize>,
        heights: &[f32],
    ) -> Result<Self, MeshError> {
        let patch = [columns, rows];
        check_patch(&patch, [self.columns(), self.rows()], "samples", heights.len())?;
        let [columns, rows] = &patch;
        if let Some(index) = heights.iter().position(|&height| !is_coordinate(height)) {
            let (column, row) = (columns.start + index % columns.len(), rows.start + index / columns.len());
            return Err(MeshError::BadHeight { column, row, value: heights[index] });
        }
        // A sample is a corner of the cells on both sides of it.
        let cells = patch.clone().map(|samples| samples.start.saturating_sub(1)..samples.end);
        let field = self.with_tiles(&cells, |square, tile| {
            let (mut samples, size) = (self.samples_of(square, tile), self.grid.samples_of(square));
            for_each_in(&patch, square, size, |x, z, index| samples.0[z][x] = heights[index]);
            samples.pad(size);
            Tile::new(&samples, tile.holes, Some(Arc::new(samples.clone())))
        });
        let patched_bytes = field.root.summary().patched_tiles as usize * size_of::<Samples>();
        Ok(if 2 * patched_bytes > size_of_val(&self.base[..]) { field.compacted() } else { field })
    }

    /// The same field, in which each cell in `columns` and `rows` is a hole or not as `holes` says, row by row.
    /// There is one column and one row less of cells than of samples.
    ///
    /// # Errors
    /// If the patch is not within the field, or `holes` does not fill it.
    pub fn with_holes(
        &self,
        columns: Range<usize>,
        rows: Range<usize>,
        holes: &[bool],
    ) -> Result<Self, MeshError> {
        let patch = [columns, rows];
        check_patch(&patch, [self.columns() - 1, self.rows() - 1], "cells", holes.len())?;
        Ok(self.with_tiles(&patch, |square, tile| {
            let mut bits = tile.holes;
            for_each_in(&patch, square, [TILE; 2], |x, z, index| {
                bits[z] = bits[z] & !(1 << x) | u32::from(holes[index]) << x;
            });
            Tile::new(&self.samples_of(square, tile), bits, tile.patched.clone())
        }))
    }

    /// A tile that `edit` leaves as it was stays shared.
    fn with_tiles(&self, cells: &Rectangle, mut edit: impl FnMut(Square, &Tile) -> Tile) -> Self {
        let [columns, rows] = cells.clone();
        let cells =
            [columns.start..columns.end.min(self.columns() - 1), rows.start..rows.end.min(self.rows() - 1)];
        let root = self.root.rebuilt(self.grid.square(), &cells, &mut |square, old| {
            let (old, new) = (old?, edit(square, old?));
            (new.summary.hash != old.summary.hash).then(|| Arc::new(new))
        });
        Self::from_parts(self.grid, self.base.clone(), root)
    }

    /// The same field with all of its heights in a base of its own.
    fn compacted(&self) -> Self {
        let root = self.root.rebuilt(self.grid.square(), &self.grid.cells(), &mut |_, tile| {
            let tile = tile.filter(|tile| tile.patched.is_some())?;
            Some(Arc::new(Tile {
                patched: None,
                summary: Summary { patched_tiles: 0, ..tile.summary },
                ..tile.clone()
            }))
        });
        Self::from_parts(self.grid, Arc::new(self.to_heights()), root)
    }
}

/// `size` is how many columns and rows of `unit` the field has.
fn check_patch(
    patch: &Rectangle,
    size: [usize; 2],
    unit: &'static str,
    values: usize,
) -> Result<(), MeshError> {
    let [columns, rows] = patch.clone();
    if patch.iter().zip(size).any(|(range, count)| range.start > range.end || range.end > count) {
        return Err(MeshError::PatchOutside { columns, rows, size, unit });
    }
    if columns.len() * rows.len() != values {
        return Err(MeshError::BadPatch { columns: columns.len(), rows: rows.len(), values });
    }
    Ok(())
}

/// Visits what a patch has of the `size` columns and rows at `square`: each place there, and its index in the patch.
fn for_each_in(
    [columns, rows]: &Rectangle,
    square: Square,
    size: [usize; 2],
    mut visit: impl FnMut(usize, usize, usize),
) {
    for z in rows.start.max(square.z)..rows.end.min(square.z + size[1]) {
        for x in columns.start.max(square.x)..columns.end.min(square.x + size[0]) {
            visit(x - square.x, z - square.z, (z - rows.start) * columns.len() + x - columns.start);
        }
    }
}
