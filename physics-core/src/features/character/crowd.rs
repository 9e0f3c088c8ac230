//! Characters that move each other at once: one carries those on its head, and one that is pressed makes those behind
//! it give way. Neither depends on the order in which the game moves them.

use std::collections::{BTreeSet, VecDeque};

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::mover::Mover;
use super::push::Push;
use super::slide::is_stuck;
use super::{CharacterHit, Characters, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::query::Penetration;
use crate::world::shape::ShapeInfo;

/// The share of its overlap with a body that a pressed character undoes in a step.
const RECOVERY: f32 = 0.3;

/// A character has been pressed into what gives way.
pub(super) struct Squeeze {
    displaced: Vec3,
    up: Vec3,
    overlapped: Vec<Penetration>,
}

impl Mover<'_> {
    pub(super) fn squeeze(&self) -> Result<Option<Squeeze>> {
        if !self.is_pressed || !self.settings.is_yielding() || self.displaced == Vec3::ZERO {
            return Ok(None);
        }
        let leans = |other: ShapeInfo| self.leaning.iter().any(|hit| hit.shape == other.shape);
        let shape = self.form.grown(-self.slack).to_shape();
        let overlapped = self.among(&leans, |scope| self.physics.penetrations(&shape, self.pose(), scope))?;
        Ok(Some(Squeeze { displaced: self.displaced, up: self.up, overlapped }))
    }
}

impl Characters {
    /// Puts a character at `pose` on `ground`, and takes its riders along as far as they are free to go.
    pub(super) fn place(
        &mut self,
        physics: &mut PhysicsManager,
        root: Entity,
        pose: Pose,
        ground: Option<CharacterHit>,
    ) -> Result {
        let mut pending = Vec::new();
        self.place_alone(physics, root, pose, ground, &mut pending);
        // Each has one carrier, so a ring of riders can only close at the root.
        while let Some((rider, shift)) = pending.pop() {
            let (record, from) = (&self.records[&rider], physics.scene().world(rider).pose());
            let Some(ground) = record.ground(physics, from.position).filter(|_| rider != root) else {
                continue;
            };
            let Ok(Some(mut mover)) = Mover::new(physics, self, rider, &record.definition) else { continue };
            mover.passed.push(ground.entity);
            mover.ride(shift)?;
            let position = check::position("the character's position", from.position + mover.motion)?;
            drop(mover);
            let ground = Some(CharacterHit { point: ground.point + shift, ..ground });
            self.place_alone(physics, rider, Pose::new(position, from.rotation), ground, &mut pending);
        }
        Ok(())
    }

    /// Appends its riders to `pending`, with how far it went.
    fn place_alone(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        pose: Pose,
        ground: Option<CharacterHit>,
        pending: &mut Vec<(Entity, Vec3)>,
    ) {
        let from = physics.scene().world(entity).pose();
        if pose != from {
            pending
                .extend(self.riders_of(physics, entity).map(|rider| (rider, pose.position - from.position)));
            physics.move_immediately(entity, pose);
        }
        self.set_footing(entity, ground, pose.position);
    }

    /// What stops those on a character within `rise` metres along `up`, and how far they can go.
    pub(super) fn ceiling_of_riders(
        &self,
        physics: &PhysicsManager,
        root: Entity,
        up: Vec3,
        rise: f32,
    ) -> Result<Option<(f32, CharacterHit)>> {
        let mut pending: Vec<_> = self.riders_of(physics, root).filter(|_| rise > 0.0).collect();
        let mut nearest = None;
        while let Some(rider) = pending.pop() {
            pending.extend(self.riders_of(physics, rider).filter(|&next| next != root));
            let record = &self.records[&rider];
            let Ok(Some(mut mover)) = Mover::new(physics, self, rider, &record.definition) else { continue };
            mover.passed.extend(record.footing.map(|footing| footing.ground.entity));
            match mover.sweep(up, nearest.map_or(rise, |(room, _)| room)) {
                Ok(Some((room, hit))) if hit.surface == Surface::Ceiling => {
                    nearest = Some((room.max(0.0), hit))
                }
                other => _ = is_stuck(other)?,
            }
        }
        Ok(nearest)
    }

    /// The characters that `carrier` carries.
    pub(super) fn riders_of(
        &self,
        physics: &PhysicsManager,
        carrier: Entity,
    ) -> impl Iterator<Item = Entity> {
        let listed = self.mounted.range((carrier, Entity::FIRST)..=(carrier, Entity::LAST));
        listed.map(|&(_, rider)| rider).filter(move |&rider| {
            let ground = || self.records[&rider].ground(physics, physics.scene().world(rider).position);
            self.is_yielding(physics, rider) && ground().is_some_and(|ground| ground.entity == carrier)
        })
    }

    pub(super) fn list_riders(&mut self) {
        self.mounted.clear();
        // Most stand on the same few things.
        let mut no_character = None;
        for (&rider, record) in &self.records {
            let carrier = record.footing.map(|footing| footing.ground.entity);
            match carrier.filter(|_| carrier != no_character) {
                Some(carrier) if self.records.contains_key(&carrier) => {
                    _ = self.mounted.insert((carrier, rider))
                }
                Some(_) => no_character = carrier,
                None => {}
            }
        }
    }

    /// Has what `root` was pressed into give way, and what is behind that, each once.
    pub(super) fn make_room(
        &mut self,
        physics: &mut PhysicsManager,
        root: Entity,
        squeeze: Squeeze,
        dt: f32,
    ) -> Result {
        let (mut pending, mut moved) = (VecDeque::from([(root, squeeze)]), BTreeSet::from([root]));
        while let Some((pusher, Squeeze { displaced, up, overlapped })) = pending.pop_front() {
            for Penetration { entity, shape, depth, direction: normal, point, triangle } in overlapped {
                if self.records[&pusher].definition.outweighs(physics, entity) {
                    let hit = CharacterHit { entity, shape, triangle, point, normal, surface: Surface::Wall };
                    let velocity = (displaced - normal * (RECOVERY * depth)) / dt;
                    // It is the wall behind the character that pushes.
                    self.push(physics, &[hit], Push { velocity, up, budget: f32::MAX, dt })?;
                } else if self.is_yielding(physics, entity) && moved.insert(entity) {
                    pending.extend(self.give_way(physics, entity, pusher)?.map(|next| (entity, next)));
                }
            }
        }
        Ok(())
    }

    fn give_way(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        pusher: Entity,
    ) -> Result<Option<Squeeze>> {
        let (record, from) = (&self.records[&entity], physics.scene().world(entity).pose());
        let Ok(Some(mut mover)) = Mover::new(physics, self, entity, &record.definition) else {
            return Ok(None);
        };
        mover.pressed_by = Some(pusher);
        is_stuck(mover.recover())?;
        let position = check::position("the character's position", from.position + mover.motion)?;
        let ground = record.ground(physics, from.position);
        let ground = ground.map(|ground| CharacterHit { point: ground.point + mover.motion, ..ground });
        let squeeze = mover.squeeze()?;
        drop(mover);
        self.place(physics, entity, Pose::new(position, from.rotation), ground).map(|()| squeeze)
    }
}
