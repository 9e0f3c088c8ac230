//! Parry drops the faces of a hull that are below a fixed area, which can be all of them.
//!
//! It builds the hull at a size of 64 m or so instead. A power of two loses no bits on the way there and back.

use physics_design::ConvexHull;
use physics_design::glam::Vec3;
use rapier3d::parry::shape::{ConvexPolyhedron, SharedShape};

/// `None` if the hull is too flat to have faces.
pub(crate) fn polyhedron(hull: &ConvexHull, scale: Vec3) -> Option<SharedShape> {
    let size = hull.bounds().scaled(scale).half_extents().max_element().max(1e-20);
    let unit = f32::from_bits(size.to_bits() & f32::INFINITY.to_bits()) / 32.0;
    let points: Vec<Vec3> = hull.vertices().iter().map(|&vertex| vertex * scale / unit).collect();
    let is_mirrored = scale.is_negative_bitmask().count_ones() % 2 == 1;
    let outwards = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
    let indices: Vec<[u32; 3]> = hull.surface().indices().iter().map(outwards).collect();
    let has_faces = |polyhedron: &ConvexPolyhedron| !polyhedron.faces().is_empty();
    ConvexPolyhedron::from_convex_mesh(points.clone(), &indices)
        .filter(has_faces)
        .or_else(|| ConvexPolyhedron::from_convex_hull(&points).filter(has_faces))
        .and_then(|polyhedron| polyhedron.scaled(Vec3::splat(unit)))
        .map(SharedShape::new)
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn parry_drops_the_faces_of_a_tiny_hull() {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner * 1e-5);
        let hull = super::ConvexPolyhedron::from_convex_mesh(
            corners.into(),
            &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
        );
        assert!(hull.is_none_or(|hull| hull.faces().len() < 4));
    }
}
