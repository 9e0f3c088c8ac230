//! Where the wheels meet the ground, and what their springs and anti-roll bars make of it.

use physics_design::SpringMode;
use physics_design::glam::Vec3;

use super::{VehicleState, Wheel};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_COORDINATE;
use crate::features::obstacles::Obstacles;
use crate::world::PhysicsManager;
use crate::world::query::Ray;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// A surface that faces the wheel less than this, as a cosine, is a wall and bears nothing.
const MIN_FACING: f32 = 0.1;

/// What a wheel's suspension does at its present compression.
pub(super) struct Support {
    /// In newtons.
    pub(super) force: f32,
    /// In N/m.
    pub(super) stiffness: f32,
    /// In N s/m.
    pub(super) damping: f32,
}

impl VehicleState {
    /// Casts each wheel's ray. Returns the most by which a compression changed, in metres.
    pub(super) fn find_ground(&mut self, physics: &PhysicsManager, entity: Entity) -> Result<f32> {
        let (world, bare) = (physics.world(), ColliderShape::plane());
        let shape = world.colliders().shapes_of(entity).find(|shape| !shape.is_trigger).unwrap_or(&bare);
        let obstacles = Obstacles::new(world, entity, shape);
        let bears = |other: ShapeInfo| {
            obstacles.includes(other) && !world.colliders().has_exclusion(entity, other.entity)
        };
        let placed = world.scene().world(entity);
        let (down, mut change) = (placed.rotation * Vec3::NEG_Y, 0.0_f32);
        for (wheel, state) in self.definition.wheels.iter().zip(&mut self.wheels) {
            let (origin, reach) = (placed.transform_point(wheel.position), wheel.travel + wheel.radius);
            let hit = if check::is_within(origin, MAX_COORDINATE) {
                physics.raycast(Ray::new(origin, down), reach, obstacles.query.and(&bears))?
            } else {
                None
            };
            state.contact = hit.filter(|hit| -hit.normal.dot(down) >= MIN_FACING);
            let compression = state.contact.map_or(0.0, |hit| (reach - hit.distance).min(wheel.travel));
            change = change.max((compression - state.compression).abs());
            state.compression = compression;
        }
        Ok(change)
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
