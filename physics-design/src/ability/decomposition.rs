use glam::Vec3;

use crate::{BackendError, TriangleMesh};

/// How finely a mesh is split into convex parts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecompositionOptions {
    /// The most parts to make, from 1 to 1,024. The default is 32.
    pub max_parts: u32,
    /// The smallest feature to respect, as a share of the mesh's longest side, from 1/256 to 1/4. Time grows
    /// with its inverse cube. The default is 1/64.
    pub detail: f32,
}

impl Default for DecompositionOptions {
    fn default() -> Self {
        Self { max_parts: 32, detail: 1.0 / 64.0 }
    }
}

impl DecompositionOptions {
    /// The same options with another limit on parts.
    #[must_use]
    pub const fn with_max_parts(self, max_parts: u32) -> Self {
        Self { max_parts, ..self }
    }

    /// The same options with another smallest feature.
    #[must_use]
    pub const fn with_detail(self, detail: f32) -> Self {
        Self { detail, ..self }
    }
}

/// Approximates a concave mesh by convex parts.
pub trait IConvexDecomposition {
    /// The points of each part, in the mesh's frame. The engine builds their hulls.
    ///
    /// # Errors
    /// If this mesh cannot be split.
    fn decompose(
        &self,
        mesh: &TriangleMesh,
        options: &DecompositionOptions,
    ) -> Result<Vec<Vec<Vec3>>, BackendError>;
}
