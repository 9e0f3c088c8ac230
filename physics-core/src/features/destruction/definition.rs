use crate::base::check;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_SIZE;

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
    /// Whether a blow from something that it already touches counts too, as when a resting crate is slammed into the
    /// floor. By default it does not.
    pub breaks_by_impacts: bool,
    /// Whether an [explosion](crate::PhysicsManager::apply_explosion) that gives it more than `impulse` breaks it. By
    /// default it does not.
    pub breaks_by_explosions: bool,
    /// It breaks when it is squeezed with more than this for 0.05 s, in newtons. A body is squeezed by what pushes on it
    /// from opposite sides, and a static or kinematic collider by all that pushes on it or, with a `damage_radius`, by
    /// the body that pushes hardest. By default nothing crushes it.
    pub crush_force: Option<f32>,
    /// With this, only the shapes within so many metres of a blow come off, and then those that have lost their
    /// support: see [`Engine::damage`](crate::Engine::damage). By default all of it shatters.
    pub damage_radius: Option<f32>,
}

impl Destructible {
    /// Breaks under a blow of more than `impulse` N s.
    #[must_use]
    pub const fn new(impulse: f32) -> Self {
        Self {
            impulse,
            min_speed: 1.0,
            breaks_by_impacts: false,
            breaks_by_explosions: false,
            crush_force: None,
            damage_radius: None,
        }
    }

    /// The same with another lowest closing speed, in m/s.
    #[must_use]
    pub const fn with_min_speed(self, min_speed: f32) -> Self {
        Self { min_speed, ..self }
    }

    /// Sets [`breaks_by_impacts`](Self::breaks_by_impacts).
    #[must_use]
    pub const fn with_impacts(self, breaks_by_impacts: bool) -> Self {
        Self { breaks_by_impacts, ..self }
    }

    /// Sets [`breaks_by_explosions`](Self::breaks_by_explosions).
    #[must_use]
    pub const fn with_explosions(self, breaks_by_explosions: bool) -> Self {
        Self { breaks_by_explosions, ..self }
    }

    /// Has it break when it is squeezed with more than `force` newtons.
    #[must_use]
    pub const fn with_crush_force(self, force: f32) -> Self {
        Self { crush_force: Some(force), ..self }
    }

    /// Has it lose only what is within `radius` metres of a blow, and what that held up.
    #[must_use]
    pub const fn with_damage_radius(self, radius: f32) -> Self {
        Self { damage_radius: Some(radius), ..self }
    }

    pub(super) fn needs_queries(&self) -> bool {
        self.damage_radius.is_some()
    }

    pub(super) fn checked(self) -> Result<Self, PhysicsError> {
        check::non_negative("destructible impulse", self.impulse)?;
        check::non_negative("destructible min_speed", self.min_speed)?;
        self.crush_force.map(|force| check::non_negative("destructible crush_force", force)).transpose()?;
        self.damage_radius
            .map(|it| check::in_range("destructible damage_radius", it, 0.0..=MAX_SIZE))
            .transpose()?;
        Ok(self)
    }
}
