//! A collider's motion, mass and settings.

use std::ops::Deref;

use physics_design::glam::{Quat, Vec3};
use physics_design::{AxisLocks, BodySettings, ColliderKind, MassProperties, Pose, Velocity};

use super::{ColliderMut, ColliderView};
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;
use crate::world::collider::MassOverrides;

impl<M: Deref<Target = PhysicsManager>> ColliderView<M> {
    /// Its own linear and angular velocity: not what a parent or a `move_to` adds. Unless it has been given
    /// one, a character has the [velocity](crate::CharacterView::velocity) of its last step.
    #[must_use]
    pub fn velocity(&self) -> Velocity {
        let (own, scene) = (self.record().body().velocity, &self.physics.world.scene);
        let has_walked =
            || scene.previous_pose(self.entity).is_some_and(|it| it.is_immediate && !it.is_outdated);
        if own == Velocity::ZERO && self.record().kind == ColliderKind::Kinematic && has_walked() {
            scene.last_step_velocity(self.entity, scene.world(self.entity).position)
        } else {
            own
        }
    }

    /// In m/s: of a dynamic body's centre of mass, or of a kinematic collider's origin.
    #[must_use]
    pub fn linear_velocity(&self) -> Vec3 {
        self.velocity().linear
    }

    /// In rad/s about each axis.
    #[must_use]
    pub fn angular_velocity(&self) -> Vec3 {
        self.velocity().angular
    }

    /// How fast the collider moves at `point`, in m/s. For one that is not dynamic, this includes what a parent
    /// or a [`move_to`](ColliderView::move_to) did to it in the last step.
    #[must_use]
    pub fn velocity_at_point(&self, point: Vec3) -> Vec3 {
        self.physics.world.colliders.velocity_at(&self.physics.world.scene, self.entity, point).linear
    }

    /// In kilograms; infinite if it was made so. A collider that is not dynamic tells what it would weigh.
    #[must_use]
    pub fn mass(&self) -> f32 {
        self.mass_properties().mass
    }

    /// Mass, centre and inertia in the entity's frame, with its scale and the overrides applied.
    #[must_use]
    pub fn mass_properties(&self) -> MassProperties {
        self.physics.world.colliders.mass(&self.physics.world.scene, self.entity)
    }

    /// The centre of mass in world space.
    #[must_use]
    pub fn center_of_mass(&self) -> Vec3 {
        self.physics.world.scene.world(self.entity).pose().transform_point(self.mass_properties().center)
    }

    /// What replaces the mass properties of its shapes.
    #[must_use]
    pub fn mass_overrides(&self) -> MassOverrides {
        self.record().body().overrides
    }

    /// Gravity scale, damping, locks, speed limits and sleep thresholds.
    #[must_use]
    pub fn settings(&self) -> BodySettings {
        self.record().body().settings
    }

    /// Whether it is a dynamic body at rest that is not being simulated.
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.record().body().is_sleeping
    }
}

impl ColliderMut<'_> {
    /// Sets both velocities. A dynamic body wakes, and obeys its locks and speed limits; a kinematic collider
    /// keeps this velocity from the next step on, and drops a pending `move_to`.
    ///
    /// # Errors
    /// If the collider is static.
    pub fn set_velocity(&mut self, velocity: Velocity) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.set_velocity(&mut cx, self.entity, velocity)?;
        self.physics.world.scene.outdate_previous_pose(self.entity);
        Ok(())
    }

    /// Sets the linear part of [`set_velocity`](Self::set_velocity), in m/s.
    ///
    /// # Errors
    /// If the collider is static.
    pub fn set_linear_velocity(&mut self, velocity: Vec3) -> Result<(), PhysicsError> {
        self.set_velocity(Velocity::new(velocity, self.record().body().velocity.angular))
    }

    /// Sets the angular part of [`set_velocity`](Self::set_velocity), in rad/s.
    ///
    /// # Errors
    /// If the collider is static.
    pub fn set_angular_velocity(&mut self, velocity: Vec3) -> Result<(), PhysicsError> {
        self.set_velocity(Velocity::new(self.record().body().velocity.linear, velocity))
    }

    /// Moves a kinematic collider to this world pose during the next step, pushing and carrying on the way, and
    /// stops it there. A later `move_to`, velocity or teleport to another position before that step replaces it.
    ///
    /// # Errors
    /// If the collider is not kinematic, or the rotation is zero.
    pub fn move_to(&mut self, position: Vec3, rotation: Quat) -> Result<(), PhysicsError> {
        self.physics.world.colliders.move_to(self.entity, Pose::new(position, rotation))
    }

    /// Sets the mass, in kilograms. Inertia that comes from the shapes scales with it.
    ///
    /// # Errors
    /// If it is not positive.
    pub fn set_mass(&mut self, mass: f32) -> Result<(), PhysicsError> {
        self.set_mass_overrides(MassOverrides {
            mass: Some(mass),
            is_mass_infinite: false,
            ..self.mass_overrides()
        })
    }

    /// Replaces all overrides of mass, centre and inertia. The default returns to what the shapes give.
    ///
    /// # Errors
    /// If a mass or a moment is not positive.
    pub fn set_mass_overrides(&mut self, overrides: MassOverrides) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.set_overrides(&mut cx, self.entity, overrides)
    }

    /// Replaces all of its [`settings`](Self::settings), and wakes it.
    ///
    /// # Errors
    /// If a damping, a limit or a threshold is negative.
    pub fn set_settings(&mut self, settings: BodySettings) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.set_settings(&mut cx, self.entity, settings)
    }

    /// Sets the factor on gravity.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result<(), PhysicsError> {
        self.edit_settings(|settings| settings.gravity_scale = scale)
    }

    /// Sets the rates at which speed and spin decay, per second.
    ///
    /// # Errors
    /// If either is negative.
    pub fn set_damping(&mut self, linear: f32, angular: f32) -> Result<(), PhysicsError> {
        self.edit_settings(|settings| (settings.linear_damping, settings.angular_damping) = (linear, angular))
    }

    /// Locks world axes, and stops the motion along them.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_locks(&mut self, locks: AxisLocks) -> Result<(), PhysicsError> {
        self.edit_settings(|settings| settings.locks = locks)
    }

    /// Gives its island more substeps, and more passes in each, than the rest of the world.
    ///
    /// # Errors
    /// If it is dynamic, and the backend lacks [`Feature::SolverEffort`](crate::Feature::SolverEffort).
    pub fn set_solver_effort(
        &mut self,
        extra_substeps: u8,
        extra_iterations: u8,
    ) -> Result<(), PhysicsError> {
        self.edit_settings(|it| {
            (it.extra_substeps, it.extra_solver_iterations) = (extra_substeps, extra_iterations)
        })
    }

    /// Stops a dynamic body and puts it to sleep, or wakes it. The event comes in the next step.
    ///
    /// # Errors
    /// If the collider is not dynamic.
    pub fn set_sleeping(&mut self, is_sleeping: bool) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.require_dynamic(self.entity, "sleep")?;
        colliders.set_sleeping(&mut cx, self.entity, is_sleeping);
        Ok(())
    }

    fn edit_settings(&mut self, edit: impl FnOnce(&mut BodySettings)) -> Result<(), PhysicsError> {
        let mut settings = self.settings();
        edit(&mut settings);
        self.set_settings(settings)
    }
}
