//! Shapes as the referee sees them.

use physics_core::design::exhaustive::GeometryView;
use physics_design::glam::{DMat3, DVec3, Vec3};
use physics_design::{Geometry, Pose, TriangleId};

/// A convex set: a form, turned and placed, drawn out along a path, and grown by a radius.
#[derive(Clone, Debug)]
pub struct Body {
    form: Form,
    axes: DMat3,
    pub(super) position: DVec3,
    path: DVec3,
    pub(super) radius: f64,
}

#[derive(Clone, Debug)]
enum Form {
    /// The hull of these points.
    Points(Vec<DVec3>),
    Box(DVec3),
    /// The hull of two level discs, each as its radius and height.
    Discs([(f64, f64); 2]),
    HalfSpace,
}

impl Body {
    /// A convex shape or a plane.
    ///
    /// # Panics
    /// If `geometry` is made of triangles.
    #[must_use]
    pub fn new(geometry: &Geometry, pose: Pose) -> Self {
        let discs = |top: f32, bottom: f32, half: f32| {
            Form::Discs([(top.into(), half.into()), (bottom.into(), (-half).into())])
        };
        let (form, radius) = match geometry.view() {
            GeometryView::Sphere { radius } => (Form::Points(vec![DVec3::ZERO]), radius),
            GeometryView::Cuboid { half_extents } => (Form::Box(half_extents.as_dvec3()), 0.0),
            GeometryView::Capsule { radius, half_segment } => (discs(0.0, 0.0, half_segment), radius),
            GeometryView::Cylinder { radius, half_height } => (discs(radius, radius, half_height), 0.0),
            GeometryView::Cone { radius, half_height } => (discs(0.0, radius, half_height), 0.0),
            GeometryView::Plane => (Form::HalfSpace, 0.0),
            GeometryView::ConvexHull { hull, scale } => return Self::around(hull.vertices(), scale, pose),
            GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => {
                panic!("{geometry:?} is not convex")
            }
        };
        Self::placed(form, radius, pose)
    }

    /// A single point.
    #[must_use]
    pub fn point(point: Vec3) -> Self {
        Self::around(&[Vec3::ZERO], Vec3::ONE, point.into())
    }

    fn around(points: &[Vec3], scale: Vec3, pose: Pose) -> Self {
        let points = points.iter().map(|point| point.as_dvec3() * scale.as_dvec3());
        Self::placed(Form::Points(points.collect()), 0.0, pose)
    }

    fn placed(form: Form, radius: f32, pose: Pose) -> Self {
        let axes = DMat3::from_quat(pose.rotation.as_dquat().normalize());
        Self { form, axes, position: pose.position.as_dvec3(), path: DVec3::ZERO, radius: radius.into() }
    }

    /// The same body, moved by `shift`.
    #[must_use]
    pub fn moved(&self, shift: DVec3) -> Self {
        Self { position: self.position + shift, ..self.clone() }
    }

    /// All that the body passes through while it moves by `path`.
    #[must_use]
    pub fn swept(&self, path: DVec3) -> Self {
        Self { path, ..self.clone() }
    }

    /// A point that is farthest along `direction`. For a plane it is the plane's origin.
    #[must_use]
    pub fn farthest(&self, direction: DVec3) -> DVec3 {
        self.position + self.support(direction) + direction.normalize() * self.radius
    }

    /// The same without the position and the radius.
    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.axes.mul_transpose_vec3(direction);
        let farther = |a: DVec3, b: DVec3| if b.dot(local) > a.dot(local) { b } else { a };
        let point = match &self.form {
            Form::Points(points) => points.iter().copied().fold(points[0], farther),
            Form::Box(half) => half.copysign(local),
            Form::Discs([top, bottom]) => {
                let outward = local.with_y(0.0).normalize_or_zero();
                farther((outward * top.0).with_y(top.1), (outward * bottom.0).with_y(bottom.1))
            }
            Form::HalfSpace => DVec3::ZERO,
        };
        let point = self.axes * point;
        if self.path.dot(direction) > 0.0 { point + self.path } else { point }
    }

    /// The corners in the world, if this is a hull or a triangle.
    pub(super) fn corners(&self) -> Vec<DVec3> {
        let Form::Points(points) = &self.form else { return Vec::new() };
        points.iter().map(|&point| self.position + self.axes * point).collect()
    }

    pub(super) fn is_point(&self) -> bool {
        self.radius == 0.0 && matches!(&self.form, Form::Points(points) if points.len() == 1)
    }

    /// The normal, if this is a plane.
    pub(super) fn plane_normal(&self) -> Option<DVec3> {
        matches!(self.form, Form::HalfSpace).then_some(self.axes.y_axis)
    }
}

/// A shape of any kind, as its convex parts.
#[derive(Clone, Debug)]
pub struct Target {
    /// The triangles, or the whole shape.
    pub parts: Vec<(Option<TriangleId>, Body)>,
}

impl Target {
    /// The convex hull of its triangles.
    pub(super) fn hull(&self) -> Body {
        let corners = self.parts.iter().flat_map(|(_, part)| part.corners());
        Body::placed(Form::Points(corners.collect()), 0.0, Pose::IDENTITY)
    }

    /// `geometry` at `pose`.
    #[must_use]
    pub fn new(geometry: &Geometry, pose: Pose) -> Self {
        let part = |id, corners: [Vec3; 3], scale| (Some(id), Body::around(&corners, scale, pose));
        let parts = match geometry.view() {
            GeometryView::TriangleMesh { mesh, scale } => {
                mesh.triangles().map(|(id, corners)| part(id, corners, scale)).collect()
            }
            GeometryView::HeightField { field, scale } => {
                let ids = (0..).map(TriangleId).take(field.triangle_count());
                ids.filter_map(|id| Some(part(id, field.triangle(id)?, scale))).collect()
            }
            // A cube for each cell, under the first id of its triangles.
            GeometryView::Voxels { voxels, scale } => {
                let [width, height, depth] = voxels.size();
                let cube = |index: u32| {
                    let cell = [index % width, index / width / depth, index / width % depth];
                    let corner =
                        |at: u32| Vec3::from([0, 1, 2].map(|axis| (cell[axis] + (at >> axis & 1)) as f32));
                    let body = || Body::around(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner), scale, pose);
                    voxels.is_solid(cell).then(|| (Some(TriangleId(12 * index)), body()))
                };
                (0..width * height * depth).filter_map(cube).collect()
            }
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::ConvexHull { .. } => vec![(None, Body::new(geometry, pose))],
        };
        Self { parts }
    }
}
