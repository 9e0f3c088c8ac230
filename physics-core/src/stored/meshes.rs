//! Numbers the meshes of a scene in order of first use. Equal ones share a number, however they were made.

use physics_design::cells::Part;
use physics_design::exhaustive::GeometryView;
use physics_design::{ConvexHull, Geometry, HeightField, TriangleMesh, Voxels};
use rustc_hash::FxHashMap;

use super::{Stored, Writer};

#[derive(Debug, Default)]
pub(super) struct MeshTable {
    /// Each with its hash. The scales mean nothing.
    meshes: Vec<(u64, Geometry)>,
    by_hash: FxHashMap<u64, usize>,
}

impl MeshTable {
    pub(super) fn index_of(&mut self, geometry: &Geometry) -> u32 {
        let mesh = Mesh::of(geometry).expect("only a shape with a mesh asks for its index");
        let hash = mesh.hash();
        let known = self.by_hash.get(&hash).filter(|&&index| Mesh::of(&self.meshes[index].1) == Some(mesh));
        known.copied().unwrap_or_else(|| {
            self.by_hash.insert(hash, self.meshes.len());
            self.meshes.push((hash, geometry.clone()));
            self.meshes.len() - 1
        }) as u32
    }

    pub(super) fn geometries(&self) -> impl Iterator<Item = &Geometry> {
        self.meshes.iter().map(|(_, geometry)| geometry)
    }

    /// Each mesh with its hash, in order of number.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u64, Mesh<'_>)> {
        self.meshes.iter().filter_map(|(hash, geometry)| Some((*hash, Mesh::of(geometry)?)))
    }
}

/// Whether a shape of this geometry names a mesh by its number.
#[cfg(feature = "serde")]
pub(crate) fn has_mesh(geometry: &Geometry) -> bool {
    Mesh::of(geometry).is_some()
}

/// The data that shapes share. `world/stored/meshes.rs` reads it, since that takes building hulls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mesh<'a> {
    Hull(&'a ConvexHull),
    Triangles(&'a TriangleMesh),
    Heights(&'a HeightField),
    Voxels(&'a Voxels),
}

impl<'a> Mesh<'a> {
    pub(super) fn of(geometry: &'a Geometry) -> Option<Self> {
        match geometry.view() {
            GeometryView::ConvexHull { hull, .. } => Some(Self::Hull(hull)),
            GeometryView::TriangleMesh { mesh, .. } => Some(Self::Triangles(mesh)),
            GeometryView::HeightField { field, .. } => Some(Self::Heights(field)),
            GeometryView::Voxels { voxels, .. } => Some(Self::Voxels(voxels)),
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane => None,
        }
    }

    fn hash(self) -> u64 {
        match self {
            // It is not the mesh of its surface.
            Self::Hull(hull) => !hull.surface().content_hash(),
            Self::Triangles(mesh) => mesh.content_hash(),
            Self::Heights(field) => field.content_hash(),
            Self::Voxels(voxels) => voxels.content_hash(),
        }
    }

    pub(super) fn write(self, out: &mut Writer) {
        let surface = |out: &mut Writer, mesh: &TriangleMesh| {
            out.list_field("vertices", mesh.vertices(), |out, vertex| vertex.write(out));
            out.list_field("triangles", mesh.indices(), |out, corners| corners.write(out));
        };
        out.object(|out| match self {
            Self::Hull(hull) => out.object_field("convex_hull", |out| surface(out, hull.surface())),
            Self::Triangles(mesh) => out.object_field("triangle_mesh", |out| surface(out, mesh)),
            Self::Heights(field) => out.object_field("height_field", |out| {
                out.field("columns", &field.columns());
                out.field("rows", &field.rows());
                out.list_field("heights", field.to_heights(), |out, height| height.write(out));
                out.list_field("holes", field.holes(), |out, cell| cell.write(out));
            }),
            Self::Voxels(voxels) => out.object_field("voxels", |out| {
                let (mut cubes, mut bricks) = (Vec::new(), Vec::new());
                for (corner @ [x, y, z], part) in voxels.parts() {
                    match part {
                        Part::Cube(side) => cubes.push([x, y, z, side]),
                        Part::Brick(words) => bricks.push((corner, words)),
                    }
                }
                out.field("size", &voxels.size());
                out.list_field("cubes", cubes, |out, cube| cube.write(out));
                out.list_field("bricks", bricks, |out, brick| brick.write(out));
            }),
        });
    }
}
