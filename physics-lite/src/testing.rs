//! Seeded random values for tests.

use physics_design::glam::{Quat, Vec3};

pub(crate) struct Random(fastrand::Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub(crate) fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(low, high)))
    }

    /// Often along an axis.
    pub(crate) fn direction(&mut self) -> Vec3 {
        match self.below(12) {
            axis @ 0..3 => Vec3::AXES[axis],
            axis @ 3..6 => -Vec3::AXES[axis - 3],
            _ => self.vector(-1.0, 1.0).normalize_or(Vec3::X),
        }
    }

    /// Often none.
    pub(crate) fn rotation(&mut self) -> Quat {
        if self.below(3) == 0 { Quat::IDENTITY } else { Quat::from_scaled_axis(self.vector(-3.0, 3.0)) }
    }
}
