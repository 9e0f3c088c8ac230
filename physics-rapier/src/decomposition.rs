//! Convex decomposition by parry's V-HACD, which splits a grid of voxels.

use physics_design::glam::Vec3;
use physics_design::{BackendError, DecompositionOptions, IConvexDecomposition, TriangleMesh};
use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};

use crate::corrections::part_limit::{Part, merge};

#[derive(Debug)]
pub(crate) struct Decomposer;

impl IConvexDecomposition for Decomposer {
    fn decompose(
        &self,
        mesh: &TriangleMesh,
        options: &DecompositionOptions,
    ) -> Result<Vec<Vec<Vec3>>, BackendError> {
        // Parry's tolerances suit a mesh of about unit size at the origin.
        let (center, size) = (mesh.bounds().center(), 2.0 * mesh.bounds().half_extents().max_element());
        let points: Vec<Vec3> =
            mesh.triangles().flat_map(|(_, corners)| corners).map(|point| (point - center) / size).collect();
        let indices: Vec<[u32; 3]> = (0..points.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
        let parameters = VHACDParameters {
            resolution: (1.0 / options.detail + 0.5) as u32,
            max_convex_hulls: options.max_parts,
            ..VHACDParameters::default()
        };
        let split = VHACD::decompose(&parameters, &points, &indices, true);

        let mut parts = Vec::new();
        for voxels in split.voxel_parts().iter().filter(|voxels| !voxels.voxels().is_empty()) {
            // The mesh's own surface fits best. A part of a sheet, or one deep inside, has too little of it.
            let exact = Part::around(&voxels.compute_primitive_intersections(&points, &indices))
                .filter(|part| part.volume > 0.25 * voxels.compute_volume());
            parts.extend(exact.or_else(|| Part::around(&voxels.compute_convex_hull(1).0)));
        }
        if parts.is_empty() {
            return Err(BackendError::new(format!("{mesh:?} has no part with a volume")));
        }
        merge(&mut parts, options.max_parts as usize, 2.0 * options.detail);
        Ok(parts
            .iter()
            .map(|part| part.points.iter().map(|&point| point * size + center).collect())
            .collect())
    }
}
