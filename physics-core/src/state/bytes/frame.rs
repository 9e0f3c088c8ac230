//! The last frame's events, and the notes on scripts, to records and back. Both are only ever looked up or handed
//! to the game, so their ids need not be alive.

use physics_design::ShapePair;

use crate::error::Result;
use crate::event::{BodyEvent, Class, Event};
use crate::script::ScriptNotes;
use crate::state::capture::{full_id, shape_id};
use crate::state::load::{entity_of, shape_of};
use crate::state::record::*;

impl From<&Event> for EventRecord {
    fn from(event: &Event) -> Self {
        let Event { kind, step, first, second, is_first_enter, is_last_exit, reason, impact } = *event;
        let (reason, impact) = (reason.map(Into::into), impact.map(Into::into));
        Self {
            kind: kind.into(),
            step,
            first: first.into(),
            second: second.into(),
            is_first_enter,
            is_last_exit,
            reason,
            impact,
        }
    }
}

impl EventRecord {
    pub(super) fn checked(&self) -> Result<Event> {
        Ok(Event {
            kind: (&self.kind).into(),
            step: self.step,
            first: (&self.first).into(),
            second: (&self.second).into(),
            is_first_enter: self.is_first_enter,
            is_last_exit: self.is_last_exit,
            reason: self.reason.as_ref().map(Into::into),
            impact: self.impact.as_ref().map(ImpactRecord::checked).transpose()?,
        })
    }
}

impl From<&BodyEvent> for BodyEventRecord {
    fn from(&BodyEvent { kind, step, entity, user_data }: &BodyEvent) -> Self {
        Self { kind: kind.into(), step, entity: full_id(entity), user_data }
    }
}

impl From<&BodyEventRecord> for BodyEvent {
    fn from(&BodyEventRecord { ref kind, step, entity, user_data }: &BodyEventRecord) -> Self {
        Self { kind: kind.into(), step, entity: entity_of(entity), user_data }
    }
}

impl From<&ScriptNotes> for ScriptsRecord {
    fn from(ScriptNotes { owners, withheld }: &ScriptNotes) -> Self {
        let withheld = withheld.iter().map(|&(entity, script, (class, pair))| WithheldRecord {
            entity: full_id(entity),
            script,
            trigger: class == Class::Overlap,
            shapes: [pair.first(), pair.second()].map(shape_id),
        });
        Self { owners: owners.iter().copied().map(full_id).collect(), withheld: withheld.collect() }
    }
}

impl From<ScriptsRecord> for ScriptNotes {
    fn from(ScriptsRecord { owners, withheld }: ScriptsRecord) -> Self {
        let withheld =
            withheld.into_iter().map(|WithheldRecord { entity, script, trigger, shapes: [a, b] }| {
                let class = if trigger { Class::Overlap } else { Class::Contact };
                (entity_of(entity), script, (class, ShapePair::new(shape_of(a), shape_of(b))))
            });
        Self { owners: owners.into_iter().map(entity_of).collect(), withheld: withheld.collect() }
    }
}
