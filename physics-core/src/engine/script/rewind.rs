//! Puts scripts back in the order that they had in a snapshot.
//!
//! A snapshot cannot hold scripts, so it notes the entity and the type of each. A restore reserves a place for each
//! note. A script of that entity and type takes the place: at once if it is there, or when the game adds it again.

use std::borrow::Cow;

use physics_design::sort::Sort;
use rustc_hash::FxHashSet;

use super::store::{ScriptId, Scripts};
use crate::base::entity::Entity;
use crate::stored;
use crate::world::event::Key;

/// What a snapshot keeps about scripts. The ids are only looked up, so they need not be alive.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptNotes {
    /// In the order of calling.
    order: Vec<Note>,
    withheld: Vec<Withheld>,
}

stored!(struct ScriptNotes { order = Vec::new(), withheld = Vec::new() });

#[derive(Clone, Debug)]
struct Note {
    entity: Entity,
    /// The name of the script's type. Without one, any type fits.
    kind: Option<Cow<'static, str>>,
}

stored!(struct Note { entity, kind = None });

/// A pair whose enter a script did not get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Withheld {
    entity: Entity,
    /// Which of the entity's scripts, counted from 0.
    script: usize,
    pair: Key,
}

stored!(struct Withheld { entity, script, pair });

pub(super) struct Reservation {
    pub(super) entity: Entity,
    kind: Option<Cow<'static, str>>,
    withheld: FxHashSet<Key>,
}

impl ScriptNotes {
    /// The entity of each script.
    pub(crate) fn owners(&self) -> impl Iterator<Item = Entity> {
        self.order.iter().map(|note| note.entity)
    }
}

impl Scripts {
    pub(crate) fn notes(&self) -> ScriptNotes {
        let mut notes = ScriptNotes::default();
        for (id, entry) in self.order.iter().filter_map(|id| Some((id, self.entries.get(id)?))) {
            let entity = entry.entity;
            notes.order.push(Note { entity, kind: Some(entry.kind_name.into()) });
            if !entry.withheld.is_empty() {
                let script = self
                    .of(entity)
                    .iter()
                    .filter(|&other| other < id && self.entries.contains_key(other))
                    .count();
                notes.withheld.extend(entry.withheld.iter().map(|&pair| Withheld { entity, script, pair }));
            }
        }
        notes.withheld.total_sort();
        notes
    }

    /// Gives the scripts the order of `notes`, and makes them expect the exits that they did then. Scripts that the
    /// notes lack come last.
    pub(crate) fn rewind(&mut self, notes: &ScriptNotes) {
        let mut before = std::mem::replace(self, Self { dispatch: self.dispatch, ..Self::default() });
        for Note { entity, kind } in &notes.order {
            let id = self.append_place(*entity);
            self.reserved.insert(
                id,
                Reservation { entity: *entity, kind: kind.clone(), withheld: FxHashSet::default() },
            );
        }
        for mut entry in before.order.iter().filter_map(|id| before.entries.remove(id)) {
            let id = self
                .claim(entry.entity, entry.kind_name)
                .map_or_else(|| self.append_place(entry.entity), |(id, _)| id);
            entry.withheld.clear();
            self.entries.insert(id, entry);
        }
        for &Withheld { entity, script, pair } in &notes.withheld {
            let Some(id) = self.by_entity.get(&entity).and_then(|ids| ids.get(script)) else { continue };
            let of_script = self.entries.get_mut(id).map(|entry| &mut entry.withheld);
            if let Some(withheld) = of_script.or(self.reserved.get_mut(id).map(|place| &mut place.withheld)) {
                withheld.insert(pair);
            }
        }
    }

    /// Takes the first place that is reserved for such a script, with the pairs that were withheld from it.
    pub(super) fn claim(&mut self, entity: Entity, kind_name: &str) -> Option<(ScriptId, FxHashSet<Key>)> {
        if self.reserved.is_empty() {
            return None;
        }
        let fits = |place: &Reservation| place.kind.as_deref().is_none_or(|kind| kind == kind_name);
        let id = *self.by_entity.get(&entity)?.iter().find(|id| self.reserved.get(id).is_some_and(fits))?;
        self.reserved.remove(&id).map(|place| (id, place.withheld))
    }
}
