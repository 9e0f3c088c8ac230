//! Hulls, triangle meshes and height fields, each at a scale of 1.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{ConvexHull, Geometry};

use super::path::{At, refuse};
use crate::error::Result;
use crate::shape::{ColliderShape, Moments};
use crate::state::record::*;

pub(super) fn load(record: MeshRecord) -> Result<Geometry> {
    let points = |vertices: Vec<Vector>| vertices.into_iter().map(Vec3::from).collect();
    match record {
        MeshRecord::ConvexHull(HullRecord { vertices, triangles }) => {
            hull(points(vertices), triangles).at("convex_hull")
        }
        MeshRecord::TriangleMesh(TrianglesRecord { vertices, triangles }) => {
            Ok(ColliderShape::triangle_mesh(points(vertices), triangles).at("triangle_mesh")?.geometry)
        }
        MeshRecord::HeightField(FieldRecord { columns, rows, heights }) => {
            let field = ColliderShape::height_field(columns as usize, rows as usize, heights, Vec3::ONE);
            Ok(field.at("height_field")?.geometry)
        }
    }
}

/// Stored triangles are kept, since building the hull again could order them differently and change later bits.
/// They must be closed, and enclose what the hull of their vertices does.
fn hull(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Geometry> {
    let built = ColliderShape::convex_hull(&vertices)?.geometry;
    if triangles.is_empty() {
        return Ok(built);
    }
    let mut edges: Vec<[u32; 2]> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    edges.sort_unstable();
    let is_closed = edges.windows(2).all(|pair| pair[0] != pair[1])
        && edges.iter().all(|&[a, b]| a != b && edges.binary_search(&[b, a]).is_ok());
    // Euler's formula, for a surface without handles that uses every vertex.
    let is_sphere = triangles.len() + 4 == 2 * vertices.len();

    let stored = Geometry::ConvexHull {
        hull: Arc::new(ConvexHull::from_surface(vertices, triangles)?),
        scale: Vec3::ONE,
    };
    let (volume, full_volume) = (Moments::of(&stored).amount, Moments::of(&built).amount);
    if is_closed && is_sphere && (volume - full_volume).abs() <= 1e-3 * full_volume {
        return Ok(stored);
    }
    refuse("they are not the surface of the vertices' hull; leave them out to have them worked out")
        .at("triangles")
}
