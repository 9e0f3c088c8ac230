//! The trees of meshes and height fields. Each is in the unscaled frame, and lives with its geometry, so all
//! shapes and engines share it.

use physics_design::glam::{Vec3, Vec3A};
use physics_design::{HeightField, Layers, TriangleId, TriangleMesh};

use crate::bvh::{Block, Bounds, Entry, FixedTree, Items, View};

pub(crate) type Corners = [Vec3; 3];

pub(super) struct MeshTree {
    tree: FixedTree,
    /// The triangles that have an area, leaf by leaf. Going through the mesh's indices would cost two more
    /// cache misses for each leaf.
    triangles: Vec<(TriangleId, Corners)>,
}

/// A leaf's key is the first cell of a block of 2 by 2, or less at the far edges.
pub(super) struct FieldTree(FixedTree);

/// Triangles with their tree.
#[derive(Clone, Copy)]
pub(super) enum Triangles<'a> {
    Mesh(&'a MeshTree),
    Field(&'a HeightField, &'a FieldTree),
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

    pub(super) fn of_field(field: &'a HeightField) -> Self {
        let leaf = |block: &Block| {
            let (key, mut bounds) =
                (block.rows.start * (field.columns() - 1) + block.columns.start, Bounds::EMPTY);
            visit_block(field, key, &mut |_, corners| bounds = bounds.union(bounds_of(corners)));
            Entry::leaf(key, bounds, Layers::ALL)
        };
        let cells = Block { columns: 0..field.columns() - 1, rows: 0..field.rows() - 1 };
        Self::Field(field, field.cooked().get_or_build(|| FieldTree(FixedTree::over_grid(&cells, &leaf))))
    }

    #[inline]
    pub(super) fn view(self) -> View<'a> {
        match self {
            Self::Mesh(cooked) => cooked.tree.view().with_items(Items::of(&cooked.triangles, 4)),
            Self::Field(_, cooked) => cooked.0.view(),
        }
    }

    /// Calls `visit` with each triangle of the leaf with `key`.
    #[inline]
    pub(super) fn visit_leaf(self, key: usize, mut visit: impl FnMut(TriangleId, Corners)) {
        match self {
            Self::Mesh(cooked) => {
                for &(id, corners) in &cooked.triangles[FixedTree::run(key)] {
                    visit(id, corners);
                }
            }
            Self::Field(field, _) => visit_block(field, key, &mut visit),
        }
    }
}

fn visit_block(field: &HeightField, first_cell: usize, visit: &mut dyn FnMut(TriangleId, Corners)) {
    let width = field.columns() - 1;
    let triangles_per_row = 2 * (width - first_cell % width).min(2);
    for first in [2 * first_cell, 2 * (first_cell + width)] {
        for id in (first..first + triangles_per_row).map(|index| TriangleId(index as u32)) {
            // There is none past the last row.
            if let Some(corners) = field.triangle(id) {
                visit(id, corners);
            }
        }
    }
}

#[inline]
pub(super) fn bounds_of([a, b, c]: Corners) -> Bounds {
    let (a, b, c) = (Vec3A::from(a), Vec3A::from(b), Vec3A::from(c));
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}
