use glam::Vec3;

use super::Cooked;
use super::mesh::{check_count, check_vertices};
use crate::{Aabb, MeshError, TriangleId};

/// Heights on a regular grid over the square from -0.5 to 0.5 in X and Z.
///
/// The cell at column `x` and row `z` holds triangles `2 * (z * (columns - 1) + x)` and the next. They share
/// the diagonal from sample (`x`, `z + 1`) to sample (`x + 1`, `z`).
#[derive(PartialEq)]
pub struct HeightField {
    columns: usize,
    rows: usize,
    heights: Vec<f32>,
    bounds: Aabb,
    cooked: Cooked,
}

impl HeightField {
    /// A field of `columns` samples along X by `rows` along Z; the one at (`x`, `z`) is
    /// `heights[z * columns + x]`.
    ///
    /// # Errors
    /// If the heights do not fill a grid of at least 2 by 2, one is out of range, or there are too many.
    pub fn new(columns: usize, rows: usize, heights: Vec<f32>) -> Result<Self, MeshError> {
        if columns < 2 || rows < 2 || columns.checked_mul(rows) != Some(heights.len()) {
            return Err(MeshError::BadGrid { columns, rows, heights: heights.len() });
        }
        let mut field = Self { columns, rows, heights, bounds: Aabb::EMPTY, cooked: Cooked::default() };
        check_count(field.triangle_count())?;
        let samples = || (0..columns * rows).map(|index| field.vertex(index % columns, index / columns));
        check_vertices(samples())?;
        field.bounds = Aabb::from_points(samples());
        Ok(field)
    }

    /// The number of samples along X.
    #[inline]
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of samples along Z.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The samples, row by row.
    #[inline]
    #[must_use]
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The number of triangles: two per cell.
    #[inline]
    #[must_use]
    pub fn triangle_count(&self) -> usize {
        2 * (self.columns - 1) * (self.rows - 1)
    }

    /// The corners of a triangle, counter-clockwise from above, or `None` if the field has no such triangle.
    #[inline]
    #[must_use]
    pub fn triangle(&self, id: TriangleId) -> Option<[Vec3; 3]> {
        (id.index() < self.triangle_count()).then(|| {
            let cell = id.index() / 2;
            let (x, z) = (cell % (self.columns - 1), cell / (self.columns - 1));
            let (from, to) = (self.vertex(x, z + 1), self.vertex(x + 1, z));
            if id.0.is_multiple_of(2) {
                [self.vertex(x, z), from, to]
            } else {
                [from, self.vertex(x + 1, z + 1), to]
            }
        })
    }

    /// The smallest box around the field.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Where backends keep what they derive from this field.
    #[inline]
    #[must_use]
    pub fn cooked(&self) -> &Cooked {
        &self.cooked
    }

    #[inline]
    fn vertex(&self, x: usize, z: usize) -> Vec3 {
        let across = |index: usize, count: usize| index as f32 / (count - 1) as f32 - 0.5;
        Vec3::new(across(x, self.columns), self.heights[z * self.columns + x], across(z, self.rows))
    }
}

impl std::fmt::Debug for HeightField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "HeightField({} by {})", self.columns, self.rows)
    }
}
