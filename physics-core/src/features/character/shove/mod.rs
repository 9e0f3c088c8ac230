//! Two-way contact (rule 63). To the solver a character is kinematic, so its share of a collision is worked out here.
//!
//! Before the step, `search` finds what is about to hit each character, and `exchange` shares out the momentum as in an
//! inelastic collision. Only the characters take that result. The backend moves each at its new velocity, so the solver
//! slows the body by just what the character gained, and raises the usual events. After the step, `feedback` shares out
//! what could not be foreseen, such as the force of a motor.

mod exchange;
mod feedback;
mod row;
mod search;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;

pub(super) use exchange::{Exchange, Path};

use super::mover::{up_of, within_limits};
use super::travel::{Stride, StrideKind, Travelled};
use super::walk::along_walls;
use super::{CharacterState, Characters};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Result};
use crate::base::limits::MAX_SPEED;
use crate::subsystem::Context;
use crate::world::PhysicsManager;

/// A shove is passed on through this many characters in one step. Those further off get it in the next.
const MAX_ROUNDS: usize = 8;

impl Characters {
    /// Shares momentum among characters and the bodies that meet them, and moves those that are shoved.
    pub(super) fn exchange_momentum(&mut self, cx: &mut Context<'_>) -> Result {
        let (dt, physics) = (cx.step_length(), cx.physics_mut());
        let mut exchange = std::mem::take(&mut self.exchange);
        let outcome = self
            .share_out(physics, &mut exchange, dt)
            .and_then(|()| self.move_shoved(physics, &mut exchange, dt));
        self.exchange = exchange;
        outcome
    }

    fn share_out(&mut self, physics: &PhysicsManager, exchange: &mut Exchange, dt: f32) -> Result {
        for (&entity, record) in self.records.iter_mut().filter(|(_, record)| record.shove != Vec3::ZERO) {
            record.shove = record.shove.move_towards(Vec3::ZERO, record.grip(physics, entity) * dt);
        }
        let has_bodies = physics.backend().supports(Feature::Dynamics);
        for (&entity, record) in &self.records {
            if (has_bodies || record.shove != Vec3::ZERO) && self.is_yielding(physics, entity) {
                within_limits(self.search(physics, exchange, entity, dt))?;
            }
        }
        for _ in 0..MAX_ROUNDS {
            let known = exchange.contact_count();
            if known == 0 {
                return Ok(());
            }
            exchange.solve();
            // New velocities lead to new contacts.
            for entity in exchange.deflected() {
                within_limits(self.search(physics, exchange, entity, dt))?;
            }
            if exchange.contact_count() == known {
                return Ok(());
            }
        }
        exchange.solve();
        Ok(())
    }

    fn move_shoved(&mut self, physics: &mut PhysicsManager, exchange: &mut Exchange, dt: f32) -> Result {
        let mut order: Vec<(f32, Entity)> = Vec::new();
        for entity in exchange.characters() {
            let (gain, record) = (exchange.gain(entity), self.record_mut(entity));
            // Its feet take a small blow at once, so that it stands quite still under a hail of pebbles.
            if record.shove != Vec3::ZERO || gain.length() > record.grip(physics, entity) * dt {
                record.add_shove(gain);
            } else {
                exchange.cancel(entity);
            }
            order
                .push((physics.scene().world(entity).position.dot(record.shove.normalize_or_zero()), entity));
        }
        // The foremost first, to make room for those behind.
        order.total_sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for (_, entity) in order {
            let (shove, from) = (self.records[&entity].shove, physics.scene().world(entity).position);
            if shove == Vec3::ZERO {
                exchange.set_path(entity, Path { start: from, end: from }, false);
                continue;
            }
            let (bodies, (missed, early)) = (exchange.bodies_of(entity), exchange.delay(entity, dt));
            let stride = Stride {
                displacement: shove * dt - missed,
                dt,
                step_length: dt,
                kind: StrideKind::Shove(&bodies),
            };
            let Some(Travelled { moved, .. }) = within_limits(self.travel(physics, entity, stride))? else {
                self.record_mut(entity).shove = Vec3::ZERO;
                continue;
            };
            let up = up_of(physics.scene().world(entity).rotation);
            let walls = moved.hits().iter().filter(|hit| !self.is_yielding(physics, hit.entity));
            let left = if moved.is_stuck {
                Vec3::ZERO
            } else {
                along_walls(shove.reject_from_normalized(up), walls, up)
            };
            self.record_mut(entity).shove = check::clamped(left, MAX_SPEED);
            let path = Path { start: from - missed - early, end: from + moved.motion - early };
            exchange.set_path(entity, path, left.length() < 0.9 * shove.length());
        }
        Ok(())
    }
}

impl CharacterState {
    /// How fast it loses a shove, in m/s². In flight it keeps it.
    fn grip(&self, physics: &PhysicsManager, entity: Entity) -> f32 {
        let is_flying = self.air_velocity != Vec3::ZERO
            && self.ground(physics, physics.scene().world(entity).position).is_none();
        if is_flying { 0.0 } else { self.definition.grip }
    }
}
