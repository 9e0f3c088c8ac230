use std::f32::consts::TAU;

use crate::exhaustive::members;

/// What a spring's stiffness and damping produce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SpringMode {
    /// A force or torque, so that a heavier body sags more and swings more slowly.
    #[default]
    Force,
    /// An acceleration, so that the joint's two bodies move alike whatever they weigh.
    Acceleration,
}

/// A damped spring. It gives `stiffness * (target - value) + damping * (target velocity - velocity)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring {
    /// 0 or more: in N/m or N m/rad, or per s² as an acceleration.
    pub stiffness: f32,
    /// 0 or more: in N s/m or N m s/rad, or per second as an acceleration.
    pub damping: f32,
    /// What the two produce.
    pub mode: SpringMode,
}

members!(struct Spring: stiffness, damping, mode);

impl Spring {
    /// A spring that gives a force or torque.
    #[must_use]
    pub const fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness, damping, mode: SpringMode::Force }
    }

    /// A spring that swings `frequency` times a second, whatever the masses. With a `damping_ratio` of 0 it swings
    /// on, and with 1 it just fails to overshoot.
    #[must_use]
    pub const fn from_frequency(frequency: f32, damping_ratio: f32) -> Self {
        let rate = TAU * frequency;
        // The sign survives, so that a negative frequency is refused.
        Self {
            stiffness: rate * rate.abs(),
            damping: 2.0 * damping_ratio * rate,
            mode: SpringMode::Acceleration,
        }
    }

    /// The same figures in another mode.
    #[must_use]
    pub const fn with_mode(self, mode: SpringMode) -> Self {
        Self { mode, ..self }
    }
}
