use super::{JointCoordinate, Spring};
use crate::exhaustive::members;

/// Keeps one coordinate of a joint within a range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointLimit {
    /// What it bounds.
    pub coordinate: JointCoordinate,
    /// The least value, in metres or radians; [`f32::MIN`] for none.
    pub min: f32,
    /// The greatest value, at least `min`; [`f32::MAX`] for none. A twist's range may reach past π, and one of a
    /// whole turn or more does not limit it.
    pub max: f32,
    /// With a spring the limit is soft: it can be passed, and the spring pulls back from there.
    pub spring: Option<Spring>,
}

members!(struct JointLimit: coordinate, min, max, spring);

impl JointLimit {
    /// A hard limit from `min` to `max`.
    #[must_use]
    pub const fn new(coordinate: JointCoordinate, min: f32, max: f32) -> Self {
        Self { coordinate, min, max, spring: None }
    }

    /// A hard limit that holds the coordinate at 0.
    #[must_use]
    pub const fn locked(coordinate: JointCoordinate) -> Self {
        Self::new(coordinate, 0.0, 0.0)
    }

    /// The same range as a soft limit.
    #[must_use]
    pub const fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }
}
