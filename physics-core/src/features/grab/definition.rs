use crate::base::check;
use crate::base::error::PhysicsError;

/// How a [grabbed](crate::Engine::grab) body follows its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grab {
    /// The spring's frequency, in hertz. The default is 5.
    pub frequency: f32,
    /// 0 swings for ever, and 1 arrives without overshooting. The default is 1.
    pub damping_ratio: f32,
    /// The greatest force per kilogram of the body, in m/s². The default is 1,000.
    pub max_acceleration: f32,
    /// The rate at which the held body's spin decays, per second. The default is 5.
    pub angular_damping: f32,
}

impl Default for Grab {
    fn default() -> Self {
        Self { frequency: 5.0, damping_ratio: 1.0, max_acceleration: 1000.0, angular_damping: 5.0 }
    }
}

impl Grab {
    /// The same grab with another spring.
    #[must_use]
    pub const fn with_spring(self, frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency, damping_ratio, ..self }
    }

    /// The same grab with another greatest force per kilogram, in m/s².
    #[must_use]
    pub const fn with_max_acceleration(self, max_acceleration: f32) -> Self {
        Self { max_acceleration, ..self }
    }

    pub(super) fn checked(self) -> Result<Self, PhysicsError> {
        check::in_range("grab frequency", self.frequency, 0.0..=1e4)?;
        check::in_range("grab damping_ratio", self.damping_ratio, 0.0..=1e4)?;
        check::non_negative("grab max_acceleration", self.max_acceleration)?;
        check::non_negative("grab angular_damping", self.angular_damping)?;
        Ok(self)
    }
}
