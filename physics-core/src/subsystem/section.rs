//! A subsystem's section of a file: an object whose fields it names.

use std::collections::BTreeMap;

use physics_design::ShapeId;

use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::stored::{At, Fields, Record, Stored, Writer, refuse};
use crate::world::PhysicsManager;
use crate::world::scene::Scales;
use crate::world::stored::LoadedIds;

/// Takes what a subsystem [saves](super::Subsystem::save).
#[derive(Debug)]
pub struct SectionWriter<'a> {
    pub(crate) out: &'a mut Writer,
    pub(crate) scales: &'a dyn Scales,
}

impl SectionWriter<'_> {
    /// Writes one field. Give each a name of its own.
    pub fn write<T: Stored>(&mut self, name: &'static str, value: &T) {
        self.out.field(name, value);
    }

    /// Writes the field `list`, with an object for each entity. `save` gives the stored form of a state.
    pub(crate) fn write_per_entity<S, T: Record>(
        &mut self,
        states: &BTreeMap<Entity, S>,
        save: impl Fn(&S) -> T,
    ) {
        self.out.list_field("list", states, |out, (entity, state)| {
            out.object(|out| {
                out.field("entity", entity);
                save(state).write_fields(out);
            });
        });
    }
}

/// Gives a subsystem what it [loads](super::Subsystem::load). An error that it returns names the place in the file.
#[derive(Debug)]
pub struct SectionReader<'a, 'data> {
    pub(crate) fields: &'a mut Fields<'data>,
    /// It has the file's entities and colliders.
    pub(crate) physics: &'a mut PhysicsManager,
    pub(crate) ids: &'a LoadedIds,
}

impl<'data> SectionReader<'_, 'data> {
    /// Reads one field.
    ///
    /// # Errors
    /// If it is missing, or holds something else.
    pub fn read<T: Stored>(&mut self, name: &'static str) -> Result<T, PhysicsError> {
        self.fields.get(name)
    }

    /// Reads a field that older files lack.
    ///
    /// # Errors
    /// If it holds something else.
    pub fn read_or<T: Stored>(&mut self, name: &'static str, default: T) -> Result<T, PhysicsError> {
        self.fields.get_or(name, default)
    }

    /// Whether the file has this entity.
    #[must_use]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.physics.scene().is_alive(entity)
    }

    /// Whether the file has this entity, and that has a collider.
    #[must_use]
    pub fn has_collider(&self, entity: Entity) -> bool {
        self.physics.has_collider(entity)
    }

    /// Reads what `write_per_entity` wrote. `load` checks each entry against the world, and completes it.
    pub(crate) fn read_per_entity<T: Record, S>(
        &mut self,
        mut load: impl FnMut(&mut SectionReader<'_, 'data>, Entity, T) -> Result<S>,
    ) -> Result<BTreeMap<Entity, S>> {
        let mut states = BTreeMap::new();
        self.fields.objects("list", |fields| {
            let entity = self.ids.live(fields.get("entity")?).at("entity")?;
            let saved = T::read_fields(fields)?;
            let state =
                load(&mut SectionReader { fields, physics: self.physics, ids: self.ids }, entity, saved)?;
            states.insert(entity, state).map_or(Ok(()), |_| refuse("it is listed twice").at("entity"))
        })?;
        Ok(states)
    }

    /// Whether an entity and its shape exist or once did. If not, an edit has taken them out of the file.
    pub(crate) fn knows_shape(&self, entity: Entity, shape: ShapeId) -> Result<bool> {
        self.ids.knows_shape(self.physics.colliders(), entity, shape).at("shape")
    }
}
