use super::definition::check_sides;
use crate::base::check;
use crate::base::error::Result;

/// The two tracks of a [`Vehicle`](crate::Vehicle). All wheels in a track have one tread speed.
///
/// Throttle and brake act on both tracks. Steering makes one run faster than the other, with a drive of its own, so the
/// vehicle turns on the spot too. Steering right turns it clockwise from above, in reverse as well.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tracks {
    /// The wheels in the left track, by their places in [`Vehicle::wheels`](crate::Vehicle::wheels).
    pub left: Vec<usize>,
    /// Those in the right track.
    pub right: Vec<usize>,
    /// By how much the outer track outruns the inner at full steering, in m/s. The default is 4.
    pub steering_speed: f32,
    /// The most force with which steering pulls each track, over the chassis's mass, in m/s². The default is 6.
    pub steering_strength: f32,
}

impl Tracks {
    /// Tracks around these wheels.
    #[must_use]
    pub fn new(left: impl IntoIterator<Item = usize>, right: impl IntoIterator<Item = usize>) -> Self {
        let (left, right) = (left.into_iter().collect(), right.into_iter().collect());
        Self { left, right, steering_speed: 4.0, steering_strength: 6.0 }
    }

    /// Sets by how much the outer track outruns the inner at full steering, in m/s.
    #[must_use]
    pub fn with_steering_speed(self, steering_speed: f32) -> Self {
        Self { steering_speed, ..self }
    }

    /// Sets the most force of the steering on each track, over the chassis's mass, in m/s².
    #[must_use]
    pub fn with_steering_strength(self, steering_strength: f32) -> Self {
        Self { steering_strength, ..self }
    }

    pub(super) fn check(&self, wheel_count: usize) -> Result {
        check_sides("a side of the tracks", [&self.left, &self.right], wheel_count)?;
        check::in_range("tracks steering_speed", self.steering_speed, 0.0..=1e3)?;
        check::in_range("tracks steering_strength", self.steering_strength, 0.0..=1e6).map(drop)
    }
}
