//! Four vectors, or four planes, to be worked on at once.

use std::ops::{Add, Mul, Sub};

use physics_design::glam::{Mat3, Vec3, Vec4};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vectors {
    pub(super) x: Vec4,
    pub(super) y: Vec4,
    pub(super) z: Vec4,
}

impl Vectors {
    #[inline]
    pub(super) fn splat(vector: Vec3) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y), z: Vec4::splat(vector.z) }
    }

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline]
    pub(super) fn set_lane(&mut self, lane: usize, vector: Vec3) {
        (self.x[lane], self.y[lane], self.z[lane]) = vector.into();
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// One over the length. It is finite for zero too, so that a zero vector is normalised to zero.
    #[inline]
    pub(super) fn length_recip(self) -> Vec4 {
        (self.dot(self) + 1e-36).sqrt().recip()
    }

    #[inline]
    pub(super) fn normalize(self) -> Self {
        self * self.length_recip()
    }

    /// The sum of the components' sizes.
    #[inline]
    pub(super) fn size(self) -> Vec4 {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// The components along the columns of `axes`.
    #[inline]
    pub(super) fn along(self, axes: &Mat3) -> Self {
        let on = |axis| self.dot(Self::splat(axis));
        Self { x: on(axes.x_axis), y: on(axes.y_axis), z: on(axes.z_axis) }
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Vec4> for Vectors {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Vec4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Planes {
    /// With unit length.
    pub(super) normal: Vectors,
    pub(super) offset: Vec4,
}

impl Planes {
    /// From a normal and, in `w`, an offset.
    #[inline]
    pub(super) fn splat(plane: Vec4) -> Self {
        Self { normal: Vectors::splat(plane.truncate()), offset: Vec4::splat(plane.w) }
    }

    #[inline]
    pub(super) fn height_of(&self, points: Vectors) -> Vec4 {
        self.normal.dot(points) - self.offset
    }
}

/// The lanes whose bits are set in `mask`, in order.
#[inline]
pub(super) fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
