//! The motion, mass and settings of a collider.

use super::Collider;
use super::imports::*;

/// How fast a collider moves, in world space. Each step updates it, and the game may write it. A static collider
/// ignores it, and so do a character and a collider that [follows its `Transform`](crate::FollowsTransform). Removing it
/// stops a kinematic collider.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct Velocity {
    /// In m/s: of a dynamic body's centre of mass, or of a kinematic collider's origin.
    pub linear: Vec3,
    /// In rad/s about each axis.
    pub angular: Vec3,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::linear(Vec3::ZERO);

    /// Moving at this many m/s, without turning.
    #[must_use]
    pub const fn linear(linear: Vec3) -> Self {
        Self { linear, angular: Vec3::ZERO }
    }

    /// Turning on the spot, at this many rad/s.
    #[must_use]
    pub const fn angular(angular: Vec3) -> Self {
        Self { linear: Vec3::ZERO, angular }
    }
}

impl Mirror for Velocity {
    type Core = physics_core::Velocity;

    fn to_core(&self) -> Self::Core {
        physics_core::Velocity::new(self.linear, self.angular)
    }

    fn from_core(core: &Self::Core) -> Self {
        Self { linear: core.linear, angular: core.angular }
    }
}

/// What pushes a dynamic body in every step, in world space. It keeps the body awake.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct ConstantForce {
    /// Through the centre of mass, in newtons.
    pub force: Vec3,
    /// In N m.
    pub torque: Vec3,
}

mirror_struct! {
    /// Replaces the mass, the centre or the inertia that a body's shapes would give.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    Mass: MassOverrides = default() {
        mass: Option<f32>, center: Option<Vec3>, inertia: Option<Vec3>, inertia_rotation: Quat,
        is_mass_infinite: bool, is_inertia_infinite: BVec3,
    }
}

impl Mass {
    /// This many kilograms in all. The inertia scales with it.
    #[must_use]
    pub fn new(kilograms: f32) -> Self {
        Self { mass: Some(kilograms), ..Self::default() }
    }

    /// Moves the centre of mass, in the entity's frame.
    #[must_use]
    pub fn with_center(self, center: Vec3) -> Self {
        Self { center: Some(center), ..self }
    }

    /// Sets the moments of inertia, in kg m², about the entity's axes turned by `rotation`.
    #[must_use]
    pub fn with_inertia(self, moments: Vec3, rotation: Quat) -> Self {
        Self { inertia: Some(moments), inertia_rotation: rotation, ..self }
    }
}

mirror_struct! {
    /// How a dynamic body moves, apart from its mass.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    BodySettings: BodySettings = default() {
        gravity_scale: f32, linear_damping: f32, angular_damping: f32, locks: AxisLocks,
        max_linear_speed: f32, max_angular_speed: f32, sleep: Option<SleepThresholds>,
        extra_substeps: u8, extra_solver_iterations: u8,
    }
}

impl BodySettings {
    /// Sets the factor on gravity.
    #[must_use]
    pub fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets the rates at which speed and spin decay, per second.
    #[must_use]
    pub fn with_damping(self, linear_damping: f32, angular_damping: f32) -> Self {
        Self { linear_damping, angular_damping, ..self }
    }

    /// Locks world axes.
    #[must_use]
    pub fn with_locks(self, locks: AxisLocks) -> Self {
        Self { locks, ..self }
    }

    /// Sets when the body falls asleep; `None` for never.
    #[must_use]
    pub fn with_sleep_thresholds(self, sleep: Option<SleepThresholds>) -> Self {
        Self { sleep, ..self }
    }
}

mirror_struct! {
    /// The world axes along which a body cannot move, and about which it cannot turn.
    #[derive(Copy)]
    AxisLocks: AxisLocks = default() { linear: BVec3, angular: BVec3 }
}

impl AxisLocks {
    /// It moves, and never turns.
    pub const ROTATION: Self = Self::new(BVec3::FALSE, BVec3::TRUE);
    /// It moves in the XY plane, and turns only about Z.
    pub const PLANE_XY: Self = Self::new(BVec3::new(false, false, true), BVec3::new(true, true, false));

    /// Locks the axes that are true.
    #[must_use]
    pub const fn new(linear: BVec3, angular: BVec3) -> Self {
        Self { linear, angular }
    }
}

mirror_struct! {
    /// When a body is still enough to sleep.
    #[derive(Copy)]
    SleepThresholds: SleepThresholds = default() { linear_speed: f32, angular_speed: f32, time: f32 }
    new { new(linear_speed: f32, angular_speed: f32, time: f32) }
}

mirror_struct! {
    /// Has a collider break into one new body for each of its solid shapes when it is hit hard enough. See
    /// [`BrokeOff`](crate::BrokeOff) for what becomes of the entities.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Collider)]
    Destructible: Destructible = new(100.0) {
        impulse: f32, min_speed: f32, breaks_by_impacts: bool, breaks_by_explosions: bool,
        crush_force: Option<f32>, damage_radius: Option<f32>,
    }
    new { new(impulse: f32) }
    with {
        with_min_speed(min_speed: f32), with_impacts(breaks: bool), with_explosions(breaks: bool),
        with_crush_force(force: f32), with_damage_radius(radius: f32),
    }
}
