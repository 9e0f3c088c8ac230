//! The set of touching pairs, as of the last step.
//!
//! A pair is found by its key, or from either entity or shape through a doubly linked list, so that every operation
//! costs only what it touches, however many shapes are in one trigger.

mod image;
mod lists;
mod validate;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Impact, ShapeId, ShapePair};
use rustc_hash::FxHashMap;

pub(crate) use self::image::TouchesImage;
use super::Touch;
use crate::base::entity::Entity;
use crate::base::image::Tracker;
use crate::world::collider::Colliders;
use crate::world::scene::Scene;
use crate::world::shape::ShapeInfo;
use lists::{End, Link, List};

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

#[derive(Clone, Debug)]
struct Slot {
    pair: Pair,
    /// By side, then by [`List`].
    links: [[Link; 2]; 2],
    is_used: bool,
    /// Whether it is on the free list. A restore can fill a slot that is.
    is_listed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Touches {
    slots: Vec<Slot>,
    /// Of the pairs in the slots. Their links are in no image.
    tracker: Tracker,
    free: Vec<usize>,
    by_key: FxHashMap<Key, usize>,
    /// By the index of an entity or shape, then by [`List`]. Until the next step, a list also has the pairs of a
    /// destroyed object of that index.
    heads: Vec<[End; 2]>,
    /// How many reported pairs there are between two entities, the lower first.
    counts: FxHashMap<(Class, Entity, Entity), u32>,
    /// Entities whose pairs may have been muted or unmuted since the last step.
    pub(super) to_review: Vec<Entity>,
    /// After a change of backend, the classes of pair that the new one has yet to report. The next step ends the pairs
    /// that it does not find.
    pub(super) expected_again: &'static [Class],
    /// The overlaps that restores have added or removed since the last step, each with whether the backend, which was
    /// not told, last reported it as overlapping.
    pub(super) rewritten: FxHashMap<Key, bool>,
}

impl Touches {
    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.tracker.note_all();
        for &slot in self.by_key.values() {
            self.slots[slot].pair.impact.iter_mut().for_each(|impact| visit(&mut impact.point));
        }
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Pair> {
        self.by_key.get(&key).map(|&slot| &self.slots[slot].pair)
    }

    pub(super) fn get_mut(&mut self, key: Key) -> Option<&mut Pair> {
        Some(self.pair_mut(*self.by_key.get(&key)?))
    }

    fn pair_mut(&mut self, slot: usize) -> &mut Pair {
        self.tracker.note(slot);
        &mut self.slots[slot].pair
    }

    /// The pairs of one entity, in no particular order.
    pub(crate) fn of(&self, entity: Entity) -> impl Iterator<Item = &Pair> {
        self.walk(List::OfEntity, entity.index())
            .filter_map(move |(pair, side)| (pair.shapes[side].entity == entity).then_some(pair))
    }

    /// In no particular order.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.by_key.keys().copied()
    }

    /// All pairs, in order of their keys.
    pub(crate) fn sorted(&self) -> Vec<&Pair> {
        let mut pairs: Vec<&Pair> = self.by_key.values().map(|&slot| &self.slots[slot].pair).collect();
        pairs.total_sort_by_key(|pair| pair.key());
        pairs
    }

    /// Whether the backend has reported the contacts that are here.
    pub(crate) fn are_contacts_known(&self) -> bool {
        !self.expected_again.contains(&Class::Contact)
    }

    /// Adds a stored pair, between two entities, whose key is new.
    pub(crate) fn load(&mut self, pair: Pair) {
        self.insert(pair);
        self.count_reported(&pair, true);
    }

    fn count_reported(&mut self, pair: &Pair, is_added: bool) {
        if pair.is_reported {
            self.count(pair.class, pair.shapes[0].entity, pair.shapes[1].entity, is_added);
        }
    }

    /// Notes for which classes the backend's next report starts from nothing.
    pub(crate) fn expect_again(&mut self, classes: &'static [Class]) {
        self.expected_again = classes;
        self.rewritten.clear();
    }

    /// What `entity` touches, or `only` one of its shapes, in order of shape ids. Shapes that have gone since the last
    /// step are left out.
    pub(crate) fn list(
        &self,
        colliders: &Colliders,
        entity: Entity,
        only: Option<ShapeId>,
        class: Class,
    ) -> Vec<Touch> {
        let is_there =
            |info: &ShapeInfo| colliders.get_shape(info.shape).is_some_and(|shape| shape.in_backend);
        // Switching collision events off hides nothing here, but ignoring a collider does.
        let counts = |pair: &&Pair| pair.class == class && (pair.is_reported || class == Class::Contact);
        let (list, index) = only.map_or((List::OfEntity, entity.index()), |id| (List::OfShape, id.index()));
        let pairs = self.walk(list, index).filter(|&(pair, side)| pair.shapes[side].entity == entity);
        let pairs =
            pairs.map(|(pair, _)| pair).filter(counts).filter(|pair| pair.shapes.iter().all(is_there));
        let mut touches: Vec<Touch> = pairs.filter_map(|pair| pair.seen_from(entity)).collect();
        touches.total_sort_by_key(|touch| (touch.own.shape, touch.other.shape));
        touches
    }

    /// Has the next step check whether the entity's pairs should raise events.
    pub(crate) fn review(&mut self, entity: Entity) {
        if self.of(entity).next().is_some() && self.to_review.last() != Some(&entity) {
            self.to_review.push(entity);
        }
    }

    /// Follows a change of the entity's user data, or of the tag of `only` one of its shapes.
    pub(crate) fn relabel(
        &mut self,
        scene: &Scene,
        colliders: &Colliders,
        entity: Entity,
        only: Option<ShapeId>,
    ) {
        let (list, index) = only.map_or((List::OfEntity, entity.index()), |id| (List::OfShape, id.index()));
        let mut end = self.head(list, index);
        while let Some((slot, side)) = end.get() {
            let info = &mut self.pair_mut(slot).shapes[side];
            if info.entity == entity {
                info.user_data = scene.user_data(entity);
                info.tag = colliders.get_shape(info.shape).map_or(info.tag, |shape| shape.definition.tag);
            }
            end = self.slots[slot].links[side][list as usize].next;
        }
    }

    pub(super) fn insert(&mut self, pair: Pair) {
        let slot = loop {
            let Some(slot) = self.free.pop() else { break self.slots.len() };
            self.slots[slot].is_listed = false;
            if !self.slots[slot].is_used {
                break slot;
            }
        };
        self.fill(slot, pair);
    }

    /// Puts a pair in a slot that is vacant, or the first past the end.
    fn fill(&mut self, slot: usize, pair: Pair) {
        debug_assert!(self.get(pair.key()).is_none(), "{pair:?} is inserted twice");
        self.tracker.note(slot);
        let filled = Slot { pair, links: Default::default(), is_used: true, is_listed: false };
        match self.slots.get_mut(slot) {
            Some(vacant) => *vacant = Slot { is_listed: vacant.is_listed, ..filled },
            None => self.slots.push(filled),
        }
        self.link(slot);
        self.by_key.insert(pair.key(), slot);
    }

    pub(super) fn remove(&mut self, key: Key) -> Option<Pair> {
        let slot = self.by_key.remove(&key)?;
        self.unlink(slot);
        self.tracker.note(slot);
        let Slot { pair, is_used, is_listed, .. } = &mut self.slots[slot];
        *is_used = false;
        if !std::mem::replace(is_listed, true) {
            self.free.push(slot);
        }
        Some(*pair)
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
