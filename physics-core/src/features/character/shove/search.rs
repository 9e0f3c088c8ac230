//! Finding what a character meets in the coming step.

use physics_design::glam::Vec3;

use super::exchange::{Contact, Exchange};
use super::row::{Link, row_of};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Result};
use crate::features::character::mover::Mover;
use crate::features::character::{Characters, Surface};
use crate::features::rigid::Rigid;
use crate::world::PhysicsManager;
use crate::world::shape::ShapeInfo;

/// A body that is faster than this, in m/s, may be seen too late, and then stops against the character.
const FASTEST_BODY: f32 = 100.0;

impl Characters {
    /// Adds to `exchange` the contacts that a character makes within `dt` seconds, and the character if it is being
    /// shoved or a body moves near it.
    pub(super) fn search(
        &self,
        physics: &PhysicsManager,
        exchange: &mut Exchange,
        entity: Entity,
        dt: f32,
    ) -> Result {
        let record = &self.records[&entity];
        // A character that the game has left unfit gets its error from its next move.
        let Ok(Some(mover)) = Mover::new(physics, self, entity, &record.definition) else { return Ok(()) };
        let own = self.party(physics, exchange, entity, dt)?;
        let is_shoved = record.shove != Vec3::ZERO || exchange.gain(entity) != Vec3::ZERO;
        if is_shoved {
            exchange.join(entity, own, true);
        }
        let carry = record.carry(physics, entity);
        let ground = record.footing.map(|footing| footing.ground.entity);
        let is_wanted = |other: ShapeInfo| {
            let takes_part = if physics.colliders().is_dynamic(other.entity) {
                (is_shoved || !physics.colliders().record(other.entity).body().is_sleeping)
                    && !physics.colliders().has_exclusion(entity, other.entity)
            } else {
                is_shoved && self.is_yielding(physics, other.entity)
            };
            takes_part && ground != Some(other.entity) && mover.meets(other)
        };
        let others = if physics.backend().supports(Feature::Dynamics) { FASTEST_BODY } else { 0.0 };
        let speed = own.velocity.linear.length().min(FASTEST_BODY);
        let around = mover.form.grown((speed + others) * dt).to_shape();
        for other in mover.among(&is_wanted, |scope| physics.overlap_shape(&around, mover.pose(), scope))? {
            if exchange.has_contact(entity, other.entity) {
                continue;
            }
            let rigid = self.party(physics, exchange, other.entity, dt)?;
            exchange.join(entity, own, true);
            exchange.note_speed(entity, rigid.velocity_at(mover.center()).distance(own.velocity.linear));
            let is_body = physics.colliders().is_dynamic(other.entity);
            let Some(contact) = mover.contact_with(other, own.velocity.linear, &rigid, dt)? else {
                let [own, its] = [own.velocity.linear, rigid.velocity.linear].map(|it| it - carry);
                if is_body && its.dot(own) > 0.1 * own.length_squared() {
                    exchange.note_leader(entity, other.entity);
                }
                continue;
            };
            exchange.join(other.entity, rigid, !is_body);
            exchange.add_contact(entity, other.entity, contact);
            for &Link { body, front } in
                row_of(physics, entity, is_body.then_some(other.entity)).iter().skip(1)
            {
                if !exchange.has_contact(front, body) {
                    exchange.join(body, self.party(physics, exchange, body, dt)?, false);
                    let point = physics.colliders().pivot(physics.scene(), front);
                    exchange.add_contact(front, body, Contact { point, ..contact });
                }
            }
        }
        Ok(())
    }

    /// How a body or a character moves, as far as the exchange has got.
    fn party(&self, physics: &PhysicsManager, exchange: &Exchange, entity: Entity, dt: f32) -> Result<Rigid> {
        if let Some(rigid) = exchange.rigid(entity) {
            return Ok(rigid);
        }
        match self.records.get(&entity).filter(|_| !physics.colliders().is_dynamic(entity)) {
            Some(record) => {
                Ok(Rigid::particle(record.definition.mass, record.shove + record.carry(physics, entity)))
            }
            None => Ok(Rigid::of(physics, entity)?.after_forces(physics, entity, dt)),
        }
    }
}

impl Mover<'_> {
    /// Where `other`, moving as `rigid`, touches the character's side within `dt` seconds.
    fn contact_with(
        &self,
        other: ShapeInfo,
        velocity: Vec3,
        rigid: &Rigid,
        dt: f32,
    ) -> Result<Option<Contact>> {
        let (physics, pose, shape) = (self.physics, self.pose(), self.form.to_shape());
        let is_it = |found: ShapeInfo| found.shape == other.shape;
        let way = (velocity - rigid.velocity_at(pose.position)) * dt;
        let (direction, length) = way.normalize_and_length();
        let length = if length.is_finite() { length } else { 0.0 };
        let hit = self.among(&is_it, |scope| physics.cast_shape(&shape, pose, direction, length, scope))?;
        let Some(hit) = hit else { return Ok(None) };
        let (point, normal, depth) = if hit.distance > 0.0 {
            (hit.point, hit.normal, hit.distance * direction.dot(hit.normal))
        } else {
            let found = self.among(&is_it, |scope| physics.penetrations(&shape, pose, scope))?;
            let Some(found) = found.first() else { return Ok(None) };
            (found.point, found.direction, found.depth)
        };
        if self.classify(normal) != Surface::Wall {
            return Ok(None);
        }
        // The solver sees the collider, which is a skin further in.
        let gap = (self.settings.skin - depth).max(0.0);
        let normal = self.flatten(normal);
        let closing = (rigid.velocity_at(point) - velocity).dot(normal);
        let time = if closing > 1e-6 { gap / closing } else { 0.0 };
        Ok(Some(Contact { point, normal, time, closing, impulse: 0.0 }))
    }
}
