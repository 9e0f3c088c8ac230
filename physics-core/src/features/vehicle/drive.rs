//! One step of one vehicle: sets the solver up, applies what it finds as forces, and turns the wheels.
//!
//! Forces rather than impulses, because they act through the whole step as gravity does, and so cancel it exactly.

use std::f32::consts::TAU;

use physics_design::glam::{Quat, Vec3};
use smallvec::SmallVec;

use super::solver::{Outcome, Tyre, solve};
use super::{VehicleState, Wheel};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::features::rigid::Rigid;
use crate::world::PhysicsManager;

/// Dynamic ground lighter than this share of the chassis is moved as if it weighed that much, so that a wheel
/// does not shoot a pebble away.
const LIGHTEST_GROUND: f32 = 0.25;
/// A spring pushes as it will this far through the step. Half way loses no energy; a little more keeps any
/// stiffness stable.
const SPRING_LEAD: f32 = 0.6;
/// The share of an overshoot of the suspension's travel that one step undoes, and the fastest it does so, in m/s.
const RECOVERY: f32 = 0.2;
const MAX_RECOVERY_SPEED: f32 = 1.0;
/// The mass that a freely spinning wheel's tread seems to have, as a share of what the wheel carries.
const WHEEL_INERTIA: f32 = 0.1;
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
    /// Applies the wheels' forces for a step of `dt` seconds. The chassis is dynamic, with a finite `mass`.
    pub(super) fn drive(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        mass: f32,
        dt: f32,
    ) -> Result {
        let (mut chassis, mut grounds) =
            (Rigid::of(physics, entity)?.after_forces(physics, entity, dt), Grounds::default());
        let (rotation, body) = (physics.world_transform(entity)?.rotation, physics.collider(entity)?);
        let gravity =
            crate::features::volume::gravity_on(physics, entity) * (body.settings().gravity_scale * mass);
        chassis.apply_about_center(gravity * dt, Vec3::ZERO);

        let mut tyres = SmallVec::<[Tyre; 8]>::new();
        for (index, (wheel, state)) in self.definition.wheels.iter().zip(&self.wheels).enumerate() {
            let Some(hit) = state.contact else { continue };
            let ground = grounds.place_of(physics, hit.entity, mass)?;
            // The ground's own support is assumed to cancel the last step's force, so only a change of force moves it.
            grounds.bodies[ground].apply(state.force * dt, hit.point);
            let axle = rotation * Quat::from_scaled_axis(Vec3::NEG_Y * state.steering_angle) * Vec3::X;
            let (support, material) = (self.support(index, mass), physics.shape(hit.shape)?.material);
            let friction =
                if state.is_sliding { material.dynamic_friction } else { material.static_friction };
            let room = hit.distance - wheel.radius;
            let is_held = self.is_held(wheel);
            tyres.push(Tyre {
                wheel: index,
                ground,
                point: hit.point,
                normal: hit.normal,
                forward: hit.normal.cross(axle).normalize_or_zero(),
                preload: support.force * dt,
                resistance: (support.stiffness * SPRING_LEAD * dt + support.damping) * dt,
                least_speed: if room > 0.0 {
                    -room / dt
                } else {
                    (-RECOVERY * room / dt).min(MAX_RECOVERY_SPEED)
                },
                friction: wheel.grip * friction.min(1e3),
                cornering_stiffness: wheel.cornering_stiffness,
                rolling_resistance: self.definition.rolling_resistance,
                drive: self.drive_on(wheel, self.ground_speed(physics, entity, index)?) * mass * dt,
                brake: if is_held { f32::INFINITY } else { self.brake_on(wheel) * mass * dt },
                can_lock: is_held || !self.definition.has_anti_lock,
                result: Outcome::default(),
            });
        }
        solve(&mut chassis, &mut grounds.bodies, &mut tyres);
        let over_ground = |tyre: &Tyre| {
            chassis.velocity_at(tyre.point) - grounds.bodies[tyre.ground].velocity_at(tyre.point)
        };
        let is_tame = |tyre: &Tyre| {
            check::is_within(tyre.impulse() / dt, MAX_FORCE) && check::is_within(over_ground(tyre), MAX_SPEED)
        };
        if !tyres.iter().all(is_tame) {
            tyres.clear();
        }

        let mut tyres = tyres.iter().peekable();
        for index in 0..self.wheels.len() {
            let Some(tyre) = tyres.next_if(|tyre| tyre.wheel == index) else {
                self.spin_in_air(index, dt);
                continue;
            };
            let (force, (ground, share)) = (tyre.impulse() / dt, grounds.shares[tyre.ground]);
            physics.collider_mut(entity)?.apply_force_at_point(force, tyre.point)?;
            if share > 0.0 {
                physics.collider_mut(ground)?.apply_force_at_point(-force * share, tyre.point)?;
            }
            self.roll_on_ground(tyre, over_ground(tyre), mass, dt);
        }
        Ok(())
    }

    /// How fast the chassis moves forwards over the ground under wheel `index`, in m/s.
    fn ground_speed(&self, physics: &PhysicsManager, entity: Entity, index: usize) -> Result<f32> {
        let Some(hit) = self.wheels[index].contact else { return Ok(0.0) };
        let [own, ground] = [physics.collider(entity)?, physics.collider(hit.entity)?];
        let forward = physics.world_transform(entity)?.rotation * Vec3::NEG_Z;
        Ok((own.velocity_at_point(hit.point) - ground.velocity_at_point(hit.point)).dot(forward))
    }

    fn is_held(&self, wheel: &Wheel) -> bool {
        self.input.handbrake && wheel.has_handbrake
    }

    /// The wheel's part of the chassis's acceleration at `speed`, in m/s².
    fn drive_on(&self, wheel: &Wheel, speed: f32) -> f32 {
        let (vehicle, throttle) = (&self.definition, self.input.throttle);
        let top = if throttle < 0.0 { -vehicle.top_reverse_speed } else { vehicle.top_speed };
        let reached = (speed / top).clamp(0.0, 1.0);
        throttle * vehicle.acceleration * (1.0 - reached * reached) * self.share(wheel, |wheel| wheel.drive)
    }

    /// The wheel's part of the braking, in m/s².
    fn brake_on(&self, wheel: &Wheel) -> f32 {
        self.input.brake * self.definition.braking * self.share(wheel, |wheel| wheel.brake)
    }

    fn share(&self, wheel: &Wheel, weight: impl Fn(&Wheel) -> f32) -> f32 {
        let own = weight(wheel);
        if own > 0.0 { own / self.definition.wheels.iter().map(weight).sum::<f32>() } else { 0.0 }
    }

    /// What a wheel's part of the chassis's `acceleration` does to its own tread in `dt` seconds, in m/s.
    fn tread_change(&self, acceleration: f32, dt: f32) -> f32 {
        acceleration * self.wheels.len() as f32 / WHEEL_INERTIA * dt
    }

    fn spin_in_air(&mut self, index: usize, dt: f32) {
        let wheel = &self.definition.wheels[index];
        let mut tread = self.wheels[index].roll_speed * wheel.radius;
        tread += self.tread_change(self.drive_on(wheel, tread), dt);
        let braked = self.tread_change(self.brake_on(wheel), dt);
        tread = if self.is_held(wheel) { 0.0 } else { tread - tread.clamp(-braked, braked) };
        self.roll(index, tread, dt);
        let state = &mut self.wheels[index];
        (state.force, state.slip_speed, state.is_sliding) = (Vec3::ZERO, 0.0, false);
    }

    /// `velocity` is that of the chassis over the ground at the tyre.
    fn roll_on_ground(&mut self, tyre: &Tyre, velocity: Vec3, mass: f32, dt: f32) {
        let (wheel, result) = (&self.definition.wheels[tyre.wheel], tyre.result);
        let speed = velocity.dot(tyre.forward);
        let mut tread = if result.is_locked { 0.0 } else { speed };
        // Drive that the ground does not take spins the wheel up.
        if result.is_sliding && tyre.drive.abs() > tyre.brake {
            let before = self.wheels[tyre.wheel].roll_speed * wheel.radius;
            let spun =
                before + self.tread_change(self.drive_on(wheel, before) - result.grip.x / (mass * dt), dt);
            tread = if tyre.drive > 0.0 {
                spun.max(speed).min(MAX_SPEED)
            } else {
                spun.min(speed).max(-MAX_SPEED)
            };
        }
        self.roll(tyre.wheel, tread, dt);
        let state = &mut self.wheels[tyre.wheel];
        state.slip_speed =
            (tyre.forward * (speed - tread) + tyre.right() * velocity.dot(tyre.right())).length();
        (state.force, state.is_sliding) = (tyre.impulse() / dt, result.is_sliding);
    }

    fn roll(&mut self, index: usize, tread_speed: f32, dt: f32) {
        let state = &mut self.wheels[index];
        state.roll_speed = tread_speed / self.definition.wheels[index].radius;
        let angle = state.roll_angle + state.roll_speed * dt;
        state.roll_angle = angle - TAU * (angle / TAU).floor();
    }
}
