use std::f32::consts::FRAC_PI_4;

use physics_design::CollisionFilter;
use physics_design::glam::Vec3;

use super::CharacterShape;
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::{MAX_MASS, MAX_SPEED, MIN_MASS};
use crate::world::collider::Collider;
use crate::world::shape::ColliderShape;

/// An upright capsule, cylinder or box that walks: it slides along walls, climbs slopes and steps, and rides platforms.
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
    /// Its form. The default is a capsule.
    pub shape: CharacterShape,
    /// How near its axis comes to a wall, in metres. The default is 0.3.
    pub radius: f32,
    /// From its feet to the top of its head, in metres: at least twice the radius for a capsule, and four skins for
    /// the others. The default is 1.8.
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
    /// The most force with which it pushes bodies and other characters, in newtons. The default is 500.
    pub max_push_force: f32,
    /// In kilograms: what it weighs on dynamic ground, and how hard it is to shove. It pushes lighter bodies rather
    /// than stepping onto them. With 0 it weighs nothing, and does not yield. The default is 70.
    pub mass: f32,
    /// Whether contact works both ways: bodies and other characters shove it by their momentum, and it rides on
    /// characters. If not, it is a wall to them all. The default is true.
    pub yields: bool,
    /// How fast its feet bring a shove to rest, in m/s². A steady force under `mass * grip` does not move it. The
    /// default is 6.
    pub grip: f32,
    /// In kg/m³. It floats with `density` over the water's density of its height under. The default is 800.
    pub density: f32,
    /// How fast it turns upright in a gravity zone, in rad/s; 0 to leave its rotation to the game. The default is 6.
    pub righting_speed: f32,
    /// Whether it raises [body events](crate::BodyEventKind::Landed) when it lands, leaves the ground or begins to
    /// touch something. The default is false.
    pub raises_events: bool,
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
            shape: CharacterShape::Capsule,
            radius,
            height,
            skin: (0.2 * radius).min(0.02),
            slope_limit: FRAC_PI_4,
            step_height: 0.3,
            snap_distance: 0.3,
            max_push_force: 500.0,
            mass: 70.0,
            yields: true,
            grip: 6.0,
            density: 800.0,
            righting_speed: 6.0,
            raises_events: false,
            gravity_scale: 1.0,
            max_fall_speed: 55.0,
            filter: CollisionFilter::default(),
        }
    }

    /// Sets its form.
    #[must_use]
    pub fn with_shape(self, shape: CharacterShape) -> Self {
        Self { shape, ..self }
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

    /// Sets whether it [`yields`](Self::yields).
    #[must_use]
    pub fn with_yields(self, yields: bool) -> Self {
        Self { yields, ..self }
    }

    /// Sets the [`grip`](Self::grip), in m/s².
    #[must_use]
    pub fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Sets the [`density`](Self::density), in kg/m³.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets the [`righting_speed`](Self::righting_speed), in rad/s.
    #[must_use]
    pub fn with_righting_speed(self, righting_speed: f32) -> Self {
        Self { righting_speed, ..self }
    }

    /// Sets whether it [`raises_events`](Self::raises_events).
    #[must_use]
    pub fn with_events(self, raises_events: bool) -> Self {
        Self { raises_events, ..self }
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
        check::in_range("character skin", self.skin, 0.001..=0.5 * self.radius)?;
        let least = if self.shape == CharacterShape::Capsule { 2.0 * self.radius } else { 4.0 * self.skin };
        check::in_range("character height", self.height, least..=LARGEST)?;
        check::in_range("character slope_limit", self.slope_limit, 0.0..=1.55)?;
        check::in_range("character step_height", self.step_height, 0.0..=LARGEST)?;
        check::in_range("character snap_distance", self.snap_distance, 0.0..=LARGEST)?;
        check::non_negative("character max_push_force", self.max_push_force)?;
        check::in_range("character mass", self.mass, 0.0..=MAX_MASS)?;
        check::in_range("character grip", self.grip, 0.0..=1e6)?;
        check::in_range("character density", self.density, 1.0..=1e6)?;
        check::in_range("character righting_speed", self.righting_speed, 0.0..=1e6)?;
        check::in_range("character gravity_scale", self.gravity_scale, 0.0..=1e6)?;
        check::in_range("character max_fall_speed", self.max_fall_speed, 0.0..=MAX_SPEED)?;
        Ok(())
    }

    /// Whether others can move it.
    pub(super) fn is_yielding(&self) -> bool {
        self.yields && self.mass >= MIN_MASS
    }

    pub(super) fn collider(&self) -> Collider {
        Collider::new_kinematic().with_shape(self.body())
    }

    /// The first shape of its collider.
    pub(super) fn body(&self) -> ColliderShape {
        let (radius, height) = (self.radius - self.skin, self.height - 2.0 * self.skin);
        let shape = match self.shape {
            CharacterShape::Capsule => ColliderShape::capsule(radius, self.height - 2.0 * self.radius),
            CharacterShape::Cylinder => ColliderShape::cylinder(radius, height),
            CharacterShape::Cuboid => ColliderShape::cuboid(Vec3::new(2.0 * radius, height, 2.0 * radius)),
        };
        shape.with_position(Vec3::Y * (0.5 * self.height)).with_filter(self.filter)
    }
}
