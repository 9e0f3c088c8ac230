//! The scripts of an engine. One that is running is taken out of its entry, so that it can be handed the engine.

use std::any::{Any, TypeId};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Script;
use crate::entity::Entity;
use crate::event::{Key, Touch};
use crate::usage;

/// Rises in the order of adding, and is never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ScriptId(u64);

pub(super) struct Entry {
    pub(super) entity: Entity,
    kind: TypeId,
    pub(super) has_started: bool,
    /// Absent while it runs.
    pub(super) script: Option<Box<dyn Script>>,
    /// Pairs whose enter it did not get, and whose exit it therefore must not get.
    pub(super) withheld: FxHashSet<Key>,
}

#[derive(Default)]
pub(crate) struct Scripts {
    entries: FxHashMap<ScriptId, Entry>,
    by_entity: FxHashMap<Entity, SmallVec<[ScriptId; 2]>>,
    /// In order of adding. Removed ones linger until they are the majority.
    pub(super) order: Vec<ScriptId>,
    next: ScriptId,
    /// Kept only for its memory.
    pub(super) stays: Vec<(Key, Touch)>,
}

/// What a snapshot keeps about scripts, which it cannot hold themselves.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptNotes {
    /// The entities that have scripts, in the order of those.
    pub(crate) owners: Vec<Entity>,
    /// The pairs withheld from an entity's first, second or later script.
    pub(crate) withheld: Vec<(Entity, u32, Key)>,
}

impl Scripts {
    pub(crate) fn notes(&self) -> ScriptNotes {
        let mut notes = ScriptNotes::default();
        for (id, entry) in self.order.iter().filter_map(|id| Some((id, self.entries.get(id)?))) {
            let position = self.of(entry.entity).iter().position(|other| other == id).unwrap_or(0) as u32;
            notes.owners.extend((position == 0).then_some(entry.entity));
            notes.withheld.extend(entry.withheld.iter().map(|&key| (entry.entity, position, key)));
        }
        notes.withheld.sort_unstable();
        notes
    }

    /// Makes the scripts expect the exits that they did when `notes` were taken.
    pub(crate) fn rewind(&mut self, notes: &ScriptNotes) {
        self.entries.values_mut().for_each(|entry| entry.withheld.clear());
        for &(entity, position, key) in &notes.withheld {
            if let Some(entry) = self.of(entity).get(position as usize).and_then(|&id| self.entry_mut(id)) {
                entry.withheld.insert(key);
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn add(&mut self, entity: Entity, script: Box<dyn Script>) {
        usage::SCRIPTS.note();
        let (id, kind) = (self.next, (*script).type_id());
        self.next.0 += 1;
        self.entries.insert(
            id,
            Entry { entity, kind, has_started: false, script: Some(script), withheld: FxHashSet::default() },
        );
        self.by_entity.entry(entity).or_default().push(id);
        self.order.push(id);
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
        if !usage::SCRIPTS.may_be_used() {
            return;
        }
        for id in self.by_entity.remove(&entity).into_iter().flatten() {
            self.entries.remove(&id);
        }
    }

    /// Must not be called while scripts are being visited.
    pub(crate) fn compact_if_sparse(&mut self) {
        if !usage::SCRIPTS.may_be_used() {
            return;
        }
        if self.order.len() > 2 * self.entries.len() {
            self.order.retain(|id| self.entries.contains_key(id));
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
