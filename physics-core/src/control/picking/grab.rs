//! A spring from a point of a body to a point that the game moves. It is solved implicitly, so it is stable at
//! any frequency, and feels the same on any mass.

use std::f32::consts::TAU;

use physics_design::glam::{DMat3, Vec3};
use physics_design::{ColliderKind, Velocity};

use crate::check;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::limits::{MAX_MASS, MAX_SPEED};
use crate::view::ColliderRef;

/// How a [grabbed](Engine::grab) body follows its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grab {
    /// The spring's frequency, in hertz. The default is 5.
    pub frequency: f32,
    /// 0 swings for ever, and 1 arrives without overshooting. The default is 1.
    pub damping_ratio: f32,
    /// The greatest force per kilogram of the body, in m/s². The default is 1,000.
    pub max_acceleration: f32,
    /// The rate at which the held body's spin decays, per second. The default is 5.
    pub angular_damping: f32,
}

impl Default for Grab {
    fn default() -> Self {
        Self { frequency: 5.0, damping_ratio: 1.0, max_acceleration: 1000.0, angular_damping: 5.0 }
    }
}

impl Grab {
    /// The same grab with another spring.
    #[must_use]
    pub const fn with_spring(self, frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency, damping_ratio, ..self }
    }

    /// The same grab with another greatest force per kilogram, in m/s².
    #[must_use]
    pub const fn with_max_acceleration(self, max_acceleration: f32) -> Self {
        Self { max_acceleration, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, PhysicsError> {
        check::in_range("grab frequency", self.frequency, 0.0..=1e4)?;
        check::in_range("grab damping_ratio", self.damping_ratio, 0.0..=1e4)?;
        check::non_negative("grab max_acceleration", self.max_acceleration)?;
        check::non_negative("grab angular_damping", self.angular_damping)?;
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hold {
    pub(crate) grab: Grab,
    /// In the body's frame, in metres.
    pub(crate) anchor: Vec3,
    /// In world space.
    pub(crate) target: Vec3,
}

/// Grabbing, dragging and throwing dynamic bodies.
impl Engine {
    /// Takes hold of a dynamic body at a world `point`, such as that of a ray's hit, in place of any earlier hold
    /// on it. The hold bears the body's weight, and rests while the body is disabled or not dynamic.
    ///
    /// # Errors
    /// If the collider is not dynamic, or a setting is negative.
    pub fn grab(&mut self, entity: Entity, point: Vec3, grab: Grab) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        self.physics.world.colliders.require_dynamic(entity, "a grab")?;
        let target = check::position("grab point", point)?;
        let anchor = self.world_transform(entity)?.pose().inverse_transform_point(target);
        self.controls.holds.insert(entity, Hold { grab: grab.checked()?, anchor, target });
        Ok(())
    }

    /// Moves the world point towards which a grabbed body is pulled.
    ///
    /// # Errors
    /// If the body is not held.
    pub fn drag(&mut self, entity: Entity, target: Vec3) -> Result<(), PhysicsError> {
        self.checked(entity)?;
        let hold = self.controls.holds.get_mut(&entity).ok_or(PhysicsError::NotGrabbed(entity))?;
        hold.target = check::position("drag target", target)?;
        Ok(())
    }

    /// Where a grabbed body is held now, in world space; `None` if it is not held.
    #[must_use]
    pub fn grab_point(&self, entity: Entity) -> Option<Vec3> {
        Some(
            self.world_transform(entity)
                .ok()?
                .pose()
                .transform_point(self.controls.holds.get(&entity)?.anchor),
        )
    }

    /// Lets go of a body, which flies on as it was moving. Returns whether it was held.
    pub fn release(&mut self, entity: Entity) -> bool {
        self.controls.holds.remove(&entity).is_some()
    }

    /// Lets go of a body, and sends it off at `velocity`, in m/s.
    ///
    /// # Errors
    /// If the collider is static.
    pub fn throw(&mut self, entity: Entity, velocity: Vec3) -> Result<(), PhysicsError> {
        self.collider_mut(entity)?.set_linear_velocity(velocity)?;
        self.release(entity);
        Ok(())
    }
}

pub(crate) fn pull_held_bodies(engine: &mut Engine, dt: f32) {
    let holds = std::mem::take(&mut engine.controls.holds);
    for (&entity, hold) in &holds {
        let outcome = hold.pull(engine, entity, dt);
        engine.note_outcome(outcome);
    }
    engine.controls.holds = holds;
}

impl Hold {
    fn pull(&self, engine: &mut Engine, entity: Entity, dt: f32) -> Result<(), PhysicsError> {
        let Grab { frequency, damping_ratio, max_acceleration, angular_damping } = self.grab;
        let (pose, body) = (engine.world_transform(entity)?.pose(), engine.collider(entity)?);
        let point = pose.transform_point(self.anchor);
        if body.kind() != ColliderKind::Dynamic
            || !engine.is_active(entity)?
            || !check::is_sound(point.into())
        {
            return Ok(());
        }
        // The spin is slowed about the held point, so that a dangling body stops swinging too.
        let arm = point - body.center_of_mass();
        let spin = body.angular_velocity() / (1.0 + angular_damping * dt);
        let velocity = Velocity::new(body.velocity_at_point(point) - spin.cross(arm), spin);

        let rate = TAU * frequency;
        let resistance = (2.0 * damping_ratio + rate * dt) * rate;
        let spring = (self.target - point) * (rate * rate)
            - (velocity.linear + velocity.angular.cross(arm)) * resistance;
        let weight = if body.mass().is_finite() {
            engine.physics().gravity() * body.settings().gravity_scale
        } else {
            Vec3::ZERO
        };
        let acceleration = spring / (1.0 + resistance * dt) - weight;
        let force = point_mass(&body, engine, arm)? * acceleration.as_dvec3();
        let strength = f64::from(max_acceleration) * f64::from(body.mass().min(MAX_MASS));
        let force = force.clamp_length_max(strength).as_vec3();

        let mut body = engine.collider_mut(entity)?;
        // A body that is about to run away is left to that, rather than failing the frame.
        let is_tame =
            [velocity.linear, velocity.angular].iter().all(|&part| check::is_within(part, MAX_SPEED));
        if !is_tame || !arm.cross(force).is_finite() {
            return Ok(());
        }
        body.set_velocity(velocity)?;
        body.apply_force_at_point(force, point)
    }
}

/// The force that a unit of acceleration takes at `arm` from the centre of mass.
fn point_mass(body: &ColliderRef<'_>, engine: &Engine, arm: Vec3) -> Result<DMat3, PhysicsError> {
    let (mass, locks) = (body.mass_properties(), body.settings().locks);
    let axes = engine.world_transform(body.entity())?.rotation * mass.inertia_rotation;
    let [x, y, z] = Vec3::AXES.map(|push| {
        let torque = Vec3::select(locks.angular, Vec3::ZERO, arm.cross(push));
        let spin = Vec3::select(locks.angular, Vec3::ZERO, axes * (axes.conjugate() * torque / mass.inertia));
        (Vec3::select(locks.linear, Vec3::ZERO, push / mass.mass) + spin.cross(arm)).as_dvec3()
    });
    // This is the least-squares inverse: along a direction in which the body cannot move, it asks for nothing.
    let mobility = DMat3::from_cols(x, y, z);
    let squared = mobility * mobility;
    Ok((squared + DMat3::IDENTITY * (1e-10 * squared.diagonal().element_sum())).inverse() * mobility)
}
