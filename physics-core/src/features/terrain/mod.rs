//! Patches of a live height field. It has no state: a patch replaces the shape's field by one that shares the rest,
//! the backend wakes what is near the difference, and `lift` keeps on top of the ground what was on it.

mod ground;
mod lift;

use std::ops::Range;
use std::sync::Arc;

use physics_design::{Geometry, HeightField, MeshError};

use self::lift::Lift;
use crate::base::error::PhysicsError;
use crate::world::view::ShapeMut;

/// Craters and digging. A patch costs what it covers, also while snapshots share the field, and changes no other shape
/// that shares it.
///
/// It wakes only the bodies near it. Bodies, vehicles, characters and soft bodies that it would bury are teleported
/// up onto it, without gaining speed.
impl ShapeMut<'_> {
    /// Sets the samples of a height field in `columns` and `rows` to `heights`, which go row by row.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// /// Lowers the 3 by 3 samples around one by a metre, in a field whose factor on heights is 1.
    /// fn dig(engine: &mut Engine, ground: ShapeId, column: usize, row: usize) -> Result<(), PhysicsError> {
    ///     let mut ground = engine.shape_mut(ground)?;
    ///     let Some(field) = ground.as_height_field() else { return Ok(()) };
    ///     let samples = (0..9).filter_map(|at| field.height(column - 1 + at % 3, row - 1 + at / 3));
    ///     let heights: Vec<f32> = samples.map(|height| height - 1.0).collect();
    ///     ground.set_heights(column - 1..column + 2, row - 1..row + 2, &heights)
    /// }
    /// ```
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if the patch is not within the field, `heights` does not fill it, or one is not finite;
    /// [`PhysicsError::InvalidValue`] if the shape is not a height field, or would reach beyond the limits.
    pub fn set_heights(
        &mut self,
        columns: Range<usize>,
        rows: Range<usize>,
        heights: &[f32],
    ) -> Result<(), PhysicsError> {
        self.patch(&|field| field.with_heights(columns.clone(), rows.clone(), heights))
    }

    /// Makes each cell of a height field in `columns` and `rows` a hole, or ground again, as `holes` says row by row.
    /// A hole has no triangles. There is one column and one row less of cells than of samples.
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if the patch is not within the field, or `holes` does not fill it;
    /// [`PhysicsError::InvalidValue`] if the shape is not a height field; [`PhysicsError::Unsupported`] if the backend
    /// lacks [`Feature::HeightFieldHoles`](crate::Feature::HeightFieldHoles).
    pub fn set_holes(
        &mut self,
        columns: Range<usize>,
        rows: Range<usize>,
        holes: &[bool],
    ) -> Result<(), PhysicsError> {
        self.patch(&|field| field.with_holes(columns.clone(), rows.clone(), holes))
    }

    fn patch(
        &mut self,
        edit: &dyn Fn(&HeightField) -> Result<HeightField, MeshError>,
    ) -> Result<(), PhysicsError> {
        let (before, scale) = self.checked_height_field()?;
        let field = Arc::new(edit(before)?);
        let Some(changed) = field.difference(before) else { return Ok(()) };
        let id = self.id();
        let lift = Lift::prepare(self.physics_mut(), id, changed);
        self.set_patched(Geometry::HeightField { field, scale })?;
        if let Some(lift) = lift {
            lift.apply(self.physics_mut());
        }
        Ok(())
    }
}
