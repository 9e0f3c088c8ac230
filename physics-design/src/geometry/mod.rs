//! The kinds of shape, in their own frames and already scaled.

mod content_hash;
mod cooked;
pub(crate) mod height_field;
mod hull;
mod kind;
mod mesh;
mod ray;
pub(crate) mod voxels;

use std::sync::Arc;

use glam::Vec3;

pub use cooked::Cooked;
pub use height_field::HeightField;
pub use hull::{ConvexHull, HullPlane};
pub use kind::{ShapeKind, ShapeKinds};
pub use mesh::TriangleMesh;
pub use ray::{SolidHit, TriangleRay};
pub use voxels::{VoxelError, Voxels};

use crate::Aabb;

/// A shape in its own frame, with lengths in metres.
///
/// Primitives are centred on the origin, and the round ones stand along Y. Shared data comes with a `scale`
/// by which each vertex is multiplied; no component is zero, and a negative one mirrors.
///
/// A backend is only given the kinds that it lists in its [`Capabilities`](crate::Capabilities).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A solid ball.
    Sphere {
        /// The radius.
        radius: f32,
    },
    /// A solid box.
    Cuboid {
        /// Half the size along each axis.
        half_extents: Vec3,
    },
    /// All points within `radius` of a segment.
    Capsule {
        /// The radius.
        radius: f32,
        /// Half the distance between the centres of the caps. It may be 0.
        half_segment: f32,
    },
    /// A solid cylinder.
    Cylinder {
        /// The radius.
        radius: f32,
        /// Half the height.
        half_height: f32,
    },
    /// A solid cone with its apex at `+half_height` and its base at `-half_height`.
    Cone {
        /// The radius of the base.
        radius: f32,
        /// Half the height.
        half_height: f32,
    },
    /// Everything at or below y = 0.
    Plane,
    /// A solid convex polyhedron.
    ConvexHull {
        /// The unscaled hull.
        hull: Arc<ConvexHull>,
        /// The factor for each axis.
        scale: Vec3,
    },
    /// Triangles: two-sided, with nothing inside.
    TriangleMesh {
        /// The unscaled mesh.
        mesh: Arc<TriangleMesh>,
        /// The factor for each axis.
        scale: Vec3,
    },
    /// A grid of triangles, which may have holes: two-sided, with nothing below.
    HeightField {
        /// The heights over a unit square.
        field: Arc<HeightField>,
        /// The full size along X and Z, and the factor for heights.
        scale: Vec3,
    },
    /// A grid of cubes, of which the solid ones are one body with an inside. Its first corner is the origin.
    Voxels {
        /// The cells, each 1 wide.
        voxels: Arc<Voxels>,
        /// The size of a cell along each axis.
        scale: Vec3,
    },
}

impl Geometry {
    /// Which of the kinds this is.
    #[inline]
    #[must_use]
    pub fn kind(&self) -> ShapeKind {
        match self {
            Self::Sphere { .. } => ShapeKind::Sphere,
            Self::Cuboid { .. } => ShapeKind::Cuboid,
            Self::Capsule { .. } => ShapeKind::Capsule,
            Self::Cylinder { .. } => ShapeKind::Cylinder,
            Self::Cone { .. } => ShapeKind::Cone,
            Self::Plane => ShapeKind::Plane,
            Self::ConvexHull { .. } => ShapeKind::ConvexHull,
            Self::TriangleMesh { .. } => ShapeKind::TriangleMesh,
            Self::HeightField { .. } => ShapeKind::HeightField,
            Self::Voxels { .. } => ShapeKind::Voxels,
        }
    }

    /// The smallest box around the shape in its own frame. A plane has none.
    #[inline]
    #[must_use]
    pub fn local_bounds(&self) -> Option<Aabb> {
        let half_extents = match *self {
            Self::Sphere { radius } => Vec3::splat(radius),
            Self::Cuboid { half_extents } => half_extents,
            Self::Capsule { radius, half_segment } => Vec3::new(radius, half_segment + radius, radius),
            Self::Cylinder { radius, half_height } | Self::Cone { radius, half_height } => {
                Vec3::new(radius, half_height, radius)
            }
            Self::Plane => return None,
            Self::ConvexHull { ref hull, scale } => return Some(hull.bounds().scaled(scale)),
            Self::TriangleMesh { ref mesh, scale } => return Some(mesh.bounds().scaled(scale)),
            Self::HeightField { ref field, scale } => return Some(field.bounds().scaled(scale)),
            Self::Voxels { ref voxels, scale } => return Some(voxels.bounds().scaled(scale)),
        };
        Some(Aabb::around(Vec3::ZERO, half_extents))
    }
}
