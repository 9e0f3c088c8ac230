use super::super::definition::check_sides;
use super::MAX_TORQUE;
use crate::base::check;
use crate::base::error::Result;

/// Resists a difference in speed between two wheels, or between two groups of them such as the front and rear axles,
/// by moving torque to the slower side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Differential {
    /// The wheels on each side, by their places in [`Vehicle::wheels`](crate::Vehicle::wheels).
    pub sides: [Vec<usize>; 2],
    /// How many times as much torque the slower side can get as the faster, given equal shares of the drive. It is 1
    /// for an open differential, and 2 to 5 for most others.
    pub bias_ratio: f32,
    /// By how much the two torques can differ however small they are, in N m. With it, a wheel in the air does not
    /// take all drive away.
    pub preload: f32,
}

impl Differential {
    /// Each side gets its share of the torque, however fast it turns. That is the same as naming no differential.
    #[must_use]
    pub fn open(a: impl IntoIterator<Item = usize>, b: impl IntoIterator<Item = usize>) -> Self {
        Self::limited_slip(a, b, 1.0)
    }

    /// The slower side gets up to `bias_ratio` times the torque of the faster.
    #[must_use]
    pub fn limited_slip(
        a: impl IntoIterator<Item = usize>,
        b: impl IntoIterator<Item = usize>,
        bias_ratio: f32,
    ) -> Self {
        Self { sides: [a.into_iter().collect(), b.into_iter().collect()], bias_ratio, preload: 0.0 }
    }

    /// Both sides turn at one speed.
    #[must_use]
    pub fn locked(a: impl IntoIterator<Item = usize>, b: impl IntoIterator<Item = usize>) -> Self {
        Self::open(a, b).with_preload(MAX_TORQUE)
    }

    /// Sets by how much the two torques can always differ, in N m.
    #[must_use]
    pub fn with_preload(self, preload: f32) -> Self {
        Self { preload, ..self }
    }

    pub(super) fn check(&self, wheel_count: usize) -> Result {
        check_sides("a side of a differential", [&self.sides[0], &self.sides[1]], wheel_count)?;
        check::in_range("differential bias_ratio", self.bias_ratio, 1.0..=1e3)?;
        check::in_range("differential preload", self.preload, 0.0..=MAX_TORQUE).map(drop)
    }
}
