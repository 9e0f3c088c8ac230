use std::ops::Mul;

use glam::{Quat, Vec3};

/// A rotation followed by a translation. `parent * child` places `child` in `parent`'s frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the frame's origin is, in metres.
    pub position: Vec3,
    /// How the frame is turned.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// A pose from its parts.
    #[inline]
    #[must_use]
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// The pose that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(rotation * -self.position, rotation)
    }

    /// Takes a point from this frame to the one around it.
    #[inline]
    #[must_use]
    pub fn transform_point(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// Takes a point from the frame around this one into it.
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// This pose as seen from `frame`. Far from the origin it is more exact than `frame.inverse() * self`.
    #[inline]
    #[must_use]
    pub fn relative_to(self, frame: Self) -> Self {
        Self::new(frame.inverse_transform_point(self.position), frame.rotation.conjugate() * self.rotation)
    }
}

impl From<Vec3> for Pose {
    /// At `position`, not turned.
    #[inline]
    fn from(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::new(self.transform_point(child.position), self.rotation * child.rotation)
    }
}
