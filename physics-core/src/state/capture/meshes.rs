//! Numbers the meshes of a scene in order of first use. Equal ones share a number, however they were made.

use physics_design::glam::Vec3;
use physics_design::{Cooked, Geometry, TriangleMesh};
use rustc_hash::FxHashMap;

use crate::state::record::*;

/// Kept with a mesh, so that it is read only once.
struct MeshDigest(u64);

#[derive(Default)]
pub(in crate::state) struct Meshes {
    /// Each with its digest. The scales mean nothing.
    meshes: Vec<(u64, Geometry)>,
    by_digest: FxHashMap<u64, usize>,
}

impl Meshes {
    /// The number of the hull, mesh or field that `geometry` shares. `cooked` is the store of that.
    pub(super) fn index_of(&mut self, geometry: &Geometry, cooked: &Cooked) -> u32 {
        let digest = cooked.get_or_build(|| MeshDigest(digest_of(&record(geometry)))).0;
        let known = self.by_digest.get(&digest).filter(|&&index| is_same(&self.meshes[index].1, geometry));
        known.copied().unwrap_or_else(|| {
            self.by_digest.insert(digest, self.meshes.len());
            self.meshes.push((digest, geometry.clone()));
            self.meshes.len() - 1
        }) as u32
    }

    pub(in crate::state) fn digests(&self) -> Vec<u64> {
        self.meshes.iter().map(|&(digest, _)| digest).collect()
    }

    #[cfg(feature = "serde")]
    pub(in crate::state) fn records(&self) -> Vec<MeshRecord> {
        self.meshes.iter().filter_map(|(_, geometry)| record(geometry)).collect()
    }
}

fn is_same(a: &Geometry, b: &Geometry) -> bool {
    fn same<T: PartialEq>(a: &T, b: &T) -> bool {
        std::ptr::eq(a, b) || a == b
    }
    match (a, b) {
        (Geometry::ConvexHull { hull: a, .. }, Geometry::ConvexHull { hull: b, .. }) => {
            same(a.surface(), b.surface())
        }
        (Geometry::TriangleMesh { mesh: a, .. }, Geometry::TriangleMesh { mesh: b, .. }) => same(&**a, b),
        (Geometry::HeightField { field: a, .. }, Geometry::HeightField { field: b, .. }) => same(&**a, b),
        _ => false,
    }
}

fn record(geometry: &Geometry) -> Option<MeshRecord> {
    let lists =
        |mesh: &TriangleMesh| (mesh.vertices().iter().map(Vec3::to_array).collect(), mesh.indices().to_vec());
    Some(match geometry {
        Geometry::ConvexHull { hull, .. } => {
            let (vertices, triangles) = lists(hull.surface());
            MeshRecord::ConvexHull(HullRecord { vertices, triangles })
        }
        Geometry::TriangleMesh { mesh, .. } => {
            let (vertices, triangles) = lists(mesh);
            MeshRecord::TriangleMesh(TrianglesRecord { vertices, triangles })
        }
        Geometry::HeightField { field, .. } => MeshRecord::HeightField(FieldRecord {
            columns: field.columns() as u32,
            rows: field.rows() as u32,
            heights: field.heights().to_vec(),
        }),
        _ => return None,
    })
}
