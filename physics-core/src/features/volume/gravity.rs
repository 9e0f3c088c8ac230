use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::world::scene::Transform;

/// Which way a [`GravityZone`] pulls, in its entity's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GravityDirection {
    /// Along a direction, of any length but zero.
    Along(Vec3),
    /// Towards a point.
    Towards(Vec3),
}

/// Gravity that replaces the world's within an entity's trigger shapes, for
/// [`Engine::set_gravity_zone`](crate::Engine::set_gravity_zone).
///
/// ```
/// use physics_core::GravityZone;
/// use physics_core::glam::Vec3;
///
/// let planet = GravityZone::towards(Vec3::ZERO, 9.81).with_falloff(50.0);
/// let airlock = GravityZone::weightless().with_priority(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GravityZone {
    /// Which way it pulls.
    pub direction: GravityDirection,
    /// In m/s². A negative strength pushes.
    pub strength: f32,
    /// Where zones overlap, only that of the highest priority acts, and of equals that of the lowest entity.
    pub priority: i32,
    /// Beyond this many metres from its point, it weakens by the square of the distance. A zone without a point
    /// ignores it.
    pub falloff_radius: Option<f32>,
}

impl GravityZone {
    /// Pulls along `direction` with `strength` m/s².
    #[must_use]
    pub const fn along(direction: Vec3, strength: f32) -> Self {
        Self { direction: GravityDirection::Along(direction), strength, priority: 0, falloff_radius: None }
    }

    /// Pulls towards `point` with `strength` m/s².
    #[must_use]
    pub const fn towards(point: Vec3, strength: f32) -> Self {
        Self { direction: GravityDirection::Towards(point), strength, priority: 0, falloff_radius: None }
    }

    /// Has no gravity.
    #[must_use]
    pub const fn weightless() -> Self {
        Self::along(Vec3::NEG_Y, 0.0)
    }

    /// The same zone with another priority.
    #[must_use]
    pub const fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Weakens it by the square of the distance beyond `radius` metres, as above a planet of that radius.
    #[must_use]
    pub const fn with_falloff(self, radius: f32) -> Self {
        Self { falloff_radius: Some(radius), ..self }
    }

    pub(super) fn checked(self) -> Result<Self> {
        match self.direction {
            GravityDirection::Along(direction) => check::direction("gravity zone direction", direction)?,
            GravityDirection::Towards(point) => check::position("gravity zone point", point)?,
        };
        check::in_range("gravity zone strength", self.strength, -MAX_SPEED..=MAX_SPEED)?;
        self.falloff_radius.map(|radius| check::size("gravity zone falloff_radius", radius)).transpose()?;
        Ok(self)
    }

    /// The acceleration at a world point, if its entity is at `frame`.
    pub(super) fn at(&self, frame: &Transform, point: Vec3) -> Vec3 {
        match self.direction {
            GravityDirection::Along(direction) => {
                frame.rotation * direction.as_dvec3().normalize().as_vec3() * self.strength
            }
            GravityDirection::Towards(center) => {
                let way = frame.transform_point(center) - point;
                let nearness = self.falloff_radius.map_or(1.0, |radius| (radius / way.length()).min(1.0));
                way.normalize_or_zero() * (self.strength * nearness * nearness)
            }
        }
    }
}
