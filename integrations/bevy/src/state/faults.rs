//! Logs each refusal once.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use bevy_ecs::prelude::*;
use physics_core::PhysicsError as EngineError;

use crate::{PhysicsError, PhysicsFault};

/// What makes two refusals the same. The value is left out, since a bad one often differs from frame to frame.
#[derive(PartialEq)]
struct Key {
    component: &'static str,
    cause: Discriminant<PhysicsError>,
    engine_cause: Option<Discriminant<EngineError>>,
    field: &'static str,
}

#[derive(Default)]
pub(crate) struct Faults {
    seen: HashMap<Option<Entity>, Vec<Key>>,
    new: Vec<PhysicsFault>,
}

impl Faults {
    pub(crate) fn note(&mut self, entity: Option<Entity>, component: &'static str, cause: PhysicsError) {
        let engine_cause = if let PhysicsError::Engine(cause) = &cause { Some(cause) } else { None };
        let field = match cause {
            PhysicsError::Engine(EngineError::InvalidValue { name, .. })
            | PhysicsError::UnusableMesh(name) => name,
            _ => "",
        };
        let key = Key {
            component,
            cause: discriminant(&cause),
            engine_cause: engine_cause.map(discriminant),
            field,
        };
        let seen = self.seen.entry(entity).or_default();
        if !seen.contains(&key) {
            seen.push(key);
            self.new.push(PhysicsFault { entity, component, cause });
        }
    }

    /// The same for what belongs to no entity.
    pub(crate) fn check<T>(&mut self, resource: &'static str, outcome: Result<T, EngineError>) {
        if let Err(cause) = outcome {
            self.note(None, resource, cause.into());
        }
    }

    pub(crate) fn report(&mut self, world: &mut World) {
        if !self.new.is_empty() {
            self.seen.retain(|entity, _| entity.is_none_or(|entity| world.get_entity(entity).is_ok()));
        }
        for fault in self.new.drain(..) {
            let PhysicsFault { entity, component, cause } = &fault;
            match entity.map(|entity| (entity, world.get::<Name>(entity))) {
                Some((entity, Some(name))) => {
                    log::error!("the {component} of {name:?} ({entity}) is refused: {cause}")
                }
                Some((entity, None)) => log::error!("the {component} of entity {entity} is refused: {cause}"),
                None => log::error!("{component}: {cause}"),
            }
            world.write_message(fault);
        }
    }
}
