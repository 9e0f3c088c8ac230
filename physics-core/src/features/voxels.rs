//! Edits of live voxels. It has no state: an edit replaces the shape's grid by one that shares the rest, and the backend
//! wakes what is near the difference.

use std::ops::Range;
use std::sync::Arc;

use physics_design::limits::{MAX_VOXEL_SIDE, MAX_VOXELS};
use physics_design::{Geometry, VoxelError, Voxels};

use crate::base::error::PhysicsError;
use crate::world::view::ShapeMut;

/// Building and digging. An edit costs what it changes, also while snapshots share the grid, and changes no other shape
/// that shares it. It wakes only the bodies near it.
impl ShapeMut<'_> {
    /// Makes one cell of a grid of voxels solid or empty.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// /// Clears the cell that the player looks at.
    /// fn mine(engine: &mut Engine, gaze: Ray) -> Result<(), PhysicsError> {
    ///     let Some(hit) = engine.physics().raycast(gaze, 5.0, &QueryFilter::default())? else { return Ok(()) };
    ///     let mut shape = engine.shape_mut(hit.shape)?;
    ///     match shape.as_voxels().zip(hit.triangle).and_then(|(voxels, triangle)| voxels.cell_of(triangle)) {
    ///         Some(cell) => shape.set_voxel(cell, false),
    ///         None => Ok(()),
    ///     }
    /// }
    /// ```
    ///
    /// # Errors
    /// If the shape is not a grid of voxels, the cell is not within it, or it would reach beyond the limits.
    pub fn set_voxel(&mut self, cell: [u32; 3], is_solid: bool) -> Result<(), PhysicsError> {
        self.set_voxels([(cell, is_solid)])
    }

    /// The same for many cells in one edit: all, or none. Of several entries for one cell, the last counts.
    ///
    /// # Errors
    /// As [`set_voxel`](Self::set_voxel).
    pub fn set_voxels(
        &mut self,
        cells: impl IntoIterator<Item = ([u32; 3], bool)>,
    ) -> Result<(), PhysicsError> {
        self.edit_voxels(|voxels| voxels.with_cells(cells))
    }

    /// The same for a box of cells, given along each axis. It costs the surface of the box, not its volume.
    ///
    /// # Errors
    /// As [`set_voxel`](Self::set_voxel).
    pub fn fill_voxels(&mut self, cells: [Range<u32>; 3], is_solid: bool) -> Result<(), PhysicsError> {
        self.edit_voxels(|voxels| voxels.with_box(cells, is_solid))
    }

    fn edit_voxels(
        &mut self,
        edit: impl FnOnce(&Voxels) -> Result<Voxels, VoxelError>,
    ) -> Result<(), PhysicsError> {
        let Geometry::Voxels { voxels: before, scale } = &self.geometry else {
            let kind = self.geometry.kind();
            return Err(PhysicsError::invalid(
                "the edited shape",
                format_args!("a {kind}"),
                "a grid of voxels",
            ));
        };
        let (voxels, scale) = (edit(before)?, *scale);
        if voxels == **before {
            Ok(())
        } else {
            self.set_cells(Geometry::Voxels { voxels: Arc::new(voxels), scale })
        }
    }
}

/// It becomes an [`InvalidValue`](PhysicsError::InvalidValue).
impl From<VoxelError> for PhysicsError {
    fn from(error: VoxelError) -> Self {
        let within = |size: [u32; 3]| format!("within the grid's {size:?} cells");
        match error {
            VoxelError::CellOutside { cell, size } => Self::invalid("the cell", cell, within(size)),
            VoxelError::BoxOutside { cells, size } => Self::invalid("the box of cells", cells, within(size)),
            VoxelError::BadSize { size } => Self::invalid(
                "the size of the grid",
                size,
                format_args!(
                    "from 1 to {MAX_VOXEL_SIDE} cells along each axis, and at most {MAX_VOXELS} cells with each side \
                     rounded up to a multiple of 8"
                ),
            ),
            other => Self::invalid("the grid of voxels", other, "valid"),
        }
    }
}
