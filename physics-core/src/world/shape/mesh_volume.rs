//! What a mesh encloses. Worked out once per mesh, and kept with it.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, ConvexHull, TriangleMesh};
use rustc_hash::FxHashMap;

use super::hull::{self, sides};
use super::volume::Moments;

/// Cavities are looked for in this many of the largest shells, which keeps a mesh of many parts quick.
const MAX_OUTER_SHELLS: usize = 64;

pub(super) fn of_hull(hull: &ConvexHull) -> Moments {
    *hull.cooked().get_or_build(|| integrate(hull.surface(), hull.surface().indices().iter().copied()))
}

/// The volume inside a closed mesh, and otherwise that of its hull.
pub(super) fn of_mesh(mesh: &TriangleMesh) -> Moments {
    *mesh.cooked().get_or_build(|| match enclosed(mesh) {
        Some((moments, _)) => moments,
        None => hull_of(mesh).map_or(Moments::ZERO, |hull| of_hull(&hull)),
    })
}

/// Closed, and anticlockwise from outside the material.
pub(crate) struct SolidSurface {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

/// The surface of what [`of_mesh`] measures.
pub(crate) fn solid_surface(mesh: &TriangleMesh) -> &SolidSurface {
    mesh.cooked().get_or_build(|| {
        let (vertices, triangles) = match enclosed(mesh) {
            Some((_, triangles)) => (mesh.vertices().to_vec(), triangles),
            None => hull_of(mesh)
                .map(|hull| (hull.vertices().to_vec(), hull.surface().indices().to_vec()))
                .unwrap_or_default(),
        };
        SolidSurface { vertices, triangles }
    })
}

fn hull_of(mesh: &TriangleMesh) -> Option<ConvexHull> {
    hull::build(&mesh.triangles().flat_map(|(_, corners)| corners).collect::<Vec<_>>()).ok()
}

/// Every use of each edge: by which triangle, and whether from the lower index to the higher.
type EdgeUses = FxHashMap<(u32, u32), Vec<(usize, bool)>>;

/// What a closed mesh holds, and its triangles as they face out of that.
fn enclosed(mesh: &TriangleMesh) -> Option<(Moments, Vec<[u32; 3]>)> {
    let triangles = welded(mesh);
    let mut uses = EdgeUses::default();
    for (triangle, &corners) in triangles.iter().enumerate() {
        for (from, to) in sides(corners) {
            uses.entry((from.min(to), from.max(to))).or_default().push((triangle, from < to));
        }
    }
    // Where more than two triangles share an edge, their winding is all that tells inside from outside.
    let is_balanced =
        |uses: &Vec<(usize, bool)>| 2 * uses.iter().filter(|(_, forward)| *forward).count() == uses.len();
    if !uses.values().all(is_balanced) && uses.values().any(|uses| uses.len() != 2) {
        return None;
    }
    let measure = |shell: Vec<[u32; 3]>| {
        let corners = shell.iter().flatten().map(|&index| mesh.vertices()[index as usize]);
        (Aabb::from_points(corners), integrate(mesh, shell.iter().copied()), shell)
    };
    let mut shells: Vec<_> = shells(&triangles, uses).into_iter().map(measure).collect();
    shells.stable_sort_by(|a, b| b.1.amount.abs().total_cmp(&a.1.amount.abs()));

    // A shell that is wound the other way than the largest shell around it is a cavity.
    let (mut sum, mut outward) = (Moments::ZERO, Vec::new());
    for &(bounds, moments, ref shell) in &shells {
        let outer = shells.iter().take(MAX_OUTER_SHELLS).find(|(outer, ..)| outer.union(bounds) == *outer);
        let sign = outer.map_or(moments, |outer| outer.1).amount.signum();
        sum = sum + moments.weighted(sign);
        outward.extend(shell.iter().map(|&[a, b, c]| if sign < 0.0 { [a, c, b] } else { [a, b, c] }));
    }
    // A sheet modelled with both of its faces is closed, and still has nothing inside.
    (sum.amount > 1e-9 * f64::from(mesh.bounds().half_extents().element_product())).then_some((sum, outward))
}

/// The connected parts of a closed mesh, each wound as its first triangle is.
fn shells(triangles: &[[u32; 3]], mut uses: EdgeUses) -> Vec<Vec<[u32; 3]>> {
    let (mut shells, mut is_taken) = (Vec::new(), vec![false; triangles.len()]);
    for seed in 0..triangles.len() {
        let (mut shell, mut pending) = (Vec::new(), vec![(seed, false)]);
        while let Some((triangle, flip)) = pending.pop() {
            if std::mem::replace(&mut is_taken[triangle], true) {
                continue;
            }
            let [a, b, c] = triangles[triangle];
            shell.push(if flip { [a, c, b] } else { [a, b, c] });
            for (from, to) in sides([a, b, c]) {
                let edge = uses.remove(&(from.min(to), from.max(to))).unwrap_or_default();
                let disagrees = |is_forward| edge.len() == 2 && is_forward == (from < to);
                pending.extend(edge.iter().map(|&(other, is_forward)| (other, flip ^ disagrees(is_forward))));
            }
        }
        shells.extend((!shell.is_empty()).then_some(shell));
    }
    shells
}

/// The triangles with one index per position, since exporters split vertices along seams.
fn welded(mesh: &TriangleMesh) -> Vec<[u32; 3]> {
    let mut first_at = FxHashMap::default();
    let mut weld = |index: u32| {
        let position = mesh.vertices()[index as usize] + 0.0;
        *first_at.entry(position.to_array().map(f32::to_bits)).or_insert(index)
    };
    let triangles = mesh.indices().iter().map(|corners| corners.map(&mut weld));
    triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect()
}

/// Sums a closed surface. The result is negative if it is wound clockwise from outside.
fn integrate(mesh: &TriangleMesh, triangles: impl Iterator<Item = [u32; 3]>) -> Moments {
    let center = mesh.bounds().center().as_dvec3();
    let corner = |index: u32| mesh.vertices()[index as usize].as_dvec3() - center;
    let sum = triangles.fold(Moments::ZERO, |sum, corners| sum + Moments::tetrahedron(corners.map(corner)));
    sum.shifted(center)
}
