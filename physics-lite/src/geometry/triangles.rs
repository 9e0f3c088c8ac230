//! The triangles of meshes, height fields and voxels, in the unscaled frame. A mesh's tree lives with the mesh, so all
//! shapes and engines share it.

use physics_design::glam::{Vec3, Vec3A};
use physics_design::{Aabb, HeightField, Layers, ShapeFilter, ShapeId, TriangleId, TriangleMesh, Voxels};

use super::cells;
use crate::bvh::{Bounds, Entry, FixedTree, Items, Probe, View};

pub(crate) type Corners = [Vec3; 3];

/// The triangles of one shape that a query may report.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a>(ShapeId, Option<&'a dyn Fn(ShapeId, TriangleId) -> bool>);

impl<'a> Wanted<'a> {
    pub(crate) const ALL: Self = Self(ShapeId::new(0, 0), None);

    #[inline]
    pub(crate) fn by(filter: &ShapeFilter<'a>, shape: ShapeId) -> Self {
        Self(shape, filter.triangles)
    }

    #[inline]
    pub(crate) fn has(self, triangle: TriangleId) -> bool {
        self.1.is_none_or(|test| test(self.0, triangle))
    }
}

pub(super) struct MeshTree {
    tree: FixedTree,
    /// The triangles that have an area, leaf by leaf. Going through the mesh's indices would cost two more
    /// cache misses for each leaf.
    triangles: Vec<(TriangleId, Corners)>,
}

/// Triangles that can be searched.
#[derive(Clone, Copy)]
pub(super) enum Triangles<'a> {
    Mesh(&'a MeshTree),
    Field(&'a HeightField),
    Voxels(&'a Voxels),
}

impl MeshTree {
    #[inline]
    fn view(&self) -> View<'_> {
        self.tree.view().with_items(Items::of(&self.triangles, 4))
    }
}

impl<'a> Triangles<'a> {
    pub(super) fn of_mesh(mesh: &'a TriangleMesh) -> Self {
        let build = || {
            let mut leaves = Vec::with_capacity(mesh.indices().len());
            for (id, corners) in mesh.triangles() {
                leaves.push(Entry::leaf(id.index(), bounds_of(corners), Layers::ALL));
            }
            let (tree, order) = FixedTree::over_items(leaves);
            let mut triangles = Vec::with_capacity(order.len());
            triangles
                .extend(order.into_iter().map(TriangleId).filter_map(|id| Some((id, mesh.triangle(id)?))));
            MeshTree { tree, triangles }
        };
        Self::Mesh(mesh.cooked().get_or_build(build))
    }

    /// Calls `visit` with at least the triangles whose boxes meet `bounds`, until it returns `false`. Returns whether
    /// it never did.
    #[inline]
    pub(super) fn overlapping(
        self,
        bounds: Bounds,
        mut visit: impl FnMut(TriangleId, Corners) -> bool,
    ) -> bool {
        match self {
            Self::Mesh(mesh) => mesh.view().overlapping(&bounds, &mut |leaf| {
                mesh.triangles[FixedTree::run(leaf)].iter().all(|&(id, corners)| visit(id, corners))
            }),
            Self::Field(field) => cells::overlapping(field, bounds, &mut visit),
            Self::Voxels(voxels) => voxels.search().overlapping(bounds.into(), &mut visit),
        }
    }

    /// Calls `visit` with at least the triangles whose boxes are within the limit, which it returns anew. `reach`
    /// gives a box around all that `probe` can come to.
    #[inline]
    pub(super) fn nearest_first(
        self,
        probe: &impl Probe,
        reach: impl FnOnce() -> Bounds,
        limit: f32,
        mut visit: impl FnMut(TriangleId, Corners) -> f32,
    ) {
        match self {
            Self::Mesh(mesh) => {
                mesh.view().nearest_first(probe, limit, &mut |leaf, limit| {
                    let triangles = mesh.triangles[FixedTree::run(leaf)].iter();
                    triangles.fold(limit, |_, &(id, corners)| visit(id, corners))
                });
            }
            Self::Field(field) => cells::nearest_first(field, probe, reach(), limit, &mut visit),
            Self::Voxels(voxels) => {
                let measure = |bounds: Aabb, limit| probe.distance_to(bounds.into(), limit);
                voxels.search().nearest_first(&measure, reach().into(), limit, &mut visit);
            }
        }
    }
}

#[inline]
pub(super) fn bounds_of([a, b, c]: Corners) -> Bounds {
    let (a, b, c) = (Vec3A::from(a), Vec3A::from(b), Vec3A::from(c));
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}
