//! Any shape as convex pieces: itself, or the triangles of a mesh or height field.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose, ShapeKind};
use physics_lite::pieces::{Convex, Piece, triangles_in};

pub(crate) fn is_surface(geometry: &Geometry) -> bool {
    matches!(geometry.kind(), ShapeKind::TriangleMesh | ShapeKind::HeightField)
}

/// `bounds` with `margin` metres more on each side, and room for rounding.
pub(crate) fn grown(bounds: Aabb, margin: f32) -> Aabb {
    let margin = margin + 1e-6 * bounds.max.max(-bounds.min).max_element();
    Aabb { min: bounds.min - margin, max: bounds.max + margin }
}

/// Visits the triangles of a surface at `pose` that may reach into `bounds`. Both are in the same frame.
pub(super) fn for_each_triangle(
    surface: &Geometry,
    pose: Pose,
    bounds: Aabb,
    mut visit: impl FnMut([DVec3; 3]),
) {
    if pose == Pose::IDENTITY {
        return triangles_in(surface, bounds, &mut |corners| visit(corners.map(Vec3::as_dvec3)));
    }
    let (origin, rotation) = (pose.position.as_dvec3(), pose.rotation.as_dquat().normalize());
    triangles_in(surface, grown(bounds.transformed(pose.inverse()), 0.0), &mut |corners| {
        visit(corners.map(|corner| origin + rotation * corner.as_dvec3()));
    });
}

/// Visits the pieces of a shape at `pose` that may reach into `bounds`.
pub(crate) fn for_each_piece<'a>(
    geometry: &'a Geometry,
    pose: Pose,
    bounds: Aabb,
    mut visit: impl FnMut(Piece<'a>),
) {
    match Piece::solid(geometry, pose) {
        Some(piece) => visit(piece),
        None => for_each_triangle(geometry, pose, bounds, |corners| {
            visit(Piece::Convex(Convex::triangle(corners)))
        }),
    }
}

/// A triangle with its unit normal. One without an area has none.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub(super) corners: [DVec3; 3],
    pub(super) normal: DVec3,
}

impl Triangle {
    pub(super) fn new(corners @ [a, b, c]: [DVec3; 3]) -> Option<Self> {
        Some(Self { corners, normal: (b - a).cross(c - a).try_normalize()? })
    }

    /// Signed, along the normal.
    pub(super) fn height_of(&self, point: DVec3) -> f64 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// The start of each edge, and the direction in the plane that leads out over it, as long as the edge.
    pub(super) fn edges(&self) -> [(DVec3, DVec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)].map(|(from, to)| (from, (to - from).cross(self.normal)))
    }

    /// Whether `point` is over the triangle, or at most `slack` metres beyond each edge.
    pub(super) fn is_under(&self, point: DVec3, slack: f64) -> bool {
        self.edges().iter().all(|&(from, outward)| {
            let beyond = outward.dot(point - from);
            beyond <= 0.0 || beyond * beyond <= slack * slack * outward.length_squared()
        })
    }
}
