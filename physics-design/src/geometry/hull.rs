use glam::Vec3;

use super::mesh::area_normal;
use super::{Cooked, TriangleMesh};
use crate::sort::Sort;
use crate::{Aabb, MeshError};

/// The plane of a hull's face: the hull lies where `normal.dot(point) <= offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HullPlane {
    /// The outward unit normal.
    pub normal: Vec3,
    /// The plane's distance from the origin along the normal.
    pub offset: f32,
}

/// A convex polyhedron, as a closed surface of triangles and as the planes of its faces.
#[derive(Debug)]
pub struct ConvexHull {
    surface: TriangleMesh,
    planes: Vec<HullPlane>,
}

/// The planes follow from the surface.
impl PartialEq for ConvexHull {
    fn eq(&self, other: &Self) -> bool {
        self.surface == other.surface
    }
}

impl ConvexHull {
    /// Wraps a finished hull: `triangles` must be closed, convex and counter-clockwise from outside, and use
    /// every vertex. The engine's `ColliderShape::convex_hull` builds one from any points.
    ///
    /// # Errors
    /// As [`TriangleMesh::new`]. Convexity is not checked.
    pub fn from_surface(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self, MeshError> {
        let surface = TriangleMesh::new(vertices, triangles)?;
        let mut planes: Vec<HullPlane> = surface
            .triangles()
            .map(|(_, corners)| {
                let normal = area_normal(corners).normalize();
                // Adding zero turns -0.0 into 0.0, so that equal normals sort together.
                HullPlane { normal: normal.as_vec3() + 0.0, offset: normal.dot(corners[0].as_dvec3()) as f32 }
            })
            .collect();
        planes.total_sort_by_key(|plane| (plane.normal.to_array().map(f32::to_bits), plane.offset.to_bits()));
        planes.dedup_by_key(|plane| plane.normal);
        Ok(Self { surface, planes })
    }

    /// The corners.
    #[inline]
    #[must_use]
    pub fn vertices(&self) -> &[Vec3] {
        self.surface.vertices()
    }

    /// The surface, counter-clockwise from outside. A flat face may be several triangles.
    #[inline]
    #[must_use]
    pub fn surface(&self) -> &TriangleMesh {
        &self.surface
    }

    /// The planes of the faces, one per distinct normal.
    #[inline]
    #[must_use]
    pub fn planes(&self) -> &[HullPlane] {
        &self.planes
    }

    /// The smallest box around the hull.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.surface.bounds()
    }

    /// Where backends keep what they derive from this hull.
    #[inline]
    #[must_use]
    pub fn cooked(&self) -> &Cooked {
        self.surface.cooked()
    }
}
