//! Convex decomposition by parry's V-HACD, which splits a grid of voxels.
//!
//! Parry takes the limit on parts as a hint, so its parts are merged until the limit holds.

use physics_design::glam::Vec3;
use physics_design::{Aabb, BackendError, DecompositionOptions, IConvexDecomposition, TriangleMesh};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};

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

struct Part {
    points: Vec<Vec3>,
    bounds: Aabb,
    volume: f32,
}

impl Part {
    /// The hull of `points`, unless it is flat.
    fn around(points: &[Vec3]) -> Option<Self> {
        let (points, triangles) = try_convex_hull(points).ok()?;
        let apex = *points.first()?;
        let tetrahedron = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| points[index as usize] - apex);
            a.dot(b.cross(c)) / 6.0
        };
        let volume = triangles.iter().map(tetrahedron).sum::<f32>().abs();
        (volume > 1e-9).then(|| Self { bounds: Aabb::from_points(points.iter().copied()), points, volume })
    }

    fn union(&self, other: &Self) -> Self {
        let points = [self.points.as_slice(), &other.points].concat();
        let (bounds, volume) = (self.bounds.union(other.bounds), self.volume + other.volume);
        Self::around(&points).unwrap_or(Self { points, bounds, volume })
    }
}

/// Joins parts, those that add the least volume first, until at most `limit` are left. Only parts within
/// `reach` of each other are tried, and the reach grows when those run out.
fn merge(parts: &mut Vec<Part>, limit: usize, mut reach: f32) {
    while parts.len() > limit.max(1) {
        let mut offers = Vec::new();
        for (i, a) in parts.iter().enumerate() {
            let around = Aabb { min: a.bounds.min - reach, max: a.bounds.max + reach };
            for (j, b) in parts.iter().enumerate().skip(i + 1).filter(|(_, b)| around.intersects(b.bounds)) {
                offers.push((a.union(b).volume - a.volume - b.volume, i, j));
            }
        }
        if offers.is_empty() {
            reach *= 2.0;
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A merge outdates the offers of both parts, so a round takes only the best few.
        offers.truncate((parts.len() - limit.max(1)).div_ceil(2));
        let (mut is_merged, mut is_gone) = (vec![false; parts.len()], vec![false; parts.len()]);
        for (_, i, j) in offers {
            if !is_merged[i] && !is_merged[j] {
                parts[i] = parts[i].union(&parts[j]);
                (is_merged[i], is_merged[j], is_gone[j]) = (true, true, true);
            }
        }
        let mut is_gone = is_gone.into_iter();
        parts.retain(|_| is_gone.next() == Some(false));
    }
}
