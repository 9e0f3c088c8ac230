//! Exact ray tests, written once so that backends agree bit for bit.
//!
//! All of it is closed forms in `f64`, which keeps a 1 cm shape sharp from kilometres away and a 1 km shape
//! sharp from close by. Solids are closed: a ray that starts on the surface starts inside.

mod flat;
mod round;
#[cfg(test)]
mod tests;
mod triangle;

use glam::{DVec3, Quat, Vec3};

pub use triangle::TriangleRay;

use crate::{Geometry, Pose, RayCast};

/// Where a ray enters a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidHit {
    /// How far the ray travelled, in metres: 0 if it starts inside.
    pub distance: f32,
    /// The unit normal in world space, facing the ray. From inside it is opposite the ray's direction.
    pub normal: Vec3,
}

impl Geometry {
    /// Where `ray` first meets this shape placed at `pose`, within the ray's maximum distance.
    ///
    /// Meshes and height fields give `None`: test their triangles with a [`TriangleRay`]. So do voxels.
    ///
    /// ```
    /// use physics_design::{Geometry, Pose, RayCast, glam::Vec3};
    ///
    /// let ball = Geometry::Sphere { radius: 1.0 };
    /// let ray = RayCast::new(Vec3::new(3.0, 0.0, 0.0), Vec3::NEG_X, 100.0);
    /// let hit = ball.raycast_solid(Pose::IDENTITY, &ray).unwrap();
    /// assert_eq!((hit.distance, hit.normal), (2.0, Vec3::X));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn raycast_solid(&self, pose: Pose, ray: &RayCast) -> Option<SolidHit> {
        let entry = self.entry(pose, ray)?;
        let distance = within(entry.distance, ray.max_distance)?;
        let normal = if distance == 0.0 {
            -ray.direction
        } else if matches!(self, Self::Sphere { .. }) {
            facing(entry.normal, ray.direction)
        } else {
            facing(Turn::new(pose.rotation).apply(entry.normal), ray.direction)
        };
        Some(SolidHit { distance, normal })
    }

    /// The distance of [`raycast_solid`](Self::raycast_solid), to the bit, without the cost of the normal.
    #[inline(always)]
    #[must_use]
    pub fn ray_distance(&self, pose: Pose, ray: &RayCast) -> Option<f32> {
        within(self.entry(pose, ray)?.distance, ray.max_distance)
    }

    /// Always inlined, so that a caller who ignores the normal does not pay for it.
    #[inline(always)]
    fn entry(&self, pose: Pose, ray: &RayCast) -> Option<Entry> {
        match *self {
            // A sphere is the same however it is turned, so its entry has the world's axes.
            Self::Sphere { radius } => round::sphere(Line::from_point(pose.position, ray), radius.into()),
            Self::Cuboid { half_extents } => flat::cuboid(Line::in_frame(pose, ray), half_extents.as_dvec3()),
            Self::Capsule { .. }
            | Self::Cylinder { .. }
            | Self::Cone { .. }
            | Self::Plane
            | Self::ConvexHull { .. }
            | Self::TriangleMesh { .. }
            | Self::HeightField { .. }
            | Self::Voxels { .. } => self.rarer_entry(pose, ray),
        }
    }

    fn rarer_entry(&self, pose: Pose, ray: &RayCast) -> Option<Entry> {
        let line = Line::in_frame(pose, ray);
        match *self {
            Self::Capsule { radius, half_segment } => {
                round::capsule(line, radius.into(), half_segment.into())
            }
            Self::Cylinder { radius, half_height } => {
                round::cylinder(line, radius.into(), half_height.into())
            }
            Self::Cone { radius, half_height } => round::cone(line, radius.into(), half_height.into()),
            Self::Plane => flat::plane(line),
            Self::ConvexHull { ref hull, scale } => flat::hull(line, hull.planes(), scale.as_dvec3()),
            // The first two never get here, and the others are not convex.
            Self::Sphere { .. }
            | Self::Cuboid { .. }
            | Self::TriangleMesh { .. }
            | Self::HeightField { .. }
            | Self::Voxels { .. } => None,
        }
    }
}

/// Where a line enters a solid, in the solid's frame.
#[derive(Clone, Copy)]
struct Entry {
    /// 0 from inside.
    distance: f64,
    /// Outward, of any length. It means nothing at distance 0.
    normal: DVec3,
}

impl Entry {
    const INSIDE: Self = Self { distance: 0.0, normal: DVec3::ZERO };
}

/// A ray in a shape's frame. The direction has unit length only as nearly as an `f32` can.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) origin: DVec3,
    pub(super) direction: DVec3,
}

impl Line {
    #[inline(always)]
    fn from_point(point: Vec3, ray: &RayCast) -> Self {
        Self { origin: ray.origin.as_dvec3() - point.as_dvec3(), direction: ray.direction.as_dvec3() }
    }

    #[inline(always)]
    pub(super) fn in_frame(pose: Pose, ray: &RayCast) -> Self {
        let (line, back) = (Self::from_point(pose.position, ray), Turn::new(pose.rotation.conjugate()));
        Self { origin: back.apply(line.origin), direction: back.apply(line.direction) }
    }

    /// The same line before `scale` was applied. Distances along it keep their meaning.
    #[inline]
    pub(super) fn unscaled(self, scale: DVec3) -> Self {
        Self { origin: self.origin / scale, direction: self.direction / scale }
    }

    #[inline(always)]
    fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

/// A rotation that stays rigid although its quaternion has unit length only as nearly as an `f32` can.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    axis: DVec3,
    w: f64,
    /// Two over the quaternion's squared length.
    gain: f64,
}

impl Turn {
    #[inline(always)]
    pub(super) fn new(rotation: Quat) -> Self {
        let q = rotation.as_dquat();
        // Near 1, 1 / x is 2 - x.
        Self { axis: q.xyz(), w: q.w, gain: 4.0 - 2.0 * q.length_squared() }
    }

    #[inline(always)]
    pub(super) fn apply(self, vector: DVec3) -> DVec3 {
        let across = self.axis.cross(vector);
        vector + (across * self.w + self.axis.cross(across)) * self.gain
    }
}

/// Rounds first, so that a distance once reported is still a hit when it is given as the maximum.
#[inline(always)]
pub(super) fn within(distance: f64, max_distance: f32) -> Option<f32> {
    let distance = distance as f32;
    (distance <= max_distance.min(f32::MAX)).then_some(distance)
}

/// `normal` with unit length, or the way back if it has no length.
#[inline]
pub(super) fn facing(normal: DVec3, direction: Vec3) -> Vec3 {
    normal.try_normalize().map_or(-direction, |normal| normal.as_vec3())
}
