//! Forces and impulses on a dynamic body (rule 24).

use std::ops::Deref;

use physics_design::glam::Vec3;

use super::{ColliderMut, ColliderView};
use crate::base::check;
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;

impl<M: Deref<Target = PhysicsManager>> ColliderView<M> {
    /// The force that acts in every step, in newtons.
    #[must_use]
    pub fn constant_force(&self) -> Vec3 {
        self.record().body().constant_push.linear
    }

    /// The torque that acts in every step, in N m.
    #[must_use]
    pub fn constant_torque(&self) -> Vec3 {
        self.record().body().constant_push.angular
    }
}

/// A force or torque lasts for the next step only, and adds to others given for that step: to push steadily,
/// apply it before each step, or set a constant one. An impulse acts at once. All of them wake the body.
impl ColliderMut<'_> {
    /// Applies a force through the centre of mass, in newtons.
    ///
    /// # Errors
    /// If the collider is not dynamic.
    pub fn apply_force(&mut self, force: Vec3) -> Result<(), PhysicsError> {
        self.push(Wrench::new(check::finite("force", force)?, Vec3::ZERO))
    }

    /// Applies a force at a world point, in newtons.
    ///
    /// # Errors
    /// If the collider is not dynamic.
    pub fn apply_force_at_point(&mut self, force: Vec3, point: Vec3) -> Result<(), PhysicsError> {
        self.push(self.at_point("force", force, point)?)
    }

    /// Applies a torque, in N m.
    ///
    /// # Errors
    /// If the collider is not dynamic.
    pub fn apply_torque(&mut self, torque: Vec3) -> Result<(), PhysicsError> {
        self.push(Wrench::new(Vec3::ZERO, check::finite("torque", torque)?))
    }

    /// Applies an impulse through the centre of mass, in N s.
    ///
    /// # Errors
    /// If the collider is not dynamic, or its velocity would overflow.
    pub fn apply_impulse(&mut self, impulse: Vec3) -> Result<(), PhysicsError> {
        self.strike(Wrench::new(check::finite("impulse", impulse)?, Vec3::ZERO))
    }

    /// Applies an impulse at a world point, in N s.
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_impulse_at_point(&mut self, impulse: Vec3, point: Vec3) -> Result<(), PhysicsError> {
        self.strike(self.at_point("impulse", impulse, point)?)
    }

    /// Applies an angular impulse, in N m s.
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_torque_impulse(&mut self, impulse: Vec3) -> Result<(), PhysicsError> {
        self.strike(Wrench::new(Vec3::ZERO, check::finite("torque impulse", impulse)?))
    }

    /// Sets a force through the centre of mass for every step, in newtons. It keeps the body from falling asleep.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_constant_force(&mut self, force: Vec3) -> Result<(), PhysicsError> {
        self.set_constant_push(Wrench::new(check::finite("constant_force", force)?, self.constant_torque()));
        Ok(())
    }

    /// Sets a torque for every step, in N m. It keeps the body from falling asleep.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_constant_torque(&mut self, torque: Vec3) -> Result<(), PhysicsError> {
        self.set_constant_push(Wrench::new(self.constant_force(), check::finite("constant_torque", torque)?));
        Ok(())
    }

    fn at_point(&self, name: &'static str, linear: Vec3, point: Vec3) -> Result<Wrench, PhysicsError> {
        let arm = check::position("point", point)?
            - self.physics.world.colliders.pivot(&self.physics.world.scene, self.entity);
        Ok(Wrench::new(
            check::finite(name, linear)?,
            check::finite("the torque about the center of mass", arm.cross(linear))?,
        ))
    }

    fn push(&mut self, push: Wrench) -> Result<(), PhysicsError> {
        let (colliders, cx) = self.physics.parts();
        colliders.apply_force(cx.backend, self.entity, push)
    }

    pub(crate) fn strike(&mut self, impulse: Wrench) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.apply_impulse(&mut cx, self.entity, impulse)
    }

    fn set_constant_push(&mut self, push: Wrench) {
        let (colliders, cx) = self.physics.parts();
        colliders.set_constant_push(cx.backend, self.entity, push);
    }
}
