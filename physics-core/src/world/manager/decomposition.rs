use physics_design::{DecompositionOptions, Geometry};

use super::PhysicsManager;
use crate::base::check;
use crate::base::error::{Feature, PhysicsError};
use crate::world::shape::ColliderShape;

impl PhysicsManager {
    /// Splits a triangle mesh into convex hulls, which make a solid concave body that is cheaper and steadier
    /// than the mesh. They take over the mesh's offset and properties, and work on any backend.
    ///
    /// It can take seconds: do it while loading, and clone the result.
    ///
    /// # Errors
    /// If the backend lacks [`Feature::ConvexDecomposition`], the shape is no triangle mesh, an option is out of
    /// range, or the mesh is flat.
    pub fn decompose(
        &self,
        shape: &ColliderShape,
        options: DecompositionOptions,
    ) -> Result<Vec<ColliderShape>, PhysicsError> {
        let ability = self.backend.manager.convex_decomposition();
        let ability = ability.ok_or_else(|| self.backend.unsupported(Feature::ConvexDecomposition))?;
        check::count("max_parts", options.max_parts, 1..=1024)?;
        check::in_range("detail", options.detail, 1.0 / 256.0..=0.25)?;
        let shape = shape.clone().checked()?;
        let Geometry::TriangleMesh { mesh, scale } = &shape.geometry else {
            let kind = shape.geometry.kind();
            return Err(PhysicsError::invalid(
                "the shape to decompose",
                format_args!("a {kind}"),
                "a triangle mesh",
            ));
        };
        let parts = ability.decompose(mesh, &options).map_err(|cause| self.backend.failure(cause))?;
        // A part without volume adds nothing to a solid.
        let hulls = parts.into_iter().filter_map(|points| {
            let hull =
                ColliderShape::convex_hull(points.into_iter().map(|point| point * scale).collect::<Vec<_>>());
            Some(shape.with_other_geometry(hull.ok()?.geometry))
        });
        let hulls: Vec<ColliderShape> = hulls.collect();
        if hulls.is_empty() {
            return Err(PhysicsError::invalid("the mesh to decompose", mesh, "one that is not flat"));
        }
        Ok(hulls)
    }
}
