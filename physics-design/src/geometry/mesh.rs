use glam::{DVec3, Vec3};

use super::Cooked;
use super::content_hash::{hash_triples, hash_words};
use crate::limits::{MAX_COORDINATE, MAX_TRIANGLES};
use crate::{Aabb, MeshError, TriangleId};

/// Checked vertices and triangles, kept as they were given so that a [`TriangleId`] indexes the user's list.
pub struct TriangleMesh {
    vertices: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
    bounds: Aabb,
    hash: u64,
    cooked: Cooked,
}

impl TriangleMesh {
    /// A mesh with three `indices` into `vertices` per triangle. Degenerate triangles are allowed, and skipped.
    ///
    /// # Errors
    /// If a vertex or an index is out of range, the mesh is too large, or no triangle has an area.
    pub fn new(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<Self, MeshError> {
        check_count(vertices.len().max(indices.len()))?;
        check_vertices(vertices.iter().copied())?;
        for (triangle, corners) in indices.iter().enumerate() {
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices.len()) {
                return Err(MeshError::IndexOutOfRange { triangle, index, vertices: vertices.len() });
            }
        }
        let bits = vertices.iter().map(|vertex| vertex.to_array().map(f32::to_bits));
        let hash = hash_words(&[hash_triples(bits), hash_triples(indices.iter().copied())]);
        let mut mesh = Self { vertices, indices, bounds: Aabb::EMPTY, hash, cooked: Cooked::default() };
        mesh.bounds = Aabb::from_points(mesh.triangles().flat_map(|(_, corners)| corners));
        if mesh.bounds == Aabb::EMPTY {
            return Err(MeshError::NoTriangles { triangles: mesh.indices.len() });
        }
        Ok(mesh)
    }

    /// The vertices, as given.
    #[inline]
    #[must_use]
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// The triangles, as given: degenerate ones included.
    #[inline]
    #[must_use]
    pub fn indices(&self) -> &[[u32; 3]] {
        &self.indices
    }

    /// The corners of a triangle, or `None` if the mesh has no such triangle.
    #[inline]
    #[must_use]
    pub fn triangle(&self, id: TriangleId) -> Option<[Vec3; 3]> {
        let &[a, b, c] = self.indices.get(id.index())?;
        Some([self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]])
    }

    /// The triangles that have an area, which are the ones that physics sees.
    pub fn triangles(&self) -> impl Iterator<Item = (TriangleId, [Vec3; 3])> + '_ {
        (0..self.indices.len() as u32)
            .filter_map(|index| Some((TriangleId(index), self.triangle(TriangleId(index))?)))
            .filter(|&(_, corners)| area_normal(corners) != DVec3::ZERO)
    }

    /// The smallest box around the triangles.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// A hash of the vertices and indices. It is ready-made, and the same on every platform. A later release may
    /// hash differently.
    #[inline]
    #[must_use]
    pub fn content_hash(&self) -> u64 {
        self.hash
    }

    /// Where backends keep what they derive from this mesh.
    #[inline]
    #[must_use]
    pub fn cooked(&self) -> &Cooked {
        &self.cooked
    }
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.vertices == other.vertices && self.indices == other.indices)
    }
}

impl std::fmt::Debug for TriangleMesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TriangleMesh({} vertices, {} triangles)", self.vertices.len(), self.indices.len())
    }
}

/// The normal of a counter-clockwise triangle, twice as long as its area. In `f64`, so slivers keep theirs.
pub(super) fn area_normal(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    (b - a).cross(c - a)
}

pub(super) fn check_count(count: usize) -> Result<(), MeshError> {
    if count > MAX_TRIANGLES { Err(MeshError::TooLarge { count }) } else { Ok(()) }
}

/// False for a NaN.
#[inline]
pub(super) fn is_coordinate(value: f32) -> bool {
    value.abs() <= MAX_COORDINATE
}

fn check_vertices(vertices: impl Iterator<Item = Vec3>) -> Result<(), MeshError> {
    let mut numbered = vertices.enumerate();
    match numbered.find(|(_, vertex)| !vertex.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()) {
        Some((index, value)) => Err(MeshError::BadVertex { index, value }),
        None => Ok(()),
    }
}
