//! A convex shape placed in the world, and its farthest point in any direction.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DMat3, DVec3, Quat, Vec3};
use physics_design::{Aabb, ConvexHull, Geometry, Pose};

/// All points within `radius` of a core.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    /// In the world.
    pub position: DVec3,
    /// What is rounded.
    pub core: Core<'a>,
    /// In metres; 0 but for a sphere or a capsule.
    pub radius: f64,
    /// Roughly how far the core reaches from `position`. It sets the scale of rounding errors.
    pub reach: f64,
}

/// A shape without its rounding, along the world's axes and relative to its position.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    /// Of a sphere.
    Point,
    /// From minus this to plus this.
    Segment(DVec3),
    /// Of a mesh or height field.
    Triangle([DVec3; 3]),
    /// A box.
    Cuboid(Cuboid),
    /// A cylinder.
    Cylinder(Lathe),
    /// With its apex along the axis.
    Cone(Lathe),
    /// The hull's vertices, multiplied by the matrix.
    Hull(&'a ConvexHull, DMat3),
}

/// The measures of a box.
#[derive(Clone, Copy, Debug)]
pub struct Cuboid {
    /// Unit vectors.
    pub axes: DMat3,
    /// Half the size along each.
    pub half: DVec3,
}

/// The measures of a shape that is round about a unit axis.
#[derive(Clone, Copy, Debug)]
pub struct Lathe {
    /// Towards the top.
    pub axis: DVec3,
    /// Of the base.
    pub radius: f64,
    /// From the middle to either end.
    pub half_height: f64,
}

impl<'a> Convex<'a> {
    /// `geometry` at `pose`, or `None` for a plane, a mesh or a height field.
    #[inline]
    pub fn new(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        match geometry.view() {
            GeometryView::Sphere { radius } => Some(Self::ball(pose.position, radius)),
            GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::ConvexHull { .. }
            | GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => Self::turned(geometry, pose),
        }
    }

    /// A triangle in the world.
    #[inline]
    pub fn triangle(corners: [DVec3; 3]) -> Self {
        Self::triangle_about(DVec3::ZERO, corners)
    }

    /// A triangle whose corners are given from `origin`.
    #[inline]
    pub(super) fn triangle_about(origin: DVec3, [a, b, c]: [DVec3; 3]) -> Self {
        let center = (a + b + c) * (1.0 / 3.0);
        Self {
            position: origin + center,
            core: Core::Triangle([a - center, b - center, c - center]),
            radius: 0.0,
            reach: ((b - a).abs() + (c - a).abs()).element_sum(),
        }
    }

    #[inline]
    pub(crate) fn ball(center: Vec3, radius: f32) -> Self {
        Self { position: center.as_dvec3(), core: Core::Point, radius: radius.into(), reach: 0.0 }
    }

    fn turned(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        let axes = axes_of(pose.rotation);
        let lathe = |radius: f32, half_height: f32| Lathe {
            axis: axes.y_axis,
            radius: radius.into(),
            half_height: half_height.into(),
        };
        let (core, radius, reach) = match geometry.view() {
            GeometryView::Cuboid { half_extents: half } => {
                (Core::Cuboid(Cuboid { axes, half: half.as_dvec3() }), 0.0, half.element_sum())
            }
            GeometryView::Capsule { radius, half_segment } => {
                (Core::Segment(axes.y_axis * f64::from(half_segment)), radius, half_segment)
            }
            GeometryView::Cylinder { radius, half_height } => {
                (Core::Cylinder(lathe(radius, half_height)), 0.0, radius + half_height)
            }
            GeometryView::Cone { radius, half_height } => {
                (Core::Cone(lathe(radius, half_height)), 0.0, radius + half_height)
            }
            GeometryView::ConvexHull { hull, scale } => {
                let reach = hull.bounds().min.abs().max(hull.bounds().max.abs()).dot(scale.abs());
                (Core::Hull(hull, axes * DMat3::from_diagonal(scale.as_dvec3())), 0.0, reach)
            }
            GeometryView::Sphere { .. }
            | GeometryView::Plane
            | GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => return None,
        };
        Some(Self { position: pose.position.as_dvec3(), core, radius: radius.into(), reach: reach.into() })
    }

    /// A point of the shape, which its position need not be. For a symmetric shape it is the centre.
    pub(crate) fn middle(&self) -> DVec3 {
        self.position + 0.5 * (self.core.support(DVec3::ONE) + self.core.support(DVec3::NEG_ONE))
    }

    /// The same shape, moved by `shift`.
    pub(crate) fn moved(&self, shift: DVec3) -> Self {
        Self { position: self.position + shift, ..*self }
    }

    /// The smallest box around the shape, grown to cover rounding, in a frame at `origin` with unit `axes`,
    /// before `scale`.
    pub(super) fn bounds_in(&self, origin: DVec3, axes: &DMat3, scale: DVec3) -> Aabb {
        let center = axes.mul_transpose_vec3(self.position - origin);
        let (mut low, mut high) = (center, center);
        for index in 0..3 {
            low[index] -= self.extent(-axes.col(index));
            high[index] += self.extent(axes.col(index));
        }
        let margin = low.abs().max(high.abs()) * f64::from(2.0 * f32::EPSILON) + 1e-7;
        Aabb::from_points([((low - margin) / scale).as_vec3(), ((high + margin) / scale).as_vec3()])
    }

    /// How far the whole shape reaches from its position along the unit vector `direction`.
    #[inline]
    pub fn extent(&self, direction: DVec3) -> f64 {
        self.core.support(direction).dot(direction) + self.radius
    }
}

impl Core<'_> {
    /// A point that is farthest along `direction`, which may have any length.
    #[inline]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Point => DVec3::ZERO,
            Self::Segment(half) => *half * side(half.dot(direction)),
            _ => self.wide_support(direction),
        }
    }

    fn wide_support(&self, direction: DVec3) -> DVec3 {
        let farther = |a: DVec3, b: DVec3| if b.dot(direction) > a.dot(direction) { b } else { a };
        match self {
            Self::Point | Self::Segment(_) => self.support(direction),
            Self::Triangle([a, b, c]) => farther(farther(*a, *b), *c),
            Self::Cuboid(Cuboid { axes, half }) => {
                *axes * (*half * axes.mul_transpose_vec3(direction).map(side))
            }
            Self::Cylinder(lathe) => lathe.rim(direction) + lathe.top() * side(lathe.axis.dot(direction)),
            Self::Cone(lathe) => farther(lathe.top(), lathe.rim(direction) - lathe.top()),
            Self::Hull(hull, matrix) => {
                let local = matrix.mul_transpose_vec3(direction);
                let mut best = (f64::NEG_INFINITY, &Vec3::ZERO);
                for vertex in hull.vertices() {
                    let height = vertex.as_dvec3().dot(local);
                    if height > best.0 {
                        best = (height, vertex);
                    }
                }
                *matrix * best.1.as_dvec3()
            }
        }
    }
}

impl Lathe {
    fn top(&self) -> DVec3 {
        self.axis * self.half_height
    }

    fn rim(&self, direction: DVec3) -> DVec3 {
        self.outward(direction).map_or(DVec3::ZERO, |outward| outward * self.radius)
    }

    /// The unit vector square to the axis on the side of `vector`, unless that runs along the axis.
    pub fn outward(&self, vector: DVec3) -> Option<DVec3> {
        // Two cross products stay square to the axis where a subtraction would leave only noise.
        let outward = self.axis.cross(vector).cross(self.axis);
        let squared = outward.length_squared();
        (squared > 1e-26 * vector.length_squared()).then(|| outward * squared.sqrt().recip())
    }
}

/// The sign, with both zeros positive.
#[inline]
pub(super) fn side(value: f64) -> f64 {
    if value < 0.0 { -1.0 } else { 1.0 }
}

/// The axes of a rotation, square and of unit length to `f64` precision although the quaternion is not.
pub(super) fn axes_of(rotation: Quat) -> DMat3 {
    let q = rotation.as_dquat();
    let DVec3 { x, y, z } = q.xyz() * (2.0 / q.length_squared());
    DMat3::from_cols(
        DVec3::new(1.0 - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w),
        DVec3::new(x * q.y - z * q.w, 1.0 - (x * q.x + z * q.z), y * q.z + x * q.w),
        DVec3::new(x * q.z + y * q.w, y * q.z - x * q.w, 1.0 - (x * q.x + y * q.y)),
    )
}
