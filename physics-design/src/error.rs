//! What can go wrong below the engine.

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
    /// The points of a convex hull lie in one plane.
    #[error("the {points} points of the convex hull enclose no volume: it needs 4 that are not in one plane")]
    FlatHull {
        /// How many points were given.
        points: usize,
    },
}
