//! The part of a collider that only moving ones need.

use physics_design::glam::{Quat, Vec3};
use physics_design::{BodySettings, ColliderKind, MassProperties, Pose, Velocity};

use super::weighing::NewMass;
use super::{Collider, MassOverrides};
use crate::base::check;
use crate::base::error::{Feature, Result};
use crate::base::limits::MAX_SPEED;
use crate::world::backend::Backend;

/// A force through the centre of mass and a torque, or the same as impulses, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wrench {
    pub(crate) linear: Vec3,
    pub(crate) angular: Vec3,
}

impl Wrench {
    pub(crate) const ZERO: Self = Self::new(Vec3::ZERO, Vec3::ZERO);

    pub(crate) const fn new(linear: Vec3, angular: Vec3) -> Self {
        Self { linear, angular }
    }

    /// The sum, which stays finite.
    pub(super) fn plus(self, other: Self) -> Self {
        let add = |a: Vec3, b: Vec3| (a + b).clamp(Vec3::MIN, Vec3::MAX);
        Self::new(add(self.linear, other.linear), add(self.angular, other.angular))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) velocity: Velocity,
    /// Where a kinematic collider arrives in the next step.
    pub(crate) target: Option<Pose>,
    pub(crate) settings: BodySettings,
    pub(crate) overrides: MassOverrides,
    /// What the backend is told. It is current while the collider is dynamic, and there is no `new_mass`.
    pub(super) sent_mass: MassProperties,
    pub(super) new_mass: Option<Box<NewMass>>,
    /// For the next step only.
    pub(crate) push: Wrench,
    pub(crate) constant_push: Wrench,
    pub(crate) is_sleeping: bool,
    /// Whether it was asleep according to the last body event.
    pub(crate) was_sleeping: bool,
    /// Whether it is in `Colliders::with_input`.
    pub(crate) has_input: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            velocity: Velocity::ZERO,
            target: None,
            settings: BodySettings::default(),
            overrides: MassOverrides::default(),
            sent_mass: MassProperties::new(1.0, Vec3::ZERO, Vec3::ONE, Quat::IDENTITY),
            new_mass: None,
            push: Wrench::ZERO,
            constant_push: Wrench::ZERO,
            is_sleeping: false,
            was_sleeping: false,
            has_input: false,
        }
    }
}

impl Body {
    /// Validates all of a definition but its kind and shapes. Its sleep is the caller's to apply.
    pub(super) fn checked(collider: &Collider) -> Result<Self> {
        Ok(Self {
            velocity: check_velocity(collider.velocity)?,
            settings: check_settings(collider.settings)?,
            overrides: collider.mass.checked()?,
            constant_push: Wrench::new(
                check::finite("constant_force", collider.constant_force)?,
                check::finite("constant_torque", collider.constant_torque)?,
            ),
            ..Self::default()
        })
    }

    /// Whether it need not be kept. A zero keeps its sign, which files and the state hash tell apart.
    pub(super) fn is_default(&self) -> bool {
        let Self { velocity, push, constant_push: constant, settings, .. } = self;
        let damping = Vec3::new(settings.linear_damping, settings.angular_damping, 0.0);
        let zeros = [
            velocity.linear,
            velocity.angular,
            push.linear,
            push.angular,
            constant.linear,
            constant.angular,
            damping,
        ];
        *self == Self::default() && zeros.iter().all(|zero| zero.is_negative_bitmask() == 0)
    }

    /// `velocity` as the locks and speed limits leave it.
    pub(super) fn limited(&self, velocity: Velocity) -> Velocity {
        let BodySettings { locks, max_linear_speed, max_angular_speed, .. } = self.settings;
        // In `f64`, where the square of any `f32` is finite.
        let limit = |value, locked, max: f32| {
            Vec3::select(locked, Vec3::ZERO, value).as_dvec3().clamp_length_max(max.into()).as_vec3()
        };
        Velocity::new(
            limit(velocity.linear, locks.linear, max_linear_speed),
            limit(velocity.angular, locks.angular, max_angular_speed),
        )
    }

    /// The velocity after `impulse`, for a body of this `mass` turned by `rotation`. It may overflow.
    pub(super) fn velocity_after(&self, impulse: Wrench, mass: MassProperties, rotation: Quat) -> Velocity {
        let axes = rotation * mass.inertia_rotation;
        let free = Vec3::select(self.settings.locks.angular, Vec3::ZERO, impulse.angular);
        let spin = axes * (axes.conjugate() * free / mass.inertia);
        Velocity::new(self.velocity.linear + impulse.linear / mass.mass, self.velocity.angular + spin)
    }
}

pub(super) fn check_velocity(velocity: Velocity) -> Result<Velocity> {
    check::velocity("linear velocity", velocity.linear)?;
    check::velocity("angular velocity", velocity.angular)?;
    Ok(velocity)
}

pub(super) fn check_settings(settings: BodySettings) -> Result<BodySettings> {
    check::in_range("gravity_scale", settings.gravity_scale, -1e6..=1e6)?;
    check::non_negative("linear_damping", settings.linear_damping)?;
    check::non_negative("angular_damping", settings.angular_damping)?;
    check::in_range("max_linear_speed", settings.max_linear_speed, 0.0..=MAX_SPEED)?;
    check::in_range("max_angular_speed", settings.max_angular_speed, 0.0..=MAX_SPEED)?;
    if let Some(sleep) = settings.sleep {
        check::in_range("sleep linear_speed", sleep.linear_speed, 0.0..=MAX_SPEED)?;
        check::in_range("sleep angular_speed", sleep.angular_speed, 0.0..=MAX_SPEED)?;
        check::non_negative("sleep time", sleep.time)?;
    }
    Ok(settings)
}

pub(super) fn check_effort(backend: &Backend, kind: ColliderKind, settings: &BodySettings) -> Result {
    if kind == ColliderKind::Dynamic && settings.has_extra_effort() {
        backend.require(Feature::SolverEffort)?;
    }
    Ok(())
}

/// Where `velocity` takes `pose` in `dt` seconds, turning about the world point `pivot`.
pub(super) fn integrate(pose: Pose, velocity: Velocity, pivot: Vec3, dt: f32) -> Pose {
    let position = pose.position + velocity.linear * dt;
    if velocity.angular == Vec3::ZERO {
        return Pose::new(position, pose.rotation);
    }
    let (turn, arm) = (Quat::from_scaled_axis(velocity.angular * dt), pose.position - pivot);
    Pose::new(position + (turn * arm - arm), (turn * pose.rotation).normalize())
}
