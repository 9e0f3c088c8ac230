//! The scripts of an engine. One that is running is taken out of its entry, so that it can be handed the engine.

use std::any::{Any, TypeId, type_name};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Script;
use super::dispatch::{Round, dispatch};
use super::rewind::Reservation;
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::engine::Engine;
use crate::world::event::{Key, Touch};
use crate::world::scene::Scene;

/// Rises in the order of calling. Only a restore gives one out again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ScriptId(pub(super) u64);

pub(super) struct Entry {
    pub(super) entity: Entity,
    kind: TypeId,
    /// The name of its type, by which a snapshot knows it.
    pub(super) kind_name: &'static str,
    pub(super) has_started: bool,
    /// Absent while it runs.
    pub(super) script: Option<Box<dyn Script>>,
    /// Pairs whose enter it did not get, and whose exit it therefore must not get.
    pub(super) withheld: FxHashSet<Key>,
}

#[derive(Default)]
pub(crate) struct Scripts {
    pub(super) entries: FxHashMap<ScriptId, Entry>,
    /// Each list is in rising order, and includes the entity's `reserved` places.
    pub(super) by_entity: FxHashMap<Entity, SmallVec<[ScriptId; 2]>>,
    /// In rising order, with the `reserved` places. Removed ones linger until they are the majority.
    pub(super) order: Vec<ScriptId>,
    pub(super) next: ScriptId,
    /// From a restore until the next frame: the places of the snapshot's scripts that have not been added again.
    pub(super) reserved: FxHashMap<ScriptId, Reservation>,
    /// Set by the first script, so that a program without any does not link the code that calls them.
    pub(super) dispatch: Option<fn(&mut Engine, Round)>,
    /// Kept only for its memory.
    pub(super) stays: Vec<(Key, Touch)>,
}

impl Scripts {
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn add<S: Script>(&mut self, entity: Entity, script: S) {
        self.insert(entity, Box::new(script), TypeId::of::<S>(), type_name::<S>());
    }

    fn insert(&mut self, entity: Entity, script: Box<dyn Script>, kind: TypeId, kind_name: &'static str) {
        self.dispatch = Some(dispatch);
        let (id, withheld) = self
            .claim(entity, kind_name)
            .unwrap_or_else(|| (self.append_place(entity), FxHashSet::default()));
        self.entries.insert(
            id,
            Entry { entity, kind, kind_name, has_started: false, script: Some(script), withheld },
        );
    }

    /// Makes a place that comes after all others.
    pub(super) fn append_place(&mut self, entity: Entity) -> ScriptId {
        let id = self.next;
        self.next.0 += 1;
        self.by_entity.entry(entity).or_default().push(id);
        self.order.push(id);
        id
    }

    /// Forgets the places that are empty. It must not be called while scripts are being visited.
    pub(super) fn tidy(&mut self) {
        for (id, Reservation { entity, .. }) in std::mem::take(&mut self.reserved) {
            self.by_entity.entry(entity).and_modify(|ids| ids.retain(|other| *other != id));
        }
        if self.order.len() > 2 * self.entries.len() {
            self.order.retain(|id| self.entries.contains_key(id));
        }
    }

    pub(crate) fn validate(&self, scene: &Scene) -> Result {
        ensure!(
            self.order.is_sorted_by(|a, b| a < b),
            "the order of scripts has a place twice, or out of turn"
        );
        for (id, entry) in &self.entries {
            ensure!(scene.is_alive(entry.entity), "a script has outlived {:?}", entry.entity);
            let is_listed = self.order.binary_search(id).is_ok() && self.of(entry.entity).contains(id);
            ensure!(is_listed, "a script of {:?} would never be called", entry.entity);
        }
        Ok(())
    }

    pub(crate) fn get<S: Script>(&self, entity: Entity) -> Option<&S> {
        let script: &dyn Any = self.entries.get(&self.find::<S>(entity)?)?.script.as_deref()?;
        script.downcast_ref()
    }

    pub(crate) fn get_mut<S: Script>(&mut self, entity: Entity) -> Option<&mut S> {
        let script: &mut dyn Any = self.entry_mut(self.find::<S>(entity)?)?.script.as_deref_mut()?;
        script.downcast_mut()
    }

    /// Removes the entity's first script of type `S`, running or not. Returns whether there was one.
    pub(crate) fn remove<S: Script>(&mut self, entity: Entity) -> bool {
        let Some(id) = self.find::<S>(entity) else { return false };
        self.entries.remove(&id);
        self.by_entity.entry(entity).or_default().retain(|other| *other != id);
        true
    }

    pub(crate) fn remove_all(&mut self, entity: Entity) {
        for id in self.by_entity.remove(&entity).into_iter().flatten() {
            self.entries.remove(&id);
        }
    }

    pub(super) fn of(&self, entity: Entity) -> SmallVec<[ScriptId; 4]> {
        self.by_entity.get(&entity).map_or_else(SmallVec::new, |ids| SmallVec::from_slice(ids))
    }

    pub(super) fn entry_mut(&mut self, id: ScriptId) -> Option<&mut Entry> {
        self.entries.get_mut(&id)
    }

    fn find<S: Script>(&self, entity: Entity) -> Option<ScriptId> {
        let is_wanted =
            |id: &ScriptId| self.entries.get(id).is_some_and(|entry| entry.kind == TypeId::of::<S>());
        self.by_entity.get(&entity)?.iter().copied().find(is_wanted)
    }
}
