use crate::base::check;
use crate::base::error::PhysicsError;

/// How hard a collider must be hit to [shatter](crate::Engine::shatter).
///
/// It takes no more of a blow than `impulse`. The rest is handed back, so a cannonball carries on through the
/// loose pieces instead of stopping at a wall that is no longer there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Destructible {
    /// The impulse, in N s, that another collider must give it in the step in which they meet.
    pub impulse: f32,
    /// The closing speed, in m/s, below which nothing counts, so that settling under its own weight does not
    /// break it. The default is 1.
    pub min_speed: f32,
}

impl Destructible {
    /// Breaks under a blow of more than `impulse` N s.
    #[must_use]
    pub const fn new(impulse: f32) -> Self {
        Self { impulse, min_speed: 1.0 }
    }

    /// The same with another lowest closing speed, in m/s.
    #[must_use]
    pub const fn with_min_speed(self, min_speed: f32) -> Self {
        Self { min_speed, ..self }
    }

    pub(super) fn checked(self) -> Result<Self, PhysicsError> {
        check::non_negative("destructible impulse", self.impulse)?;
        check::non_negative("destructible min_speed", self.min_speed)?;
        Ok(self)
    }
}
