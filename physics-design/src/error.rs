//! What can go wrong below the engine.

use std::ops::Range;

use glam::Vec3;

use crate::limits::{MAX_COORDINATE, MAX_TRIANGLES};

/// A backend's own account of why it could not do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BackendError {
    message: String,
}

impl BackendError {
    /// An error that shows `message`, which should name the value at fault and the cause.
    #[must_use]
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

/// Why data does not make a triangle mesh, a height field or a convex hull.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A vertex or height sample is not finite, or lies beyond [`MAX_COORDINATE`].
    #[error("vertex {index} is {value}: coordinates must be finite and within {MAX_COORDINATE} m")]
    BadVertex {
        /// Its position in the list.
        index: usize,
        /// The vertex.
        value: Vec3,
    },
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} has index {index}, but there are only {vertices} vertices")]
    IndexOutOfRange {
        /// The triangle's position in the list.
        triangle: usize,
        /// The index at fault.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// The mesh is empty, or all of its triangles are degenerate.
    #[error("the mesh has no triangle with an area among its {triangles} triangles")]
    NoTriangles {
        /// How many triangles were given.
        triangles: usize,
    },
    /// There are more than [`MAX_TRIANGLES`] triangles or vertices.
    #[error("the mesh has {count} triangles or vertices, and the limit is {MAX_TRIANGLES}")]
    TooLarge {
        /// How many there are.
        count: usize,
    },
    /// A height field's samples do not fill a grid of at least 2 by 2.
    #[error(
        "{heights} heights do not fill a height field of {columns} columns by {rows} rows (at least 2 by 2)"
    )]
    BadGrid {
        /// Samples along X.
        columns: usize,
        /// Samples along Z.
        rows: usize,
        /// How many heights were given.
        heights: usize,
    },
    /// A patch is not within its height field.
    #[error(
        "the patch of columns {columns:?} and rows {rows:?} is not within the height field's {} by {} {unit}",
        size[0],
        size[1]
    )]
    PatchOutside {
        /// The patch along X.
        columns: Range<usize>,
        /// The patch along Z.
        rows: Range<usize>,
        /// How many columns and rows the field has.
        size: [usize; 2],
        /// What those count: `"samples"` for heights, and `"cells"` for holes.
        unit: &'static str,
    },
    /// The heights or holes of a patch do not fill it.
    #[error("{values} values do not fill a patch of {columns} columns by {rows} rows")]
    BadPatch {
        /// The patch's size along X.
        columns: usize,
        /// Its size along Z.
        rows: usize,
        /// How many values were given.
        values: usize,
    },
    /// A height in a patch is not finite, or lies beyond [`MAX_COORDINATE`].
    #[error(
        "the height for column {column}, row {row} is {value}: it must be finite and within {MAX_COORDINATE} m"
    )]
    BadHeight {
        /// The sample's column in the field.
        column: usize,
        /// Its row in the field.
        row: usize,
        /// The height.
        value: f32,
    },
    /// The points of a convex hull lie in one plane.
    #[error("the {points} points of the convex hull enclose no volume: it needs 4 that are not in one plane")]
    FlatHull {
        /// How many points were given.
        points: usize,
    },
}
