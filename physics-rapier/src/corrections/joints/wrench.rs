//! A force with a torque.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

use physics_design::glam::Vec3;

/// A force and a torque about some point, or the same as impulses, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wrench {
    pub(crate) linear: Vec3,
    pub(crate) angular: Vec3,
}

impl Wrench {
    /// The same wrench about a point from which the present one is `arm` away.
    pub(crate) fn shifted(self, arm: Vec3) -> Self {
        Self { angular: self.angular + arm.cross(self.linear), ..self }
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }
}

impl Add for Wrench {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Wrench {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Wrench {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl Sum for Wrench {
    fn sum<I: Iterator<Item = Self>>(wrenches: I) -> Self {
        wrenches.fold(Self::default(), Add::add)
    }
}
