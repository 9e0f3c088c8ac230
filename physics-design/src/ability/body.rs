use glam::{BVec3, Quat, Vec3};

use crate::exhaustive::members;

/// How fast something moves and turns, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Velocity {
    /// In m/s: of a dynamic body's centre of mass, or of a kinematic collider's origin.
    pub linear: Vec3,
    /// In rad/s about each axis.
    pub angular: Vec3,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::new(Vec3::ZERO, Vec3::ZERO);

    /// A velocity from its parts.
    #[inline]
    #[must_use]
    pub const fn new(linear: Vec3, angular: Vec3) -> Self {
        Self { linear, angular }
    }
}

/// How a body resists being moved and turned, in its collider's frame.
///
/// The mass and each moment of inertia are positive, and may be infinite: no force, contact or joint then
/// changes that part of the velocity. Gravity does not move an infinite mass either.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in metres.
    pub center: Vec3,
    /// The moments about the principal axes through the centre, in kg m².
    pub inertia: Vec3,
    /// Turns X, Y and Z onto the principal axes.
    pub inertia_rotation: Quat,
}

impl MassProperties {
    /// Mass properties from their parts.
    #[must_use]
    pub const fn new(mass: f32, center: Vec3, inertia: Vec3, inertia_rotation: Quat) -> Self {
        Self { mass, center, inertia, inertia_rotation }
    }
}

/// The world axes along which a body cannot move, and about which it cannot turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AxisLocks {
    /// Where true, the centre of mass does not move along that axis.
    pub linear: BVec3,
    /// Where true, the body does not turn about that axis.
    pub angular: BVec3,
}

impl AxisLocks {
    /// Free in every way.
    pub const NONE: Self = Self { linear: BVec3::FALSE, angular: BVec3::FALSE };
    /// Moves freely and never turns.
    pub const ROTATION: Self = Self { linear: BVec3::FALSE, angular: BVec3::TRUE };
    /// Moves in X and Y and turns about Z, as in a side-on 2.5D game.
    pub const PLANE_XY: Self =
        Self { linear: BVec3::new(false, false, true), angular: BVec3::new(true, true, false) };
}

/// When a body is still enough to sleep. It sleeps once it and all that it touches have been for `time`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SleepThresholds {
    /// The speed to stay below, in m/s. The default is 0.05.
    pub linear_speed: f32,
    /// The spin to stay below, in rad/s. The default is 0.1.
    pub angular_speed: f32,
    /// For how long, in seconds. The default is 0.5.
    pub time: f32,
}

members!(struct SleepThresholds: linear_speed, angular_speed, time);

impl SleepThresholds {
    /// Thresholds from their parts.
    #[must_use]
    pub const fn new(linear_speed: f32, angular_speed: f32, time: f32) -> Self {
        Self { linear_speed, angular_speed, time }
    }
}

impl Default for SleepThresholds {
    fn default() -> Self {
        Self::new(0.05, 0.1, 0.5)
    }
}

/// How a dynamic body moves, apart from its mass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodySettings {
    /// The factor on gravity. The default is 1.
    pub gravity_scale: f32,
    /// The rate at which speed decays, per second. The default is 0.
    pub linear_damping: f32,
    /// The rate at which spin decays, per second. The default is 0.05.
    pub angular_damping: f32,
    /// The axes that are locked. By default none is.
    pub locks: AxisLocks,
    /// The highest speed, in m/s. The default is 1,000.
    pub max_linear_speed: f32,
    /// The highest spin, in rad/s. The default is 10,000, at which a marble rolls at 50 m/s.
    pub max_angular_speed: f32,
    /// When it sleeps; `None` for never.
    pub sleep: Option<SleepThresholds>,
    /// Substeps on top of the world's, for its island: itself and all that it touches or is jointed to, directly or
    /// through other dynamic bodies. An island gets the most that any of its bodies asks for. The default is 0.
    pub extra_substeps: u8,
    /// Passes in each substep on top of the world's, likewise.
    pub extra_solver_iterations: u8,
}

members!(
    struct BodySettings: gravity_scale, linear_damping, angular_damping, locks, max_linear_speed,
    max_angular_speed, sleep, extra_substeps, extra_solver_iterations
);

impl BodySettings {
    /// Whether it asks for more substeps or passes than the world has.
    #[inline]
    #[must_use]
    pub const fn has_extra_effort(&self) -> bool {
        self.extra_substeps > 0 || self.extra_solver_iterations > 0
    }
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.05,
            locks: AxisLocks::NONE,
            max_linear_speed: 1000.0,
            max_angular_speed: 10_000.0,
            sleep: Some(SleepThresholds::default()),
            extra_substeps: 0,
            extra_solver_iterations: 0,
        }
    }
}

/// All that a backend is told about a dynamic body, apart from its shapes and its motion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyDesc {
    /// Its mass. Shapes add nothing to it.
    pub mass: MassProperties,
    /// How it moves.
    pub settings: BodySettings,
    /// Whether it must not pass through solid shapes, however fast it goes.
    pub is_continuous: bool,
}

impl BodyDesc {
    /// A description from its parts.
    #[must_use]
    pub const fn new(mass: MassProperties, settings: BodySettings, is_continuous: bool) -> Self {
        Self { mass, settings, is_continuous }
    }
}
