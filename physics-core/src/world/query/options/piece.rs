//! Where the solids and triangles of the world are, and how they lie to a plane.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, Pose, ShapeId, TriangleId};

use crate::world::PhysicsManager;

/// Surfaces this close are flush, in metres.
const FLUSH: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) point: Vec3,
    /// With unit length.
    pub(super) normal: Vec3,
}

impl Plane {
    pub(super) fn height_of(self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }

    /// Whether `point` is behind it, or flush with it.
    pub(super) fn covers(self, point: Vec3) -> bool {
        self.height_of(point) <= self.slack_at(point)
    }

    pub(super) fn is_flush_with(self, point: Vec3) -> bool {
        self.height_of(point).abs() <= self.slack_at(point)
    }

    fn slack_at(self, point: Vec3) -> f32 {
        FLUSH + 4.0 * f32::EPSILON * point.abs().max(self.point.abs()).max_element()
    }
}

/// A triangle in world space.
pub(super) struct Triangle {
    pub(super) corners: [Vec3; 3],
    /// The unit normal on its front.
    pub(super) front: Vec3,
}

impl Triangle {
    pub(super) fn of(physics: &PhysicsManager, shape: ShapeId, id: TriangleId) -> Option<Self> {
        let (geometry, pose) = placed(physics, shape)?;
        let (corners, scale) = if let Geometry::TriangleMesh { mesh, scale } = geometry {
            (mesh.triangle(id)?, scale)
        } else if let Geometry::HeightField { field, scale } = geometry {
            (field.triangle(id)?, scale)
        } else if let Geometry::Voxels { voxels, scale } = geometry {
            (voxels.triangle(id)?, scale)
        } else {
            return None;
        };
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        let front: DVec3 = ((b - a).cross(c - a) / scale.as_dvec3()).try_normalize()?;
        let corners = corners.map(|corner| pose.transform_point(corner * scale));
        Some(Self { corners, front: pose.rotation * front.as_vec3() })
    }

    pub(super) fn plane(&self) -> Plane {
        Plane { point: self.corners[0], normal: self.front }
    }
}

/// The point of a solid of the world that is farthest along the unit vector `up`.
pub(super) fn top_of(physics: &PhysicsManager, shape: ShapeId, up: Vec3) -> Option<Vec3> {
    let (geometry, pose) = placed(physics, shape)?;
    support(&geometry, pose, up)
}

/// The point of `geometry` at `pose` that is farthest along the unit vector `direction`. What is not convex gives that of
/// its box, and a plane that faces another way has none.
pub(crate) fn support(geometry: &Geometry, pose: Pose, direction: Vec3) -> Option<Vec3> {
    let way = pose.rotation.conjugate() * direction;
    let outward = way.with_y(0.0).normalize_or_zero();
    let higher = |a: Vec3, b: Vec3| if b.dot(way) > a.dot(way) { b } else { a };
    let local = match geometry.view() {
        GeometryView::Sphere { radius } => way * radius,
        GeometryView::Capsule { radius, half_segment } => {
            way * radius + Vec3::Y * half_segment.copysign(way.y)
        }
        GeometryView::Cylinder { radius, half_height } => {
            outward * radius + Vec3::Y * half_height.copysign(way.y)
        }
        GeometryView::Cone { radius, half_height } => {
            higher(Vec3::Y * half_height, outward * radius - Vec3::Y * half_height)
        }
        GeometryView::ConvexHull { hull, scale } => {
            hull.vertices().iter().map(|&it| it * scale).reduce(higher)?
        }
        GeometryView::Plane => way.abs_diff_eq(Vec3::Y, 1e-6).then_some(Vec3::ZERO)?,
        _ => geometry.local_bounds().map(|it| Vec3::select(way.cmpgt(Vec3::ZERO), it.max, it.min))?,
    };
    Some(pose.transform_point(local))
}

fn placed(physics: &PhysicsManager, shape: ShapeId) -> Option<(Geometry, Pose)> {
    physics.shape(shape).ok()?.world_geometry()
}
