//! A script that runs a closure in each callback, and a log for it to write to.

use std::sync::{Arc, Mutex, PoisonError};

use super::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Call {
    Start,
    PhysicsUpdate,
    Update,
    LateUpdate,
    /// With the other entity.
    Enter(Entity),
    Stay(Entity),
    Exit(Entity),
}

impl Call {
    pub(super) fn is_touch(self) -> bool {
        matches!(self, Self::Enter(_) | Self::Stay(_) | Self::Exit(_))
    }
}

#[derive(Clone)]
pub(super) struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T> Log<T> {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    pub(super) fn push(&self, entry: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
    }

    /// The entries since the last call.
    pub(super) fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

type Done = Result<(), PhysicsError>;

/// Attaches `action` as a script, and returns the log of the enters, stays and exits that reach it.
pub(super) fn attach(
    engine: &mut Engine,
    entity: Entity,
    mut action: impl FnMut(&mut Engine, Call) -> Done + Send + Sync + 'static,
) -> Result<Log<Call>, PhysicsError> {
    let log = Log::new();
    let writer = log.clone();
    let script = Probe(Box::new(move |engine, call| {
        if call.is_touch() {
            writer.push(call);
        }
        action(engine, call)
    }));
    engine.add_script(entity, script).map(|()| log)
}

type Action = dyn FnMut(&mut Engine, Call) -> Done + Send + Sync;

struct Probe(Box<Action>);

impl Script for Probe {
    fn on_start(&mut self, engine: &mut Engine, _: Entity) -> Done {
        self.0(engine, Call::Start)
    }

    fn on_physics_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> Done {
        self.0(engine, Call::PhysicsUpdate)
    }

    fn on_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> Done {
        self.0(engine, Call::Update)
    }

    fn on_late_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> Done {
        self.0(engine, Call::LateUpdate)
    }

    fn on_trigger_enter(&mut self, engine: &mut Engine, entity: Entity, event: &Event) -> Done {
        self.0(engine, Call::Enter(event.other(entity).unwrap_or(entity)))
    }

    fn on_trigger_stay(&mut self, engine: &mut Engine, _: Entity, touch: &Touch) -> Done {
        self.0(engine, Call::Stay(touch.other.entity))
    }

    fn on_trigger_exit(&mut self, engine: &mut Engine, entity: Entity, event: &Event) -> Done {
        self.0(engine, Call::Exit(event.other(entity).unwrap_or(entity)))
    }

    fn on_collision_enter(&mut self, engine: &mut Engine, entity: Entity, event: &Event) -> Done {
        self.on_trigger_enter(engine, entity, event)
    }

    fn on_collision_stay(&mut self, engine: &mut Engine, entity: Entity, touch: &Touch) -> Done {
        self.on_trigger_stay(engine, entity, touch)
    }

    fn on_collision_exit(&mut self, engine: &mut Engine, entity: Entity, event: &Event) -> Done {
        self.on_trigger_exit(engine, entity, event)
    }
}
