//! What a query is tested against: a whole solid, or one triangle of a mesh or height field.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DMat3, DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose};

use super::convex::{Convex, axes_of};

/// A convex part of the world.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// A bounded solid, or a triangle.
    Convex(Convex<'a>),
    /// Half of space.
    Plane(Plane),
}

impl<'a> Piece<'a> {
    /// `geometry` at `pose`, or `None` for a mesh or a height field.
    #[inline]
    pub fn solid(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        match geometry.view() {
            GeometryView::Plane => Some(Self::Plane(Plane {
                point: pose.position.as_dvec3(),
                normal: axes_of(pose.rotation).y_axis,
            })),
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::ConvexHull { .. }
            | GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => Convex::new(geometry, pose).map(Self::Convex),
        }
    }
}

/// Everything on or behind a plane.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// On its surface.
    pub point: DVec3,
    /// Outward, with unit length.
    pub normal: DVec3,
}

impl Plane {
    /// How high the lowest point of `shape` is above the plane, and where that point is.
    #[inline]
    pub(super) fn clearance(&self, shape: &Convex<'_>) -> (f64, DVec3) {
        let lowest = shape.core.support(-self.normal);
        let height = self.normal.dot(shape.position - self.point + lowest) - shape.radius;
        (height, shape.position + lowest - self.normal * shape.radius)
    }
}

/// Where a mesh or height field is: it takes triangles to the world, and queries to the unscaled tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MeshFrame {
    position: DVec3,
    axes: DMat3,
    scale: DVec3,
}

impl MeshFrame {
    /// The frame of triangles that are multiplied by `scale` and then placed at `pose`.
    pub(crate) fn new(pose: Pose, scale: Vec3) -> Self {
        Self { position: pose.position.as_dvec3(), axes: axes_of(pose.rotation), scale: scale.as_dvec3() }
    }

    /// The triangle with these unscaled corners.
    pub(crate) fn triangle(&self, [a, b, c]: [Vec3; 3]) -> Piece<'static> {
        let place = |corner: Vec3| self.axes * (corner.as_dvec3() * self.scale);
        Piece::Convex(Convex::triangle_about(self.position, [place(a), place(b), place(c)]))
    }

    /// Where an unscaled point is in the world.
    pub(crate) fn point(&self, point: Vec3) -> DVec3 {
        self.position + self.axes * (point.as_dvec3() * self.scale)
    }

    /// The smallest box around `shape` in the unscaled frame, grown to cover rounding.
    pub(crate) fn bounds_of(&self, shape: &Convex<'_>) -> Aabb {
        shape.bounds_in(self.position, &self.axes, self.scale)
    }

    /// A point of the world in the unscaled frame.
    pub(crate) fn local_point(&self, point: DVec3) -> DVec3 {
        self.axes.mul_transpose_vec3(point - self.position) / self.scale
    }

    /// A vector along the frame's axes, and in metres, as one of the world.
    pub(crate) fn turned(&self, vector: DVec3) -> DVec3 {
        self.axes * vector
    }

    /// A vector of the world in the unscaled frame.
    pub(crate) fn local_vector(&self, vector: Vec3) -> Vec3 {
        (self.axes.mul_transpose_vec3(vector.as_dvec3()) / self.scale).as_vec3()
    }
}
