//! A convex shape as parry's searches need it: by its farthest point in any direction.

use parry3d_f64::shape::SupportMap;
use physics_design::glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use physics_design::{Aabb, Geometry, Pose};

/// A pose in `f64`.
#[derive(Clone, Copy, Debug)]
pub(in crate::query) struct Frame {
    pub(super) position: DVec3,
    pub(super) rotation: DQuat,
}

impl From<Pose> for Frame {
    #[inline]
    fn from(pose: Pose) -> Self {
        let rotation = pose.rotation.as_dquat();
        // So near to unit length, one Newton step normalises it.
        Self {
            position: pose.position.as_dvec3(),
            rotation: rotation * (1.5 - 0.5 * rotation.length_squared()),
        }
    }
}

impl Frame {
    #[inline]
    pub(super) fn place(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    #[inline]
    pub(super) fn within(self, outer: Self) -> Self {
        let back = outer.rotation.conjugate();
        Self { position: back * (self.position - outer.position), rotation: back * self.rotation }
    }
}

/// A shape without its rounding, in its own frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum Core<'a> {
    /// By its half extents. Also a point or a segment.
    Cuboid(DVec3),
    /// A cylinder or a cone.
    Round {
        top_radius: f64,
        radius: f64,
        half_height: f64,
    },
    Hull {
        vertices: &'a [Vec3],
        scale: DVec3,
    },
    Triangle([DVec3; 3]),
}

impl SupportMap for Core<'_> {
    fn local_support_point(&self, direction: DVec3) -> DVec3 {
        match *self {
            Self::Cuboid(half_extents) => half_extents.copysign(direction),
            Self::Round { top_radius, radius, half_height } => {
                let across = direction.xz().normalize_or(DVec2::X);
                let rim = |radius: f64, y| (across * radius).extend(y).xzy();
                farthest([rim(top_radius, half_height), rim(radius, -half_height)], direction)
            }
            Self::Hull { vertices, scale } => {
                farthest(vertices.iter().map(|vertex| vertex.as_dvec3()), direction * scale) * scale
            }
            Self::Triangle(corners) => farthest(corners, direction),
        }
    }
}

fn farthest(points: impl IntoIterator<Item = DVec3>, direction: DVec3) -> DVec3 {
    let measured = points.into_iter().map(|point| (point.dot(direction), point));
    measured.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or_default().1
}

/// A bounded convex shape, placed in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<'a> {
    pub(super) core: Core<'a>,
    pub(super) radius: f64,
    pub(super) frame: Frame,
}

impl<'a> Convex<'a> {
    #[inline]
    pub(crate) fn new(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        let round = |top_radius: f32, radius: f32, half_height: f32| Core::Round {
            top_radius: top_radius.into(),
            radius: radius.into(),
            half_height: half_height.into(),
        };
        let (core, radius) = match *geometry {
            Geometry::Sphere { radius } => (Core::Cuboid(DVec3::ZERO), radius),
            Geometry::Capsule { radius, half_segment } => {
                (Core::Cuboid(DVec3::Y * f64::from(half_segment)), radius)
            }
            Geometry::Cuboid { half_extents } => (Core::Cuboid(half_extents.as_dvec3()), 0.0),
            Geometry::Cylinder { radius, half_height } => (round(radius, radius, half_height), 0.0),
            Geometry::Cone { radius, half_height } => (round(0.0, radius, half_height), 0.0),
            Geometry::ConvexHull { ref hull, scale } => {
                (Core::Hull { vertices: hull.vertices(), scale: scale.as_dvec3() }, 0.0)
            }
            _ => return None,
        };
        Some(Self { core, radius: radius.into(), frame: pose.into() })
    }

    pub(in crate::query) fn point(point: Vec3) -> Self {
        Self { core: Core::Cuboid(DVec3::ZERO), radius: 0.0, frame: Pose::from(point).into() }
    }

    /// A triangle of a mesh with `scale` at `pose`.
    pub(in crate::query) fn triangle(corners: [Vec3; 3], scale: Vec3, pose: Pose) -> Self {
        let (corners, frame) =
            (corners.map(|corner| corner.as_dvec3() * scale.as_dvec3()), Frame::from(pose));
        let center = corners.iter().sum::<DVec3>() / 3.0;
        let core = Core::Triangle(corners.map(|corner| corner - center));
        Self { core, radius: 0.0, frame: Frame { position: frame.place(center), ..frame } }
    }

    /// The same shape, as seen from `frame`.
    #[inline]
    pub(in crate::query) fn within(&self, frame: Frame) -> Self {
        Self { frame: self.frame.within(frame), ..*self }
    }

    /// The point farthest along the unit vector `direction`.
    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.core.local_support_point(self.frame.rotation.conjugate() * direction);
        self.frame.place(local) + direction * self.radius
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let reach = |sign: f64| DVec3::from(DVec3::AXES.map(|axis| self.support(axis * sign).dot(axis)));
        Aabb { min: reach(-1.0).as_vec3(), max: reach(1.0).as_vec3() }
    }
}
