use std::f32::consts::FRAC_PI_4;

use physics_design::CollisionFilter;
use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::{MAX_MASS, MAX_SPEED};
use crate::world::collider::Collider;
use crate::world::shape::ColliderShape;

/// An upright capsule that walks: it slides along walls, climbs slopes and steps, and rides platforms.
///
/// The entity's origin is at its feet, and the entity's +Y is its up. This is plain data, checked by
/// [`Engine::add_character`](crate::Engine::add_character). The live character is moved through
/// [`Engine::character_mut`](crate::Engine::character_mut).
///
/// ```
/// use physics_core::Character;
/// use physics_core::prelude::*;
///
/// fn play(engine: &mut Engine) -> Result<(), PhysicsError> {
///     let player = engine.spawn_character(Transform::IDENTITY, Character::new(0.3, 1.8))?;
///     engine.update_with(1.0 / 60.0, |engine| {
///         let dt = engine.step_length();
///         let moved = engine.character_mut(player)?.walk(Vec3::X * 4.0, dt)?;
///         println!("moved by {}, grounded: {}", moved.motion, moved.is_grounded());
///         Ok(())
///     })?;
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// How near its axis comes to a wall, in metres. The default is 0.3.
    pub radius: f32,
    /// From its feet to the top of its head, in metres: at least twice the radius. The default is 1.8.
    pub height: f32,
    /// How much smaller its collider is on every side, in metres: from 0.001 to half the radius. Bodies may lean
    /// into the skin without moving it, and it may be squeezed that far. The default is 0.02.
    pub skin: f32,
    /// The steepest slope that it stands on and climbs, in radians, from 0 to 1.55. The default is 45 degrees.
    pub slope_limit: f32,
    /// The highest ledge that it walks onto, in metres. The default is 0.3.
    pub step_height: f32,
    /// The deepest drop that it follows without leaving the ground, in metres. The default is 0.3.
    pub snap_distance: f32,
    /// The most force with which it pushes dynamic bodies, in newtons. The default is 500.
    pub max_push_force: f32,
    /// What it weighs on dynamic ground, in kilograms. It pushes lighter bodies rather than stepping onto them.
    /// The default is 70.
    pub mass: f32,
    /// The factor on the strength of gravity in [`walk`](crate::CharacterView::walk). The default is 1.
    pub gravity_scale: f32,
    /// The fastest that [`walk`](crate::CharacterView::walk) lets it fall, in m/s. The default is 55.
    pub max_fall_speed: f32,
    /// Which shapes block it, and which triggers it sets off.
    pub filter: CollisionFilter,
}

impl Default for Character {
    fn default() -> Self {
        Self::new(0.3, 1.8)
    }
}

impl Character {
    /// A character of this `radius` and full `height`, in metres.
    #[must_use]
    pub fn new(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            skin: (0.2 * radius).min(0.02),
            slope_limit: FRAC_PI_4,
            step_height: 0.3,
            snap_distance: 0.3,
            max_push_force: 500.0,
            mass: 70.0,
            gravity_scale: 1.0,
            max_fall_speed: 55.0,
            filter: CollisionFilter::default(),
        }
    }

    /// Sets the [`skin`](Self::skin), in metres.
    #[must_use]
    pub fn with_skin(self, skin: f32) -> Self {
        Self { skin, ..self }
    }

    /// Sets the steepest walkable slope, in radians.
    #[must_use]
    pub fn with_slope_limit(self, slope_limit: f32) -> Self {
        Self { slope_limit, ..self }
    }

    /// Sets the highest step, in metres; 0 for none.
    #[must_use]
    pub fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets the deepest drop that it follows, in metres; 0 for none.
    #[must_use]
    pub fn with_snap_distance(self, snap_distance: f32) -> Self {
        Self { snap_distance, ..self }
    }

    /// Sets the most force with which it pushes, in newtons; 0 for none.
    #[must_use]
    pub fn with_max_push_force(self, max_push_force: f32) -> Self {
        Self { max_push_force, ..self }
    }

    /// Sets the [`mass`](Self::mass), in kilograms.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the factor on gravity.
    #[must_use]
    pub fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets the fastest fall, in m/s.
    #[must_use]
    pub fn with_max_fall_speed(self, max_fall_speed: f32) -> Self {
        Self { max_fall_speed, ..self }
    }

    /// Sets which shapes it meets.
    #[must_use]
    pub fn with_filter(self, filter: CollisionFilter) -> Self {
        Self { filter, ..self }
    }

    pub(super) fn check(&self) -> Result {
        const LARGEST: f32 = 1e4;
        check::in_range("character radius", self.radius, 0.005..=0.5 * LARGEST)?;
        check::in_range("character height", self.height, 2.0 * self.radius..=LARGEST)?;
        check::in_range("character skin", self.skin, 0.001..=0.5 * self.radius)?;
        check::in_range("character slope_limit", self.slope_limit, 0.0..=1.55)?;
        check::in_range("character step_height", self.step_height, 0.0..=LARGEST)?;
        check::in_range("character snap_distance", self.snap_distance, 0.0..=LARGEST)?;
        check::non_negative("character max_push_force", self.max_push_force)?;
        check::in_range("character mass", self.mass, 0.0..=MAX_MASS)?;
        check::in_range("character gravity_scale", self.gravity_scale, 0.0..=1e6)?;
        check::in_range("character max_fall_speed", self.max_fall_speed, 0.0..=MAX_SPEED)?;
        Ok(())
    }

    pub(super) fn collider(&self) -> Collider {
        Collider::new_kinematic().with_shape(self.capsule())
    }

    /// The first shape of its collider.
    pub(super) fn capsule(&self) -> ColliderShape {
        ColliderShape::capsule(self.radius - self.skin, self.height - 2.0 * self.radius)
            .with_position(Vec3::Y * (0.5 * self.height))
            .with_filter(self.filter)
    }
}
