//! A small contact solver among characters and copies of bodies: sequential impulses, without friction or bounce.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::glam::Vec3;
use smallvec::SmallVec;

use crate::base::entity::Entity;
use crate::features::rigid::Rigid;

/// Enough for a character between two bodies of 20 times its mass.
const MAX_ITERATIONS: usize = 64;
/// In m/s.
const TOLERANCE: f32 = 1e-3;

#[derive(Clone, Debug, Default)]
pub(in crate::features::character) struct Exchange {
    parties: BTreeMap<Entity, Party>,
    /// By who is pushed along the normal, and who pushes.
    contacts: BTreeMap<(Entity, Entity), Contact>,
    /// Each character with a body that keeps ahead of it, and so is not in its way, although it has yet to move.
    leaders: BTreeSet<(Entity, Entity)>,
}

#[derive(Clone, Copy, Debug)]
struct Party {
    rigid: Rigid,
    is_character: bool,
    /// Its velocity before the exchange.
    initial: Vec3,
    /// The greatest speed of what is near a character, relative to it.
    fastest: f32,
    is_blocked: bool,
    path: Option<Path>,
}

/// How the backend moves a character in this step, so that a body meets it at the right time and speed.
#[derive(Clone, Copy, Debug)]
pub(in crate::features::character) struct Path {
    pub(in crate::features::character) start: Vec3,
    /// Apart from the motion of its ground.
    pub(in crate::features::character) end: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) point: Vec3,
    /// A unit vector towards the one that is pushed.
    pub(super) normal: Vec3,
    /// How long until they touch, in seconds.
    pub(super) time: f32,
    /// How fast they approached, in m/s.
    pub(super) closing: f32,
    /// So far, in N s.
    pub(super) impulse: f32,
}

impl Exchange {
    pub(super) fn clear(&mut self) {
        self.parties.clear();
        self.contacts.clear();
        self.leaders.clear();
    }

    pub(super) fn rigid(&self, entity: Entity) -> Option<Rigid> {
        self.parties.get(&entity).map(|party| party.rigid)
    }

    /// Adds a party, unless it is there.
    pub(super) fn join(&mut self, entity: Entity, rigid: Rigid, is_character: bool) {
        let initial = rigid.velocity.linear;
        let party = Party { rigid, is_character, initial, fastest: 0.0, is_blocked: false, path: None };
        self.parties.entry(entity).or_insert(party);
    }

    pub(super) fn has_contact(&self, a: Entity, b: Entity) -> bool {
        self.contacts.contains_key(&(a, b)) || self.contacts.contains_key(&(b, a))
    }

    pub(super) fn add_contact(&mut self, pushed: Entity, pusher: Entity, contact: Contact) {
        self.contacts.insert((pushed, pusher), contact);
    }

    pub(super) fn contact_count(&self) -> usize {
        self.contacts.len()
    }

    pub(super) fn solve(&mut self) {
        for _ in 0..MAX_ITERATIONS {
            let mut worst = 0.0_f32;
            for (&(a, b), Contact { point, normal, impulse, .. }) in &mut self.contacts {
                let (pushed, pusher) = (self.parties[&a].rigid, self.parties[&b].rigid);
                let closing = (pusher.velocity_at(*point) - pushed.velocity_at(*point)).dot(*normal);
                let inverse_mass = pushed.inverse_effective_mass(*point, *normal)
                    + pusher.inverse_effective_mass(*point, *normal);
                let change = (closing / inverse_mass).max(-*impulse);
                if inverse_mass > 0.0 && change.is_finite() {
                    *impulse += change;
                    worst = worst.max(change.abs() * inverse_mass);
                    for (entity, change) in [(a, change), (b, -change)] {
                        self.parties.entry(entity).and_modify(|it| it.rigid.apply(*normal * change, *point));
                    }
                }
            }
            if worst < TOLERANCE {
                return;
            }
        }
    }

    /// The characters whose velocity has changed. If that of a body has, all may be in its way.
    pub(super) fn deflected(&self) -> Vec<Entity> {
        let has_body = self.parties.values().any(|party| !party.is_character);
        self.characters().into_iter().filter(|&entity| has_body || self.gain(entity) != Vec3::ZERO).collect()
    }

    pub(super) fn characters(&self) -> Vec<Entity> {
        self.parties.iter().filter(|(_, party)| party.is_character).map(|(&entity, _)| entity).collect()
    }

    /// The velocity that the exchange has given a party.
    pub(super) fn gain(&self, entity: Entity) -> Vec3 {
        self.parties.get(&entity).map_or(Vec3::ZERO, |party| party.rigid.velocity.linear - party.initial)
    }

    pub(super) fn note_leader(&mut self, entity: Entity, body: Entity) {
        self.leaders.insert((entity, body));
    }

    /// The bodies that move along with a character.
    pub(super) fn bodies_of(&self, entity: Entity) -> SmallVec<[Entity; 4]> {
        let leaders = self.leaders.range((entity, Entity::FIRST)..=(entity, Entity::LAST)).map(|pair| pair.1);
        self.body_contacts(entity).map(|(body, _)| body).chain(leaders).collect()
    }

    /// What a character does not travel in this step, since it is hit only part of the way through; and how much
    /// further back the backend has it. A heavier body touches it there from the start, so that the solver resolves
    /// the contact in this step. A lighter one would be seen to stop short, and is left to arrive.
    pub(super) fn delay(&self, entity: Entity, dt: f32) -> (Vec3, Vec3) {
        let acting = self.body_contacts(entity).filter(|(_, contact)| contact.impulse > 0.0);
        let first = acting.map(|(_, contact)| contact).min_by(|a, b| a.time.total_cmp(&b.time));
        first.map_or((Vec3::ZERO, Vec3::ZERO), |&Contact { normal, time, closing, .. }| {
            let gained = self.gain(entity).dot(normal).min(closing).max(0.0);
            let missed = gained * time.min(dt);
            let early = if gained > 0.5 * closing { closing * time - missed } else { 0.0 };
            (normal * missed, normal * early)
        })
    }

    /// The bodies that were to give a character an impulse, each with that impulse.
    pub(super) fn foreseen(&self, entity: Entity) -> impl Iterator<Item = (Entity, Vec3)> {
        self.body_contacts(entity).map(|(body, contact)| (body, contact.normal * contact.impulse))
    }

    pub(super) fn note_speed(&mut self, entity: Entity, speed: f32) {
        self.parties.entry(entity).and_modify(|party| party.fastest = party.fastest.max(speed));
    }

    /// The greatest speed of what was near a character, relative to it. `None` if a wall held it.
    pub(super) fn fastest_near(&self, entity: Entity) -> Option<f32> {
        self.parties.get(&entity).filter(|party| !party.is_blocked).map(|party| party.fastest)
    }

    /// Drops the impulses on a character that has not taken them.
    pub(super) fn cancel(&mut self, entity: Entity) {
        let all = self.contacts.range_mut((entity, Entity::FIRST)..=(entity, Entity::LAST));
        all.for_each(|(_, contact)| contact.impulse = 0.0);
    }

    pub(super) fn set_path(&mut self, entity: Entity, path: Path, is_blocked: bool) {
        self.parties
            .entry(entity)
            .and_modify(|party| (party.path, party.is_blocked) = (Some(path), is_blocked));
    }

    pub(in crate::features::character) fn path_of(&self, entity: Entity) -> Option<Path> {
        self.parties.get(&entity)?.path
    }

    fn body_contacts(&self, entity: Entity) -> impl Iterator<Item = (Entity, &Contact)> {
        let all = self.contacts.range((entity, Entity::FIRST)..=(entity, Entity::LAST));
        all.map(|(&(_, other), contact)| (other, contact))
            .filter(|(other, _)| !self.parties[other].is_character)
    }
}
