//! The one pass over the heights of a new field.

use std::sync::Arc;

use super::tile::{Samples, TILE, Tile};
use super::tree::{Grid, Square};
use crate::MeshError;
use crate::geometry::mesh::is_coordinate;

/// Checks the heights, and gives their tiles row by row.
///
/// It takes a row of tiles at a time. The check reads that in the order of memory, which is several times as fast as
/// reading tile by tile, and leaves it in the cache for the rest.
pub(super) fn tiles_of(grid: Grid, heights: &[f32]) -> Result<Vec<Arc<Tile>>, MeshError> {
    let (Grid { columns, rows }, mut tiles, mut samples) = (grid, Vec::new(), Samples::ZERO);
    for z in (0..rows - 1).step_by(TILE) {
        let band = &heights[z * columns..rows.min(z + TILE + 1) * columns];
        // The fold does not stop early, so the compiler tests several at once.
        if !band.iter().fold(true, |all, &height| all & is_coordinate(height))
            && let Some(index) = heights.iter().position(|&height| !is_coordinate(height))
        {
            let value = grid.point(index % columns, heights[index], index / columns);
            return Err(MeshError::BadVertex { index, value });
        }
        for x in (0..columns - 1).step_by(TILE) {
            samples.fill(&band[x..], columns, grid.samples_of(Square { x, z, size: TILE }));
            tiles.push(Arc::new(Tile::new(&samples, [0; TILE], None)));
        }
    }
    Ok(tiles)
}
