//! One walk: the velocity that the game asks for, plus falling and jumping.

use physics_design::glam::Vec3;

use super::medium::Medium;
use super::mover::up_of;
use super::slide::slope_rise;
use super::state::Gait;
use super::travel::{Stride, StrideKind, Travelled};
use super::{CharacterHit, CharacterMove, Characters, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::world::PhysicsManager;

impl Characters {
    pub(super) fn walk(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        velocity: Vec3,
        dt: f32,
        step_length: f32,
    ) -> Result<CharacterMove> {
        let stride = |displacement, kind| Stride { displacement, dt, step_length, kind };
        let (record, pose) = (&self.records[&entity], physics.scene().world(entity).pose());
        let (up, ground) = (up_of(pose.rotation), record.ground(physics, pose.position));
        let medium = Medium::of(physics, entity, record);
        let (next_air, next_shove) = medium.act_on(record, dt);
        let rise = record.air_velocity.dot(up);
        let mut next_rise = next_air.dot(up).max(-record.definition.max_fall_speed);
        let drift = record.air_velocity - up * rise;
        let shove = record.shove;
        let is_leap = record.is_jumping && ground.is_some();
        let shoved = if record.definition.is_yielding() { record.shove } else { Vec3::ZERO };
        let coming = shoved.move_towards(Vec3::ZERO, record.definition.grip * step_length);
        let level = beyond_shove(velocity.reject_from_normalized(up), coming) + drift;
        // The mean speed over the step puts a jump on the exact parabola.
        let mean = level + up * (0.5 * (rise + next_rise) + medium.stroke(velocity.dot(up)));
        let displacement = check::position("the displacement of the walk", mean * dt)?;
        let kind = if is_leap { StrideKind::Leap } else { StrideKind::Plain };
        let Travelled { mut moved, climb, lifted_by } =
            self.travel(physics, entity, stride(displacement, kind))?;
        if !physics.scene().is_active(entity) {
            return Ok(moved);
        }

        let (own, drift) =
            (level - drift, along_walls(next_air.reject_from_normalized(up), moved.hits(), up));
        if dt > 0.0 {
            next_rise += climb / dt;
        }
        if moved.hit_ceiling() {
            next_rise = next_rise.min(0.0);
        }
        // It has landed once the ground rises under it faster than it rises itself.
        let floor_rise = |all: &Self, physics: &PhysicsManager, floor: CharacterHit| {
            let rise = all.inherited_from(physics, entity, floor).dot(up) + slope_rise(floor.normal, own, up);
            if ground.is_some() { 0.0 } else { rise.max(0.0) }
        };
        if !moved.is_grounded()
            && lifted_by
                .is_some_and(|floor| ground.is_none() && next_rise <= floor_rise(self, physics, floor))
        {
            let back = -up * (displacement.dot(up).max(0.0) + self.records[&entity].definition.skin);
            moved.extend(self.travel(physics, entity, stride(back, StrideKind::Plain))?.moved);
        }
        let is_down = moved
            .ground
            .is_some_and(|floor| next_rise <= 0.0 || next_rise <= floor_rise(self, physics, floor));
        if let Some(floor) = moved.ground.filter(|_| is_down && drift != Vec3::ZERO) {
            // The drift that it had in common with its new ground has taken it to where that ground will be, and the
            // coming step would carry it there a second time.
            let carry = self.inherited_from(physics, entity, floor).reject_from_normalized(up);
            let share = (drift.dot(carry) / carry.length_squared()).clamp(0.0, 1.0);
            if share > 0.0 {
                let back = check::clamped(carry * (-share * dt), MAX_COORDINATE);
                moved.extend(self.travel(physics, entity, stride(back, StrideKind::Plain))?.moved);
            }
        }
        let left = ground.filter(|_| !moved.is_grounded() && !is_leap && rise <= 0.0);
        let kept = left.map_or(Vec3::ZERO, |ground| self.inherited_from(physics, entity, ground));
        // Stepping off a sinking lift does not throw it down.
        let flight = drift + up * next_rise + (kept - up * kept.dot(up).min(0.0));
        let record = self.record_mut(entity);
        record.air_velocity =
            if moved.is_stuck || is_down { Vec3::ZERO } else { check::clamped(flight, MAX_SPEED) };
        (record.gait, record.is_jumping) = (Gait::Walked, record.is_jumping && dt == 0.0);
        record.add_shove(next_shove - shove);
        if medium.turns() {
            self.right(physics, entity, dt)?;
        }
        Ok(moved)
    }

    /// The velocity that it keeps on leaving `ground`. The motion of a parent goes on by itself.
    pub(super) fn inherited_from(
        &self,
        physics: &PhysicsManager,
        entity: Entity,
        ground: CharacterHit,
    ) -> Vec3 {
        let scene = physics.scene();
        if scene.parent(entity).is_some_and(|parent| scene.previous_pose(parent).is_some()) {
            return Vec3::ZERO;
        }
        self.records[&entity].carry_by(physics, ground, scene.world(entity).pose())
    }
}

/// What is left of a walk once the shove has done its part: running with a shove is not faster than either.
fn beyond_shove(velocity: Vec3, shove: Vec3) -> Vec3 {
    let Some(direction) = shove.try_normalize() else { return velocity };
    velocity - direction * velocity.dot(direction).clamp(0.0, shove.length())
}

/// A level velocity, less what leads into the walls among `hits`.
pub(super) fn along_walls<'a>(
    mut velocity: Vec3,
    hits: impl IntoIterator<Item = &'a CharacterHit>,
    up: Vec3,
) -> Vec3 {
    for wall in hits.into_iter().filter(|hit| hit.surface == Surface::Wall) {
        let outward = wall.normal.reject_from_normalized(up).normalize_or_zero();
        velocity -= outward * velocity.dot(outward).min(0.0);
    }
    velocity
}
