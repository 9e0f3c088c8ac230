//! Meshes and height fields as one thing: triangles with a tree, which is shared by every scale.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Cooked, Geometry, HeightField, TriangleId, TriangleMesh};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::to_parry_aabb;

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Mesh(&'a TriangleMesh),
    Field(&'a HeightField),
}

/// Its triangles, bounds and tree are unscaled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface<'a> {
    source: Source<'a>,
    pub(crate) scale: Vec3,
}

/// A tree whose leaves are triangle ids.
struct TriangleTree(Bvh);

impl<'a> Surface<'a> {
    #[inline]
    pub(crate) fn of(geometry: &'a Geometry) -> Option<Self> {
        match *geometry {
            Geometry::TriangleMesh { ref mesh, scale } => Some(Self { source: Source::Mesh(mesh), scale }),
            Geometry::HeightField { ref field, scale } => Some(Self { source: Source::Field(field), scale }),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn triangle(&self, id: TriangleId) -> Option<[Vec3; 3]> {
        match self.source {
            Source::Mesh(mesh) => mesh.triangle(id),
            Source::Field(field) => field.triangle(id),
        }
    }

    /// Those that have an area.
    pub(crate) fn triangles(&self) -> Box<dyn Iterator<Item = (TriangleId, [Vec3; 3])> + 'a> {
        match self.source {
            Source::Mesh(mesh) => Box::new(mesh.triangles()),
            Source::Field(field) => {
                Box::new((0..).map(TriangleId).map_while(move |id| Some((id, field.triangle(id)?))))
            }
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        match self.source {
            Source::Mesh(mesh) => mesh.bounds(),
            Source::Field(field) => field.bounds(),
        }
    }

    pub(crate) fn cooked(&self) -> &'a Cooked {
        match self.source {
            Source::Mesh(mesh) => mesh.cooked(),
            Source::Field(field) => field.cooked(),
        }
    }

    /// Built on first use.
    #[inline]
    pub(crate) fn tree(&self) -> &'a Bvh {
        &self.cooked().get_or_build(|| TriangleTree(self.build_tree())).0
    }

    fn build_tree(&self) -> Bvh {
        let mut leaves: Vec<_> = self
            .triangles()
            .map(|(id, corners)| {
                // Parry splits by volume, so a flat mesh needs some thickness to be split well.
                let Aabb { min, max } = Aabb::from_points(corners);
                let extents = (max - min).to_array();
                let middle = extents[0].min(extents[1]).max(extents[0].max(extents[1]).min(extents[2]));
                (id.index(), to_parry_aabb(Aabb { min: min - 0.01 * middle, max: max + 0.01 * middle }))
            })
            .collect();
        // Parry's bulk build assumes that a tree of one or two leaves has the ids 0 and 1.
        let mut tree = Bvh::new();
        if leaves.len() > 2 {
            tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.drain(..));
        }
        leaves.into_iter().for_each(|(id, bounds)| tree.insert(bounds, id as u32));
        tree
    }
}
