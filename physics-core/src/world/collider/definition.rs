use physics_design::glam::{BVec3, Quat, Vec3};
use physics_design::{AxisLocks, BodySettings, ColliderKind, SleepThresholds, Velocity};

use super::MassOverrides;
use crate::world::shape::ColliderShape;

/// The shapes of an entity, and what moves them.
///
/// It is plain data, checked by [`Engine::add_collider`](crate::Engine::add_collider). Afterwards the live
/// collider is reached through [`Engine::collider`](crate::Engine::collider) and
/// [`Engine::collider_mut`](crate::Engine::collider_mut). Mass, body settings and forces are kept for every
/// kind, and act while the collider is dynamic.
///
/// ```
/// use physics_core::prelude::*;
///
/// let hammer = Collider::new_dynamic()
///     .with_shape(ColliderShape::capsule(0.02, 0.3))
///     .with_shape(ColliderShape::cuboid(Vec3::new(0.12, 0.04, 0.04)).with_position(Vec3::Y * 0.17))
///     .with_mass(0.8);
/// assert_eq!(hammer.shapes.len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// What moves it.
    pub kind: ColliderKind,
    /// Its shapes: any number, none included.
    pub shapes: Vec<ColliderShape>,
    /// Its velocity in world space. A static collider has none.
    pub velocity: Velocity,
    /// What replaces the mass that its shapes would give.
    pub mass: MassOverrides,
    /// Gravity scale, damping, locks, speed limits and sleep.
    pub settings: BodySettings,
    /// A force through the centre of mass in every step, in newtons, in world space.
    pub constant_force: Vec3,
    /// A torque in every step, in N m, in world space.
    pub constant_torque: Vec3,
    /// Whether the whole path of a step counts: the collider sets off the triggers that it crosses, and a
    /// dynamic one does not pass through solids. Crossings are found by queries, so a shape needs at least
    /// one layer to be crossed.
    pub is_continuous: bool,
    /// Whether its contacts raise events. They do only if both colliders want them, as they do by default.
    pub has_collision_events: bool,
    /// Whether a dynamic body starts asleep, with no velocity.
    pub is_sleeping: bool,
}

impl Collider {
    /// A collider of `kind`, without shapes.
    #[must_use]
    pub fn new(kind: ColliderKind) -> Self {
        Self {
            kind,
            shapes: Vec::new(),
            velocity: Velocity::ZERO,
            mass: MassOverrides::default(),
            settings: BodySettings::default(),
            constant_force: Vec3::ZERO,
            constant_torque: Vec3::ZERO,
            is_continuous: false,
            has_collision_events: true,
            is_sleeping: false,
        }
    }

    /// A collider that stays where it is put. Two static colliders never meet, not even as triggers.
    #[must_use]
    pub fn new_static() -> Self {
        Self::new(ColliderKind::Static)
    }

    /// A collider that the game moves. It pushes dynamic bodies, and nothing stops it.
    #[must_use]
    pub fn new_kinematic() -> Self {
        Self::new(ColliderKind::Kinematic)
    }

    /// A simulated body, for a backend with dynamics.
    #[must_use]
    pub fn new_dynamic() -> Self {
        Self::new(ColliderKind::Dynamic)
    }

    /// Adds a shape.
    #[must_use]
    pub fn with_shape(self, shape: ColliderShape) -> Self {
        self.with_shapes([shape])
    }

    /// Adds several shapes.
    #[must_use]
    pub fn with_shapes(mut self, shapes: impl IntoIterator<Item = ColliderShape>) -> Self {
        self.shapes.extend(shapes);
        self
    }

    /// Sets the velocity, in m/s.
    #[must_use]
    pub fn with_linear_velocity(mut self, velocity: Vec3) -> Self {
        self.velocity.linear = velocity;
        self
    }

    /// Sets the spin, in rad/s about each world axis.
    #[must_use]
    pub fn with_angular_velocity(mut self, velocity: Vec3) -> Self {
        self.velocity.angular = velocity;
        self
    }

    /// Sets the mass, in kilograms. The inertia scales with it.
    #[must_use]
    pub fn with_mass(mut self, mass: f32) -> Self {
        self.mass.mass = Some(mass);
        self
    }

    /// Makes the mass infinite: nothing changes the linear velocity, though the body can still be turned.
    #[must_use]
    pub fn with_infinite_mass(mut self) -> Self {
        self.mass.is_mass_infinite = true;
        self
    }

    /// Sets the centre of mass, in the entity's frame. It follows the entity's scale.
    #[must_use]
    pub fn with_center_of_mass(mut self, center: Vec3) -> Self {
        self.mass.center = Some(center);
        self
    }

    /// Sets the moments of inertia, in kg m², about the entity's axes turned by `rotation`.
    #[must_use]
    pub fn with_inertia(mut self, moments: Vec3, rotation: Quat) -> Self {
        (self.mass.inertia, self.mass.inertia_rotation) = (Some(moments), rotation);
        self
    }

    /// Makes the inertia about these of the body's own axes infinite.
    #[must_use]
    pub fn with_infinite_inertia(mut self, axes: BVec3) -> Self {
        self.mass.is_inertia_infinite = axes;
        self
    }

    /// Sets the factor on gravity.
    #[must_use]
    pub fn with_gravity_scale(mut self, scale: f32) -> Self {
        self.settings.gravity_scale = scale;
        self
    }

    /// Sets the rates at which speed and spin decay, per second.
    #[must_use]
    pub fn with_damping(mut self, linear: f32, angular: f32) -> Self {
        (self.settings.linear_damping, self.settings.angular_damping) = (linear, angular);
        self
    }

    /// Locks world axes.
    #[must_use]
    pub fn with_locks(mut self, locks: AxisLocks) -> Self {
        self.settings.locks = locks;
        self
    }

    /// Sets the highest speed, in m/s, and the highest spin, in rad/s.
    #[must_use]
    pub fn with_speed_limits(mut self, linear: f32, angular: f32) -> Self {
        (self.settings.max_linear_speed, self.settings.max_angular_speed) = (linear, angular);
        self
    }

    /// Sets when the body falls asleep; `None` for never.
    #[must_use]
    pub fn with_sleep_thresholds(mut self, thresholds: Option<SleepThresholds>) -> Self {
        self.settings.sleep = thresholds;
        self
    }

    /// Gives the body's island more substeps, and more passes in each, than the rest of the world.
    #[must_use]
    pub fn with_solver_effort(mut self, extra_substeps: u8, extra_iterations: u8) -> Self {
        (self.settings.extra_substeps, self.settings.extra_solver_iterations) =
            (extra_substeps, extra_iterations);
        self
    }

    /// Starts the body asleep, or awake.
    #[must_use]
    pub fn with_sleeping(self, is_sleeping: bool) -> Self {
        Self { is_sleeping, ..self }
    }

    /// Sets a force for every step, in newtons.
    #[must_use]
    pub fn with_constant_force(self, constant_force: Vec3) -> Self {
        Self { constant_force, ..self }
    }

    /// Sets a torque for every step, in N m.
    #[must_use]
    pub fn with_constant_torque(self, constant_torque: Vec3) -> Self {
        Self { constant_torque, ..self }
    }

    /// Sets [`is_continuous`](Self::is_continuous), for fast movers.
    #[must_use]
    pub fn with_continuous(self, is_continuous: bool) -> Self {
        Self { is_continuous, ..self }
    }

    /// Switches collision events on or off. Trigger events are not affected.
    #[must_use]
    pub fn with_collision_events(self, has_collision_events: bool) -> Self {
        Self { has_collision_events, ..self }
    }
}
