use std::ops::Range;

use crate::limits::{MAX_VOXEL_SIDE, MAX_VOXELS};

/// Why a grid of [`Voxels`](crate::Voxels) was not made or edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxelError {
    /// A side is 0, or the grid is too large.
    #[error(
        "the size of the grid is {size:?}, but must be from 1 to {MAX_VOXEL_SIDE} cells along each axis, and at most \
         {MAX_VOXELS} cells with each side rounded up to a multiple of 8"
    )]
    BadSize {
        /// The size that was asked for.
        size: [u32; 3],
    },
    /// The grid has no such cell.
    #[error("the cell is {cell:?}, but must be within the grid's {size:?} cells")]
    CellOutside {
        /// The cell.
        cell: [u32; 3],
        /// The size of the grid.
        size: [u32; 3],
    },
    /// A box of cells reaches beyond the grid, or ends before it starts.
    #[error("the box of cells is {cells:?}, but must be within the grid's {size:?} cells")]
    BoxOutside {
        /// The box along each axis.
        cells: [Range<u32>; 3],
        /// The size of the grid.
        size: [u32; 3],
    },
}
