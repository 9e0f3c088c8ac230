use std::f32::consts::FRAC_PI_2;

use physics_design::glam::Vec2;

use super::Curve;
use crate::base::error::{PhysicsError, Result};
use crate::base::shown::Shown;

/// How a tyre's force depends on its slip. Each curve starts at (0, 0), and gives a share of the most that the tyre can
/// take: its load, times its [`grip`](crate::Wheel::grip), times the ground's friction.
///
/// Slip in both directions at once shares that force, so a wheel that spins or locks hardly steers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TyreCurves {
    /// By the size of the [slip ratio](crate::WheelState::slip_ratio), which is 1 for a locked wheel.
    pub along: Curve,
    /// By the size of the [slip angle](crate::WheelState::slip_angle), in radians.
    pub across: Curve,
}

impl TyreCurves {
    /// A tyre with these curves.
    #[must_use]
    pub fn new(along: Curve, across: Curve) -> Self {
        Self { along, across }
    }

    /// A road tyre. It grips best at a slip ratio of 0.1 and an angle of 0.14 rad, and keeps 80% of that in a skid.
    #[must_use]
    pub fn road() -> Self {
        Self::new(
            Curve::new([(0.0, 0.0), (0.04, 0.7), (0.1, 1.0), (0.4, 0.85), (1.0, 0.8)]),
            Curve::new([(0.0, 0.0), (0.05, 0.7), (0.14, 1.0), (0.5, 0.85), (1.0, 0.8)]),
        )
    }

    pub(super) fn check(&self) -> Result {
        for (name, curve, most) in
            [("tyre curve along", &self.along, 1e3), ("tyre curve across", &self.across, FRAC_PI_2)]
        {
            curve.check(name, 0.0..=most, 0.0..=100.0)?;
            let start = curve.points[0];
            if start != Vec2::ZERO {
                let start = (Shown(start.x), Shown(start.y));
                return Err(PhysicsError::invalid(
                    name,
                    format_args!("{start:?} at point 0"),
                    "(0, 0) there",
                ));
            }
        }
        Ok(())
    }
}
