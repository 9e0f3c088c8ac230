//! The set of touching pairs, as of the last step.
//!
//! A pair is found by its key, or from either entity through a doubly linked list, so that every operation costs
//! only what it touches, however many shapes are in one trigger.

mod validate;

use std::iter::successors;

use physics_design::glam::Vec3;
use physics_design::{Impact, ShapePair};
use rustc_hash::FxHashMap;

use super::Touch;
use crate::base::entity::Entity;
use crate::base::slots::grow_to;
use crate::world::collider::Colliders;
use crate::world::scene::Scene;
use crate::world::shape::ShapeInfo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    /// With a trigger.
    Overlap,
    /// Between solids.
    Contact,
}

pub(crate) type Key = (Class, ShapePair);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) class: Class,
    /// In the order of its events. Copies, so that an exit can still describe what has been destroyed.
    pub(crate) shapes: [ShapeInfo; 2],
    /// Whether the game has had its enter. A muted pair is followed all the same, in case it is unmuted.
    pub(crate) is_reported: bool,
    /// The step of its enter.
    pub(crate) since: u64,
    pub(crate) impact: Option<Impact>,
}

impl Pair {
    pub(crate) fn key(&self) -> Key {
        (self.class, ShapePair::new(self.shapes[0].shape, self.shapes[1].shape))
    }

    pub(crate) fn seen_from(&self, entity: Entity) -> Option<Touch> {
        Touch::seen_from(self.shapes, entity)
    }
}

/// One side of a pair, as twice its slot plus the side, plus one so that zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct End(u32);

impl End {
    fn new(slot: usize, side: usize) -> Self {
        Self((2 * slot + side + 1) as u32)
    }

    fn get(self) -> Option<(usize, usize)> {
        (self.0 as usize).checked_sub(1).map(|end| (end / 2, end % 2))
    }
}

#[derive(Clone, Debug)]
struct Slot {
    pair: Pair,
    previous: [End; 2],
    next: [End; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Touches {
    slots: Vec<Slot>,
    free: Vec<usize>,
    by_key: FxHashMap<Key, usize>,
    /// By entity index. Until the next step, a list also has the pairs of a destroyed entity of that index.
    heads: Vec<End>,
    /// How many reported pairs there are between two entities, the lower first.
    counts: FxHashMap<(Class, Entity, Entity), u32>,
    /// Entities whose pairs may have been muted or unmuted since the last step.
    pub(super) to_review: Vec<Entity>,
    /// After a change of backend, the classes of pair that the new one has yet to report. The next step ends the pairs
    /// that it does not find.
    pub(super) expected_again: &'static [Class],
}

impl Touches {
    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for &slot in self.by_key.values() {
            self.slots[slot].pair.impact.iter_mut().for_each(|impact| visit(&mut impact.point));
        }
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Pair> {
        self.by_key.get(&key).map(|&slot| &self.slots[slot].pair)
    }

    pub(super) fn get_mut(&mut self, key: Key) -> Option<&mut Pair> {
        self.by_key.get(&key).map(|&slot| &mut self.slots[slot].pair)
    }

    /// The pairs of one entity, in no particular order.
    pub(crate) fn of(&self, entity: Entity) -> impl Iterator<Item = &Pair> {
        let head = self.heads.get(entity.index()).and_then(|head| head.get());
        let ends = successors(head, |&(slot, side)| self.slots[slot].next[side].get());
        ends.filter_map(move |(slot, side)| {
            Some(&self.slots[slot].pair).filter(|pair| pair.shapes[side].entity == entity)
        })
    }

    /// In no particular order.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.by_key.keys().copied()
    }

    /// All pairs, in order of their keys.
    pub(crate) fn sorted(&self) -> Vec<&Pair> {
        let mut pairs: Vec<&Pair> = self.by_key.values().map(|&slot| &self.slots[slot].pair).collect();
        pairs.sort_unstable_by_key(|pair| pair.key());
        pairs
    }

    /// Whether the backend has reported the contacts that are here.
    pub(crate) fn are_contacts_known(&self) -> bool {
        !self.expected_again.contains(&Class::Contact)
    }

    /// Adds a stored pair, between two entities, whose key is new.
    pub(crate) fn load(&mut self, pair: Pair) {
        let [a, b] = pair.shapes.map(|side| side.entity);
        self.insert(pair);
        if pair.is_reported {
            self.count(pair.class, a, b, true);
        }
    }

    /// Notes for which classes the backend's next report starts from nothing.
    pub(crate) fn expect_again(&mut self, classes: &'static [Class]) {
        self.expected_again = classes;
    }

    /// What `entity` touches, in order of shape ids. Shapes that have gone since the last step are left out.
    pub(crate) fn list(&self, colliders: &Colliders, entity: Entity, class: Class) -> Vec<Touch> {
        let is_there =
            |info: &ShapeInfo| colliders.get_shape(info.shape).is_some_and(|shape| shape.in_backend);
        // Switching collision events off hides nothing here, but ignoring a collider does.
        let counts = |pair: &&Pair| pair.class == class && (pair.is_reported || class == Class::Contact);
        let pairs = self.of(entity).filter(counts).filter(|pair| pair.shapes.iter().all(is_there));
        let mut touches: Vec<Touch> = pairs.filter_map(|pair| pair.seen_from(entity)).collect();
        touches.sort_unstable_by_key(|touch| (touch.own.shape, touch.other.shape));
        touches
    }

    /// Has the next step check whether the entity's pairs should raise events.
    pub(crate) fn review(&mut self, entity: Entity) {
        if self.of(entity).next().is_some() && self.to_review.last() != Some(&entity) {
            self.to_review.push(entity);
        }
    }

    /// Follows a change of the entity's user data, or of one of its tags.
    pub(crate) fn relabel(&mut self, scene: &Scene, colliders: &Colliders, entity: Entity) {
        let mut end = self.heads.get(entity.index()).copied().unwrap_or_default();
        while let Some((slot, side)) = end.get() {
            let info = &mut self.slots[slot].pair.shapes[side];
            if info.entity == entity {
                info.user_data = scene.user_data(entity);
                info.tag = colliders.get_shape(info.shape).map_or(info.tag, |shape| shape.definition.tag);
            }
            end = self.slots[slot].next[side];
        }
    }

    pub(super) fn insert(&mut self, pair: Pair) {
        debug_assert!(self.get(pair.key()).is_none(), "{pair:?} is inserted twice");
        let slot = self.free.pop().unwrap_or(self.slots.len());
        let next = [0, 1].map(|side| {
            let end = End::new(slot, side);
            let next = std::mem::replace(grow_to(&mut self.heads, pair.shapes[side].entity.index()), end);
            if let Some((other, other_side)) = next.get() {
                self.slots[other].previous[other_side] = end;
            }
            next
        });
        let filled = Slot { pair, previous: [End::default(); 2], next };
        match self.slots.get_mut(slot) {
            Some(vacant) => *vacant = filled,
            None => self.slots.push(filled),
        }
        self.by_key.insert(pair.key(), slot);
    }

    pub(super) fn remove(&mut self, key: Key) -> Option<Pair> {
        let slot = self.by_key.remove(&key)?;
        let Slot { pair, previous, next } = self.slots[slot];
        for side in 0..2 {
            match previous[side].get() {
                Some((other, other_side)) => self.slots[other].next[other_side] = next[side],
                None => self.heads[pair.shapes[side].entity.index()] = next[side],
            }
            if let Some((other, other_side)) = next[side].get() {
                self.slots[other].previous[other_side] = previous[side];
            }
        }
        self.free.push(slot);
        Some(pair)
    }

    /// Counts an enter or an exit between two entities. Returns whether it is their first, or their last.
    pub(super) fn count(&mut self, class: Class, a: Entity, b: Entity, is_enter: bool) -> bool {
        let key = (class, a.min(b), a.max(b));
        let count = self.counts.entry(key).or_default();
        *count = if is_enter { *count + 1 } else { count.saturating_sub(1) };
        let is_outermost = *count == u32::from(is_enter);
        if *count == 0 {
            self.counts.remove(&key);
        }
        is_outermost
    }
}
