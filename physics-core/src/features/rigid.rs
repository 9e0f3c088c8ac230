//! A copy of how a body moves and answers impulses, for working out pushes before they are applied.

use physics_design::Velocity;
use physics_design::glam::{Mat3, Vec3};

use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;

/// All in world space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rigid {
    pub(super) center: Vec3,
    pub(super) velocity: Velocity,
    /// Along each axis, since one may be locked.
    inverse_mass: Vec3,
    inverse_inertia: Mat3,
}

impl Rigid {
    /// The collider of `entity`. Unless that is dynamic, impulses do nothing to it.
    pub(super) fn of(physics: &PhysicsManager, entity: Entity) -> Result<Self> {
        let (view, world) = (physics.collider(entity)?, physics.world());
        let center = world.colliders().pivot(world.scene(), entity);
        let velocity = world.colliders().velocity_at(world.scene(), entity, center);
        if !world.colliders().is_dynamic(entity) {
            return Ok(Self { center, velocity, inverse_mass: Vec3::ZERO, inverse_inertia: Mat3::ZERO });
        }
        let (mass, locks) = (world.colliders().dynamic_mass(world.scene(), entity), view.settings().locks);
        let free = Mat3::from_diagonal(Vec3::select(locks.angular, Vec3::ZERO, Vec3::ONE));
        let axes = free * Mat3::from_quat(world.scene().world(entity).rotation * mass.inertia_rotation);
        Ok(Self {
            center,
            velocity,
            inverse_mass: Vec3::select(locks.linear, Vec3::ZERO, Vec3::splat(mass.mass.recip())),
            inverse_inertia: axes * Mat3::from_diagonal(mass.inertia.recip()) * axes.transpose(),
        })
    }

    /// A mass in kilograms that does not turn.
    pub(super) fn particle(mass: f32, velocity: Vec3) -> Self {
        Self {
            center: Vec3::ZERO,
            velocity: Velocity::new(velocity, Vec3::ZERO),
            inverse_mass: Vec3::splat(mass.recip()),
            inverse_inertia: Mat3::ZERO,
        }
    }

    /// The body of `entity` after `dt` seconds of the forces that it has been given for the next step.
    pub(super) fn after_forces(mut self, physics: &PhysicsManager, entity: Entity, dt: f32) -> Self {
        let body = physics.colliders().record(entity).body();
        for wrench in [body.push, body.constant_push] {
            self.apply_about_center(wrench.linear * dt, wrench.angular * dt);
        }
        self
    }

    /// The same body, moved by impulses only `share` as much.
    pub(super) fn yielding(self, share: f32) -> Self {
        Self {
            inverse_mass: self.inverse_mass * share,
            inverse_inertia: self.inverse_inertia * share,
            ..self
        }
    }

    pub(super) fn apply(&mut self, impulse: Vec3, point: Vec3) {
        self.apply_about_center(impulse, (point - self.center).cross(impulse));
    }

    pub(super) fn apply_about_center(&mut self, linear: Vec3, angular: Vec3) {
        self.velocity.linear += self.inverse_mass * linear;
        self.velocity.angular += self.inverse_inertia * angular;
    }

    pub(super) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity.linear + self.velocity.angular.cross(point - self.center)
    }

    /// By how many rad/s it speeds up about the unit vector `axis`, for each N m s applied that way.
    pub(super) fn inverse_inertia_about(&self, axis: Vec3) -> f32 {
        axis.dot(self.inverse_inertia * axis)
    }

    /// By how many m/s `point` speeds up along the unit vector `direction`, for each N s applied that way.
    pub(super) fn inverse_effective_mass(&self, point: Vec3, direction: Vec3) -> f32 {
        let lever = (point - self.center).cross(direction);
        direction.dot(self.inverse_mass * direction) + lever.dot(self.inverse_inertia * lever)
    }
}
