//! What a mesh encloses. Worked out once per mesh, and kept with it.

use physics_design::glam::Vec3;
use physics_design::{ConvexHull, TriangleMesh};
use rustc_hash::FxHashMap;

use super::hull::{self, sides};
use super::volume::Moments;

pub(super) fn of_hull(hull: &ConvexHull) -> Moments {
    *hull.cooked().get_or_build(|| integrate(hull.surface(), hull.surface().indices().iter().copied()))
}

/// The volume inside a closed mesh, and otherwise that of its hull.
pub(super) fn of_mesh(mesh: &TriangleMesh) -> Moments {
    *mesh.cooked().get_or_build(|| {
        // A sheet modelled with both of its faces is closed, and still has nothing inside.
        let is_solid = |moments: &Moments| {
            moments.amount > 1e-9 * f64::from(mesh.bounds().half_extents().element_product())
        };
        enclosed(mesh).filter(is_solid).unwrap_or_else(|| {
            let corners: Vec<Vec3> = mesh.triangles().flat_map(|(_, corners)| corners).collect();
            hull::build(&corners).map_or(Moments::ZERO, |hull| of_hull(&hull))
        })
    })
}

fn enclosed(mesh: &TriangleMesh) -> Option<Moments> {
    let triangles = welded(mesh);
    let mut uses: FxHashMap<(u32, u32), Vec<(usize, bool)>> = FxHashMap::default();
    for (triangle, &corners) in triangles.iter().enumerate() {
        for (from, to) in sides(corners) {
            uses.entry((from.min(to), from.max(to))).or_default().push((triangle, from < to));
        }
    }
    if uses.values().all(|uses| 2 * uses.iter().filter(|(_, is_forward)| *is_forward).count() == uses.len()) {
        return Some(integrate(mesh, triangles.into_iter()));
    }
    if uses.values().any(|uses| uses.len() != 2) {
        return None;
    }

    // Closed, but wound both ways: spread one triangle's winding over each connected part.
    let mut is_flipped = vec![None; triangles.len()];
    let mut total = Moments::ZERO;
    for seed in 0..triangles.len() {
        let (mut part, mut pending) = (Vec::new(), vec![(seed, false)]);
        while let Some((triangle, flip)) = pending.pop() {
            if is_flipped[triangle].is_some() {
                continue;
            }
            is_flipped[triangle] = Some(flip);
            let [a, b, c] = triangles[triangle];
            part.push(if flip { [a, c, b] } else { [a, b, c] });
            for (from, to) in sides([a, b, c]) {
                let neighbours =
                    uses[&(from.min(to), from.max(to))].iter().filter(|(other, _)| *other != triangle);
                pending.extend(
                    neighbours.map(|&(other, is_forward)| (other, flip ^ (is_forward == (from < to)))),
                );
            }
        }
        total = total + integrate(mesh, part.into_iter());
    }
    Some(total)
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

/// Sums a closed surface that is wound one way, whichever that is.
fn integrate(mesh: &TriangleMesh, triangles: impl Iterator<Item = [u32; 3]>) -> Moments {
    let center = mesh.bounds().center().as_dvec3();
    let corner = |index: u32| mesh.vertices()[index as usize].as_dvec3() - center;
    let sum = triangles.fold(Moments::ZERO, |sum, corners| sum + Moments::tetrahedron(corners.map(corner)));
    sum.weighted(sum.amount.signum()).shifted(center)
}
