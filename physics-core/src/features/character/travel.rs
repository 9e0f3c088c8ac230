//! Makes one move: works it out, applies it, and deals with what it met.

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::mover::Mover;
use super::push::Push;
use super::{CharacterHit, CharacterMove, Characters, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;

/// A move that is asked for.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub(super) displacement: Vec3,
    /// How long it takes, in seconds.
    pub(super) dt: f32,
    /// What it pushes gets a force throughout the next step, of this many seconds.
    pub(super) step_length: f32,
    pub(super) kind: StrideKind<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StrideKind<'a> {
    Plain,
    /// It leaves the ground, even if that sinks faster than it rises.
    Leap,
    /// It is shoved, along with these bodies, and pushes nothing by its own strength.
    Shove(&'a [Entity]),
}

#[derive(Default)]
pub(super) struct Travelled {
    pub(super) moved: CharacterMove,
    /// The height that the slope added to a leap, in metres.
    pub(super) climb: f32,
    /// A floor that had risen into it.
    pub(super) lifted_by: Option<CharacterHit>,
}

impl Characters {
    pub(super) fn travel(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        Stride { displacement, dt, step_length, kind }: Stride<'_>,
    ) -> Result<Travelled> {
        let (buffer, from) = (std::mem::take(&mut self.penetrations), physics.scene().world(entity).pose());
        let record = &self.records[&entity];
        let Some(mut mover) = Mover::new(physics, self, entity, &record.definition)? else {
            return Ok(Travelled::default());
        };
        let stood_on = record.ground(physics, from.position);
        // Ground may have tilted, or the character turned over, since it stood there.
        mover.ground = stood_on.filter(|ground| mover.classify(ground.normal) == Surface::Ground);
        mover.penetrations = buffer;
        if let StrideKind::Shove(bodies) = kind {
            mover.passed.extend_from_slice(bodies);
        }
        let rise = displacement.dot(mover.up);
        let ceiling = self.ceiling_of_riders(physics, entity, mover.up, rise)?;
        let displacement = ceiling.map_or(displacement, |(room, _)| displacement - mover.up * (rise - room));
        let (climb, is_stuck) = if kind == StrideKind::Leap {
            mover.leap(displacement)?
        } else {
            (0.0, mover.run(displacement)?)
        };
        ceiling.into_iter().for_each(|(_, hit)| mover.note(hit));
        let position = check::position("the character's position", from.position + mover.motion)?;
        let (squeeze, budget) =
            (mover.squeeze()?, record.definition.max_push_force * step_length - record.impulse_spent);
        let Mover { ground, hits, up, penetrations, lifted_by, .. } = mover;

        self.penetrations = penetrations;
        self.place(physics, entity, Pose::new(position, from.rotation), ground)?;
        if let Some(squeeze) = squeeze {
            self.make_room(physics, entity, squeeze, step_length)?;
        }
        let velocity = if dt > 0.0 { displacement / dt } else { Vec3::ZERO };
        let spent = match kind {
            StrideKind::Shove(_) => 0.0,
            _ => self.push(physics, &hits, Push { velocity, up, budget, dt: step_length })?,
        };
        let record = self.record_mut(entity);
        record.impulse_spent += spent;
        if record.definition.raises_events {
            if let Some(ground) = ground.filter(|_| stood_on.is_none()) {
                let closing = record.carry_by(physics, ground, Pose::new(position, from.rotation)) - velocity;
                record.senses.note_landing(ground, closing.dot(ground.normal));
            }
            record.senses.note_hits(&hits);
        }
        let moved = CharacterMove { motion: position - from.position, ground, is_stuck, hits };
        Ok(Travelled { moved, climb, lifted_by })
    }
}
