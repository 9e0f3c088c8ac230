//! Builds a two-sided parry mesh that soft bodies slide over without catching on its inner edges.

use physics_design::glam::Vec3;
use rapier3d::parry::shape::{SharedShape, TriMesh, TriMeshFlags};
use rustc_hash::{FxHashMap, FxHashSet};

/// `None` if `scale` leaves no triangle with an area.
pub(super) fn mesh(triangles: impl Iterator<Item = [Vec3; 3]>, scale: Vec3) -> Option<SharedShape> {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let (mut index_of, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for corners in triangles {
        // Adding zero turns -0.0 into 0.0, so that the two are welded.
        let [a, b, c] = corners.map(|corner| corner * scale + 0.0);
        if (b - a).cross(c - a) == Vec3::ZERO {
            continue;
        }
        let triangle = [a, b, c].map(|corner| {
            *index_of.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        });
        // A sheet is often modelled twice, once for each side.
        let mut key = triangle;
        key.sort_unstable();
        if seen.insert(key) {
            indices.push(triangle);
        }
    }
    wind_alike(&mut indices);
    TriMesh::with_flags(vertices, indices, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED)
        .ok()
        .map(SharedShape::new)
}

/// Turns triangles over until neighbours face the same way. Parry smooths an edge by the sum of the normals that
/// meet there, and opposite ones cancel.
fn wind_alike(triangles: &mut [[u32; 3]]) {
    // Each edge with its lower vertex first, its triangle, and whether that runs along it upwards.
    let mut edges: Vec<([u32; 2], u32, bool)> = Vec::with_capacity(3 * triangles.len());
    for (triangle, &[a, b, c]) in (0..).zip(triangles.iter()) {
        edges.extend(
            [(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], triangle, from < to)),
        );
    }
    edges.sort_unstable();
    // Per triangle, its neighbours and whether each faces the other way. Where three meet, no way is right.
    let mut neighbours = vec![[None; 3]; triangles.len()];
    for sharing in edges.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, first, first_rises), (_, second, second_rises)] = sharing {
            for (own, other) in [(first, second), (second, first)] {
                if let Some(free) = neighbours[own as usize].iter_mut().find(|slot| slot.is_none()) {
                    *free = Some((other, first_rises == second_rises));
                }
            }
        }
    }
    let (mut is_reached, mut pending) = (vec![false; triangles.len()], Vec::new());
    for start in 0..triangles.len() {
        pending.push((start, false));
        while let Some((triangle, is_flipped)) = pending.pop() {
            if !std::mem::replace(&mut is_reached[triangle], true) {
                if is_flipped {
                    triangles[triangle].swap(1, 2);
                }
                let next = neighbours[triangle].into_iter().flatten();
                pending.extend(next.map(|(other, differs)| (other as usize, is_flipped != differs)));
            }
        }
    }
}
