//! One step of one vehicle: sets the solver up, applies what it finds as forces, and turns the wheels.
//!
//! Forces rather than impulses, because they act through the whole step as gravity does, and so cancel it exactly.

use physics_design::glam::{Quat, Vec3};
use smallvec::SmallVec;

use super::balance::Turn;
use super::driveline::Driveline;
use super::resting::expect_support;
use super::solver::{Bodies, Outcome, Tyre, solve};
use super::suspension::Bearing;
use super::{VehicleState, Wheel, WheelShape, WheelState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::features::rigid::Rigid;
use crate::features::surfaces::belt_velocity;
use crate::features::volume;
use crate::world::PhysicsManager;
use crate::world::query::Hit;

/// Dynamic ground lighter than this share of the chassis is moved as if it weighed that much, so that a wheel
/// does not shoot a pebble away.
const LIGHTEST_GROUND: f32 = 0.25;
/// A spring pushes as it will this far through the step. Half way loses no energy; a little more keeps any
/// stiffness stable.
const SPRING_LEAD: f32 = 0.6;
/// In newtons, and more than the heaviest body weighs. Beyond it a torque could overflow, so no force is applied.
const MAX_FORCE: f32 = 1e26;

/// The bodies under the wheels.
#[derive(Default)]
struct Grounds {
    bodies: SmallVec<[Rigid; 8]>,
    /// The entity of each, and the share of a wheel's force that it really gets.
    shares: SmallVec<[(Entity, f32); 8]>,
}

impl Grounds {
    fn place_of(&mut self, physics: &PhysicsManager, entity: Entity, chassis_mass: f32) -> Result<usize> {
        if let Some(place) = self.shares.iter().position(|&(known, _)| known == entity) {
            return Ok(place);
        }
        let is_dynamic = physics.colliders().is_dynamic(entity);
        let mass = if is_dynamic { physics.collider(entity)?.mass() } else { 0.0 };
        let share = (mass / (LIGHTEST_GROUND * chassis_mass)).min(1.0);
        self.bodies.push(Rigid::of(physics, entity)?.yielding(share));
        self.shares.push((entity, share));
        Ok(self.bodies.len() - 1)
    }
}

impl VehicleState {
    /// Applies the wheels' forces for a step of `dt` seconds. The chassis is dynamic, with a finite `mass`. If it
    /// balances, it aims for `turn`.
    pub(super) fn drive(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        mass: f32,
        turn: Turn,
        dt: f32,
    ) -> Result {
        self.definition.aerodynamics.iter().try_for_each(|air| air.apply(physics, entity, mass, dt))?;
        let (mut chassis, mut grounds) =
            (Rigid::of(physics, entity)?.after_forces(physics, entity, dt), Grounds::default());
        let (rotation, gravity) = (physics.world_transform(entity)?.rotation, gravity_on(physics, entity));
        chassis.apply_about_center(gravity * mass * dt, Vec3::ZERO);
        if self.definition.wheels.iter().any(|wheel| wheel.shape != WheelShape::Ray) {
            expect_support(physics, entity, &mut chassis, gravity * mass * dt)?;
        }

        let mut tyres = SmallVec::<[Tyre; 8]>::new();
        let mut speeds = SmallVec::<[Option<f32>; 12]>::from_elem(None, self.wheels.len());
        for (index, (wheel, state)) in self.definition.wheels.iter().zip(&self.wheels).enumerate() {
            let Some(hit) = state.contact else { continue };
            let ground = grounds.place_of(physics, hit.entity, mass)?;
            // The ground's own support is assumed to cancel the last step's force, so only a change of force moves it.
            grounds.bodies[ground].apply(state.force * dt, hit.point);
            let axle = rotation * Quat::from_scaled_axis(Vec3::NEG_Y * state.steering_angle) * Vec3::X;
            let (support, velocity) = (self.support(index, mass), velocity_over(physics, entity, &hit)?);
            let speed = *speeds[index].insert(velocity.dot(rotation * Vec3::NEG_Z));
            let Bearing { normal, facing, least_speed } =
                self.bearing(physics, entity, index, &hit, velocity, dt)?;
            let is_held = self.is_held(wheel);
            tyres.push(Tyre {
                wheel: index,
                ground,
                point: hit.point,
                belt: belt_velocity(physics, &hit),
                normal,
                forward: normal.cross(axle).normalize_or_zero(),
                preload: support.force * dt,
                resistance: (support.stiffness * SPRING_LEAD * dt / facing + support.damping) * dt,
                least_speed,
                friction: friction_of(physics, wheel, state, &hit)?,
                cornering_stiffness: wheel.cornering_stiffness,
                rolling_resistance: self.definition.rolling_resistance,
                drive: self.drive_on(wheel, speed) * mass * dt,
                brake: if is_held { f32::INFINITY } else { self.brake_on(wheel) * mass * dt },
                can_lock: is_held || !self.definition.has_anti_lock,
                result: Outcome::default(),
            });
        }
        let mut rider = self.definition.balance.and_then(|balance| {
            let height = tyres
                .iter()
                .map(|tyre| (chassis.center - tyre.point).dot(rotation * Vec3::Y))
                .fold(0.0, f32::max);
            balance.rider(&chassis, (rotation, gravity), (mass, height), turn, dt)
        });
        let has_spin = self.definition.has_wheel_spin();
        if has_spin {
            self.prepare_spin(
                &speeds,
                physics.collider(entity)?.linear_velocity().dot(rotation * Vec3::NEG_Z),
            );
        }
        let mut bodies = Bodies { chassis: &mut chassis, grounds: &mut grounds.bodies };
        let mut driveline = has_spin.then(|| Driveline::new(self, &mut bodies, &mut tyres, mass, dt));
        solve(&mut bodies, &mut tyres, driveline.as_mut(), rider.as_mut());
        let spin = driveline.and_then(|driveline| driveline.finish(dt));

        let over_ground = |tyre: &Tyre| {
            chassis.velocity_at(tyre.point) - grounds.bodies[tyre.ground].velocity_at(tyre.point) - tyre.belt
        };
        let is_tame = |tyre: &Tyre| {
            check::is_within(tyre.impulse() / dt, MAX_FORCE) && check::is_within(over_ground(tyre), MAX_SPEED)
        };
        if !tyres.iter().all(is_tame) || has_spin != spin.is_some() {
            tyres.clear();
            self.coupling_loads.clear();
        } else if let Some(torque) = rider.map(|rider| rider.impulse() / dt)
            && check::is_within(torque, MAX_FORCE)
        {
            physics.collider_mut(entity)?.apply_torque(torque)?;
        }

        let mut tyres = tyres.iter().peekable();
        for index in 0..self.wheels.len() {
            let tread = spin.as_ref().map(|spin| spin.treads[index]);
            let Some(tyre) = tyres.next_if(|tyre| tyre.wheel == index) else {
                self.roll(index, tread.unwrap_or_else(|| self.tread_in_air(index, dt)), dt);
                self.wheels[index].lift_off();
                continue;
            };
            let (force, (ground, share)) = (tyre.impulse() / dt, grounds.shares[tyre.ground]);
            physics.collider_mut(entity)?.apply_force_at_point(force, tyre.point)?;
            if share > 0.0 {
                physics.collider_mut(ground)?.apply_force_at_point(-force * share, tyre.point)?;
            }
            let velocity = over_ground(tyre);
            let tread = tread.unwrap_or_else(|| self.tread_on_ground(tyre, velocity, mass, dt));
            self.roll(index, tread, dt);
            self.wheels[index].bear(tyre, velocity, tread, dt);
        }
        spin.iter().for_each(|spin| self.keep_spin(spin, dt));
        Ok(())
    }

    pub(super) fn is_held(&self, wheel: &Wheel) -> bool {
        self.input.handbrake && wheel.has_handbrake
    }

    /// The wheel's part of the chassis's acceleration at `speed`, in m/s².
    pub(super) fn drive_on(&self, wheel: &Wheel, speed: f32) -> f32 {
        let (vehicle, throttle) = (&self.definition, self.input.throttle);
        let top = if throttle < 0.0 { -vehicle.top_reverse_speed } else { vehicle.top_speed };
        let reached = (speed / top).clamp(0.0, 1.0);
        throttle * vehicle.acceleration * (1.0 - reached * reached) * self.share(wheel, |wheel| wheel.drive)
    }

    /// The wheel's part of the braking, in m/s².
    pub(super) fn brake_on(&self, wheel: &Wheel) -> f32 {
        self.input.brake * self.definition.braking * self.share(wheel, |wheel| wheel.brake)
    }

    fn share(&self, wheel: &Wheel, weight: impl Fn(&Wheel) -> f32) -> f32 {
        let own = weight(wheel);
        if own > 0.0 { own / self.definition.wheels.iter().map(weight).sum::<f32>() } else { 0.0 }
    }
}

/// The velocity of the chassis `entity` over the ground of `hit`.
pub(super) fn velocity_over(physics: &PhysicsManager, entity: Entity, hit: &Hit) -> Result<Vec3> {
    let [own, ground] = [physics.collider(entity)?, physics.collider(hit.entity)?];
    Ok(own.velocity_at_point(hit.point) - ground.velocity_at_point(hit.point) - belt_velocity(physics, hit))
}

/// The coefficient of friction between a wheel and the ground of `hit`.
pub(super) fn friction_of(
    physics: &PhysicsManager,
    wheel: &Wheel,
    state: &WheelState,
    hit: &Hit,
) -> Result<f32> {
    let material = physics.surface_of(hit)?.material;
    let friction = if state.is_sliding { material.dynamic_friction } else { material.static_friction };
    Ok(wheel.grip * friction.min(1e3))
}

/// The acceleration with which the chassis `entity` falls.
pub(super) fn gravity_on(physics: &PhysicsManager, entity: Entity) -> Vec3 {
    volume::gravity_on(physics, entity) * physics.colliders().record(entity).body().settings.gravity_scale
}
