//! A moving surface takes along the characters that stand on it (rule 52).

use physics_design::glam::{Quat, Vec3};
use physics_design::{Pose, Velocity};

use super::mover::up_of;
use super::slide::slope_rise;
use super::travel::{Stride, StrideKind};
use super::{CharacterHit, CharacterState, Characters, Footing};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::subsystem::Context;
use crate::world::PhysicsManager;

impl Characters {
    pub(super) fn follow_surfaces(&mut self, cx: &mut Context<'_>) {
        let dt = cx.step_length();
        let is_wanted = |_: &Self, physics: &PhysicsManager, _, record: &CharacterState| {
            let velocity = |it: Footing| physics.world().surface_velocity(it.ground.shape, it.position);
            record.footing.is_some_and(|footing| velocity(footing) != Velocity::ZERO)
        };
        self.for_each(cx, is_wanted, |characters, physics, entity| characters.convey(physics, entity, dt));
    }

    /// The ground stays behind, so this is a whole move, which follows slopes and can end in the air.
    fn convey(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) -> Result {
        let (record, from) = (&self.records[&entity], physics.scene().world(entity).pose());
        let ground = record.ground(physics, from.position);
        let Some(ground) = ground.filter(|ground| !record.definition.is_trifle(physics, ground.entity))
        else {
            return Ok(());
        };
        let up = up_of(from.rotation);
        let at = |point| belt_under(physics, ground, Pose::new(point, from.rotation));
        // The velocity at the start would spiral off a turning surface.
        let linear = at(from.position + at(from.position) * (0.5 * dt));
        let turn = physics.world().surface_velocity(ground.shape, from.position).angular.dot(up) * dt;
        let level = check::clamped(linear.reject_from_normalized(up), MAX_SPEED);
        let displacement = check::clamped(level * dt, MAX_COORDINATE);
        let stride = Stride { displacement, dt, step_length: dt, kind: StrideKind::Shove(&[]) };
        let ground = self.travel(physics, entity, stride)?.moved.ground;
        let record = self.record_mut(entity);
        if ground.is_none() && record.air_velocity == Vec3::ZERO {
            record.air_velocity = check::clamped(level + up * linear.dot(up).max(0.0), MAX_SPEED);
        }
        if turn == 0.0 {
            return Ok(());
        }
        let rotation = (Quat::from_axis_angle(up, turn) * from.rotation).normalize();
        self.place(physics, entity, Pose::new(physics.scene().world(entity).position, rotation), ground)
    }
}

/// How fast the surface of `ground` moves a character at `pose`. The normal only limits the rise: it tilts as the
/// character rounds the end of a belt, which must not slow it.
pub(super) fn belt_under(physics: &PhysicsManager, ground: CharacterHit, pose: Pose) -> Vec3 {
    let velocity = physics.world().surface_velocity(ground.shape, pose.position).linear;
    if velocity == Vec3::ZERO {
        return velocity;
    }
    let up = up_of(pose.rotation);
    let level = velocity.reject_from_normalized(up);
    let slope = slope_rise(ground.normal, level, up);
    level + up * velocity.dot(up).max(slope.min(0.0)).min(slope.max(0.0))
}
