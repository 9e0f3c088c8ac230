//! Where the wheels meet the ground, and what their springs and anti-roll bars make of it.

use physics_design::SpringMode;
use physics_design::glam::Vec3;

use super::probe::{MIN_FACING, Probe};
use super::{VehicleState, Wheel, WheelShape};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::features::obstacles::Obstacles;
use crate::features::surfaces::ground_of_wheel;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, QueryScope};
use crate::world::shape::{ColliderShape, ShapeInfo};

/// The share of an overshoot of the suspension's travel that one step undoes, and the fastest it does so, in m/s.
const RECOVERY: f32 = 0.2;
const MAX_RECOVERY_SPEED: f32 = 1.0;

/// What a wheel's suspension does at its present compression.
pub(super) struct Support {
    /// In newtons.
    pub(super) force: f32,
    /// In N/m.
    pub(super) stiffness: f32,
    /// In N s/m.
    pub(super) damping: f32,
}

/// How a wheel bears on its ground during a step.
pub(super) struct Bearing {
    pub(super) normal: Vec3,
    /// How far the chassis moves along the normal for each metre of the suspension's travel. A ray takes it as 1.
    pub(super) facing: f32,
    /// The least speed along the normal that keeps the suspension within its travel, in m/s.
    pub(super) least_speed: f32,
}

impl VehicleState {
    /// Sets each wheel on the ground. Returns the most by which a compression changed, in metres.
    pub(super) fn find_ground(&mut self, physics: &PhysicsManager, entity: Entity) -> Result<f32> {
        with_ground_scope(physics, entity, |scope| {
            let (placed, mut change) = (physics.scene().world(entity), 0.0_f32);
            for (wheel, state) in self.definition.wheels.iter().zip(&mut self.wheels) {
                let search =
                    |scope: QueryScope<'_>| Probe::new(physics, scope, placed, wheel, state).ground();
                state.contact =
                    ground_of_wheel(physics, scope, (entity, wheel.radius, state.contact), search)?;
                let reach = wheel.travel + wheel.radius;
                let compression = state.contact.map_or(0.0, |hit| (reach - hit.distance).min(wheel.travel));
                change = change.max((compression - state.compression).abs());
                state.compression = compression;
            }
            Ok(change)
        })
    }

    /// For wheel `index` over the next `dt` seconds. `velocity` is that of the chassis over the ground of `hit`.
    pub(super) fn bearing(
        &self,
        physics: &PhysicsManager,
        entity: Entity,
        index: usize,
        hit: &Hit,
        velocity: Vec3,
        dt: f32,
    ) -> Result<Bearing> {
        let (wheel, placed) = (&self.definition.wheels[index], physics.scene().world(entity));
        let room = hit.distance - wheel.radius;
        let least = if room > 0.0 { -room / dt } else { (-RECOVERY * room / dt).min(MAX_RECOVERY_SPEED) };
        if wheel.shape.on(physics) == WheelShape::Ray {
            return Ok(Bearing { normal: hit.normal, facing: 1.0, least_speed: least });
        }
        let normal = with_ground_scope(physics, entity, |scope| {
            Probe::new(physics, scope, placed, wheel, &self.wheels[index]).mean_normal(hit, velocity, dt)
        })?;
        let facing = normal.dot(placed.rotation * Vec3::Y).max(MIN_FACING);
        Ok(Bearing { normal, facing, least_speed: least * facing })
    }

    /// For wheel `index` under a chassis of `mass`.
    pub(super) fn support(&self, index: usize, mass: f32) -> Support {
        let wheels = &self.definition.wheels;
        let scale = |wheel: &Wheel| match wheel.suspension.mode {
            SpringMode::Force => 1.0,
            SpringMode::Acceleration => mass / wheels.len() as f32,
        };
        let rate = |index: usize| wheels[index].suspension.stiffness * scale(&wheels[index]);
        let (own, damping) = (self.wheels[index].compression, wheels[index].suspension.damping);
        let mut support = Support {
            force: rate(index) * own,
            stiffness: rate(index),
            damping: damping * scale(&wheels[index]),
        };
        for bar in self.definition.anti_roll_bars.iter().filter(|bar| bar.wheels.contains(&index)) {
            let other = bar.wheels[usize::from(bar.wheels[0] == index)];
            let bar_rate = bar.stiffness * 0.5 * (rate(index) + rate(other));
            if bar_rate > 0.0 {
                // The bar lifts an unloaded wheel until that wheel's spring balances it.
                let lifted = own * bar_rate / (bar_rate + rate(other));
                support.force += bar_rate * (own - self.wheels[other].compression.max(lifted));
                support.stiffness += 2.0 * bar_rate;
            }
        }
        support
    }
}

/// Calls `search` with the scope of all that the wheels of `entity` can stand on.
fn with_ground_scope<R>(
    physics: &PhysicsManager,
    entity: Entity,
    search: impl FnOnce(QueryScope<'_>) -> R,
) -> R {
    let (world, bare) = (physics.world(), ColliderShape::plane());
    let shape = world.colliders().shapes_of(entity).find(|shape| !shape.is_trigger).unwrap_or(&bare);
    let obstacles = Obstacles::new(world, entity, shape);
    let bears = |other: ShapeInfo| {
        obstacles.includes(other) && !world.colliders().has_exclusion(entity, other.entity)
    };
    search(obstacles.query.and(&bears))
}
