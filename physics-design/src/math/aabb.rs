use glam::{Mat3, Vec3};

use super::Pose;

/// A box along the axes. It includes its faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing; its union with any box is that box.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The box that reaches `half_extents` each way from `center`.
    #[inline]
    #[must_use]
    pub fn around(center: Vec3, half_extents: Vec3) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// The smallest box that holds `points`.
    #[inline]
    #[must_use]
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// The middle.
    #[inline]
    #[must_use]
    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Half the size.
    #[inline]
    #[must_use]
    pub fn half_extents(self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the boxes share a point.
    #[inline]
    #[must_use]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The box stretched about the origin; a negative component mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(self, scale: Vec3) -> Self {
        Self::from_points([self.min * scale, self.max * scale])
    }

    /// The smallest box that holds this one placed at `pose`.
    #[inline]
    #[must_use]
    pub fn transformed(self, pose: Pose) -> Self {
        let reach = Mat3::from_quat(pose.rotation).abs() * self.half_extents();
        Self::around(pose.transform_point(self.center()), reach)
    }
}
