//! What volumes do to a walking character: a zone's gravity turns it, water bears it, and wind pushes it.

use std::f32::consts::PI;

use physics_design::Pose;
use physics_design::glam::{Quat, Vec2, Vec3};

use super::mover::up_of;
use super::{CharacterState, Characters};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::{MAX_COORDINATE, MIN_SIZE};
use crate::features::volume::{Surroundings, surroundings};
use crate::world::PhysicsManager;

/// What its limbs add to the water's drag, per second. It rises or sinks slowly, and does not bob.
const SWIMMING_DRAG: f32 = 4.0;
/// It swims from this share of the depth at which it floats.
const SWIMMING_DEPTH: f32 = 0.75;
/// The most by which water lifts it, in its own weights. More would be unstable at ordinary step lengths.
const MAX_BUOYANCY: f32 = 100.0;

/// The place of one character.
pub(super) struct Medium {
    around: Surroundings,
    up: Vec3,
    /// With the entity's scale, in metres.
    radius: f32,
    height: f32,
    /// Gravity with its scale, in m/s².
    pull: Vec3,
    /// The way up that it turns to.
    upright: Option<Vec3>,
    /// The share of its height that is under water, and that which is when it floats.
    pub(super) submerged: f32,
    floating: f32,
    pub(super) is_swimming: bool,
}

impl Medium {
    pub(super) fn of(physics: &PhysicsManager, entity: Entity, record: &CharacterState) -> Self {
        let (placed, settings) = (physics.scene().world(entity), &record.definition);
        let (up, scale) = (up_of(placed.rotation), placed.scale.abs());
        let (radius, height) = (settings.radius * scale.x.max(scale.z), settings.height * scale.y);
        let center = check::clamped(placed.position + up * (0.5 * height), MAX_COORDINATE);
        let around = surroundings(physics, entity, center, 0.5 * height);
        let gravity = around.gravity.unwrap_or(physics.gravity());
        let follows = settings.righting_speed > 0.0 && (around.gravity.is_some() || record.is_turned);
        let pull = if follows { gravity } else { -up * gravity.length() };
        let (submerged, floating) = around.water.map_or((0.0, 1.0), |water| {
            let submerged = 0.5 + water.depth / height.max(MIN_SIZE);
            (submerged.clamp(0.0, 1.0), (settings.density / water.density).min(1.0))
        });
        let is_wading = || submerged < floating && record.ground(physics, placed.position).is_some();
        Self {
            around,
            up,
            radius,
            height,
            pull: pull * settings.gravity_scale,
            upright: (-gravity).try_normalize().filter(|_| follows),
            submerged,
            floating,
            is_swimming: submerged > SWIMMING_DEPTH * floating && !is_wading(),
        }
    }

    /// Whether gravity decides which way is up.
    pub(super) fn turns(&self) -> bool {
        self.upright.is_some()
    }

    /// How fast it swims along its up, if it asks for `wanted`. It cannot swim up out of the water.
    pub(super) fn stroke(&self, wanted: f32) -> f32 {
        let depth = (self.submerged / self.floating - SWIMMING_DEPTH) / (1.0 - SWIMMING_DEPTH);
        if self.is_swimming { wanted.min(wanted.max(0.0) * depth.min(1.0)) } else { 0.0 }
    }

    /// Its air velocity and its shove after `dt` seconds.
    pub(super) fn act_on(&self, record: &CharacterState, dt: f32) -> (Vec3, Vec3) {
        let (mut air, mut shove) = (record.air_velocity + self.pull * dt, record.shove);
        let settings = &record.definition;
        if let Some(wind) = self.around.wind.filter(|_| settings.is_yielding()) {
            let through = wind.velocity - record.air_velocity - record.shove;
            let rate =
                0.5 * wind.density * wind.drag * through.length() * (1.0 - self.submerged) / settings.mass;
            let share = |area: f32| 1.0 - 1.0 / (1.0 + rate * area * dt);
            air += through.project_onto_normalized(self.up) * share(PI * self.radius * self.radius);
            shove += through.reject_from_normalized(self.up) * share(2.0 * self.radius * self.height);
        }
        if let Some(water) = self.around.water {
            let lift = self.submerged * (water.density / settings.density).min(MAX_BUOYANCY);
            let kept = 1.0 / (1.0 + self.submerged * (water.linear_drag + SWIMMING_DRAG) * dt);
            air = water.velocity + (air - self.pull * (lift * dt) - water.velocity) * kept;
            shove *= kept;
        }
        (air, shove)
    }
}

impl Characters {
    /// Turns a character towards the up of its gravity, for `dt` seconds.
    pub(super) fn right(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) -> Result {
        let medium = Medium::of(physics, entity, &self.records[&entity]);
        let Some(upright) = medium.upright else { return Ok(()) };
        let (record, from) = (self.record_mut(entity), physics.scene().world(entity).pose());
        let (axis, most) = (medium.up.cross(upright), record.definition.righting_speed * dt);
        let angle = angle_between(medium.up, upright);
        record.is_turned = medium.around.gravity.is_some() || angle > most;
        if angle < 1e-6 {
            return Ok(());
        }
        // Upside down, it rolls over about its forward axis.
        let axis = if axis.length() > 1e-6 { axis.normalize() } else { from.rotation * Vec3::Z };
        let rotation = (Quat::from_axis_angle(axis, angle.min(most)) * from.rotation).normalize();
        // It follows the curve of a planet about its feet, and turns over about its middle.
        let pivot = if angle > most { 0.5 * medium.height } else { 0.0 };
        let position = from.position + (medium.up - up_of(rotation)) * pivot;
        let position = check::position("the character's position", position)?;
        let ground = record.ground(physics, from.position);
        self.place(physics, entity, Pose::new(position, rotation), ground)
    }
}

/// The angle between two unit vectors. An arc cosine would round small ones to zero.
fn angle_between(a: Vec3, b: Vec3) -> f32 {
    Vec2::new(a.dot(b), a.cross(b).length()).to_angle()
}
