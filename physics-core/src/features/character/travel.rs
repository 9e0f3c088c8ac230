//! Makes one move: works it out, applies it, and pushes the bodies that it met.

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::mover::Mover;
use super::push::push_bodies;
use super::{CharacterMove, Characters, Footing, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;

impl Characters {
    /// The move takes `dt` seconds. What it pushes gets a force throughout the next step, of `step_length` seconds.
    pub(super) fn travel(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        displacement: Vec3,
        dt: f32,
        step_length: f32,
    ) -> Result<CharacterMove> {
        let (record, from) = (self.records[&entity], physics.scene().world(entity).pose());
        let buffer = std::mem::take(&mut self.penetrations);
        let Some(mut mover) = Mover::new(physics, self, entity, &record.definition)? else {
            return Ok(CharacterMove::default());
        };
        (mover.ground, mover.penetrations) = (record.ground(physics, from.position), buffer);
        // Ground may have tilted, or the character turned over, since it stood there.
        mover.ground = mover.ground.filter(|ground| mover.classify(ground.normal) == Surface::Ground);
        let is_stuck = mover.run(displacement)?;
        let Mover { motion, ground, hits, up, penetrations, .. } = mover;
        let position = check::position("the character's position", from.position + motion)?;

        self.penetrations = penetrations;
        if position != from.position {
            physics.move_immediately(entity, Pose::new(position, from.rotation));
        }
        let budget = record.definition.max_push_force * step_length - record.impulse_spent;
        let velocity = if dt > 0.0 { displacement / dt } else { Vec3::ZERO };
        let spent = push_bodies(physics, &hits, velocity, up, budget, step_length)?;
        let record = self.record_mut(entity);
        record.footing = ground.map(|ground| Footing { ground, position });
        record.impulse_spent += spent;
        Ok(CharacterMove { motion: position - from.position, ground, is_stuck, hits })
    }
}
