//! The character controller (rules 31 and 32): a kinematic capsule that is moved by shape casts.
//!
//! `mover` holds a move in the making, and `slide`, `steps` and `recover` work it out. `view` applies it, and
//! `riding` does what falls to the step. The capsule is the collider's first shape, read anew for every move.

mod definition;
mod mover;
mod outcome;
mod planes;
mod push;
mod recover;
mod riding;
mod slide;
mod steps;
mod view;

use std::collections::BTreeMap;

use physics_design::ShapeKind;
use physics_design::glam::Vec3;

pub use definition::Character;
pub use outcome::{CharacterHit, CharacterMove, Surface};
pub(crate) use riding::{after_motion, before_step};
pub use view::{CharacterMut, CharacterRef, CharacterView};

use crate::collider::Collider;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::{Feature, PhysicsError};
use crate::query::Penetration;
use crate::scene::Transform;
use crate::usage;

#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    /// Each of these entities has a collider.
    pub(crate) records: BTreeMap<Entity, CharacterRecord>,
    /// Those that the backend is moving ahead with their ground. Empty between steps.
    anticipated: Vec<Entity>,
    /// Kept only for its memory.
    penetrations: Vec<Penetration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CharacterRecord {
    pub(crate) definition: Character,
    /// What falling, jumping and the platform that it left add to its walk, in m/s.
    pub(crate) air_velocity: Vec3,
    pub(crate) footing: Option<Footing>,
    /// How much it has pushed since the last step, in N s.
    pub(crate) impulse_spent: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footing {
    pub(crate) ground: CharacterHit,
    /// Where the character was then. Anywhere else, it has been teleported off that ground.
    pub(crate) position: Vec3,
}

impl Characters {
    pub(crate) fn forget(&mut self, entity: Entity) {
        self.records.remove(&entity);
    }

    fn record_mut(&mut self, entity: Entity) -> &mut CharacterRecord {
        self.records.get_mut(&entity).expect("the character has been checked")
    }
}

impl CharacterRecord {
    pub(crate) fn new(definition: Character) -> Self {
        usage::CHARACTERS.note();
        Self { definition, air_velocity: Vec3::ZERO, footing: None, impulse_spent: 0.0 }
    }

    /// Its ground, if that is still there and the character, now at `position`, has not been taken off it.
    fn ground(&self, engine: &Engine, position: Vec3) -> Option<CharacterHit> {
        let footing =
            self.footing.filter(|footing| footing.position.distance(position) <= self.definition.skin)?;
        let shape = engine.physics.world.colliders.get_shape(footing.ground.shape)?;
        (shape.is_linked && !shape.definition.is_trigger).then_some(footing.ground)
    }
}

/// Characters, for a backend with [`Feature::ShapeQueries`].
impl Engine {
    /// Makes an entity a character. It gets a kinematic collider whose first shape is the capsule; further
    /// shapes, such as triggers, may be added to that, and play no part in its moves.
    ///
    /// # Errors
    /// If the entity has a collider already, a value is out of range, or the backend lacks shape queries.
    pub fn add_character(&mut self, entity: Entity, character: Character) -> Result<(), PhysicsError> {
        self.add_collider(entity, self.character_collider(&character)?)?;
        self.controls.characters.records.insert(entity, CharacterRecord::new(character));
        Ok(())
    }

    /// Creates an entity that is a character, with its feet at `transform`: both, or neither.
    ///
    /// # Errors
    /// As [`create_entity`](Self::create_entity) and [`add_character`](Self::add_character).
    pub fn spawn_character(
        &mut self,
        transform: Transform,
        character: Character,
    ) -> Result<Entity, PhysicsError> {
        let entity = self.spawn(transform, self.character_collider(&character)?)?;
        self.controls.characters.records.insert(entity, CharacterRecord::new(character));
        Ok(entity)
    }

    /// Removes an entity's character along with its collider, and returns its definition.
    ///
    /// # Errors
    /// If the entity is no character.
    pub fn remove_character(&mut self, entity: Entity) -> Result<Character, PhysicsError> {
        let definition = self.character(entity)?.definition();
        self.remove_collider(entity).map(|_| definition)
    }

    /// Whether the entity exists and is a character.
    #[must_use]
    pub fn has_character(&self, entity: Entity) -> bool {
        self.controls.characters.records.contains_key(&entity)
    }

    /// All characters, in the order of [`entities`](Self::entities).
    pub fn characters(&self) -> impl Iterator<Item = Entity> {
        self.controls.characters.records.keys().copied()
    }

    /// A character, to read.
    ///
    /// # Errors
    /// If the entity is no character.
    pub fn character(&self, entity: Entity) -> Result<CharacterRef<'_>, PhysicsError> {
        CharacterView::new(self, entity)
    }

    /// A character, to move and edit.
    ///
    /// # Errors
    /// If the entity is no character.
    pub fn character_mut(&mut self, entity: Entity) -> Result<CharacterMut<'_>, PhysicsError> {
        CharacterView::new(self, entity)
    }

    fn character_collider(&self, character: &Character) -> Result<Collider, PhysicsError> {
        self.physics.backend.require(Feature::ShapeQueries)?;
        self.physics.backend.require(Feature::Shape(ShapeKind::Capsule))?;
        character.check()?;
        Ok(Collider::new_kinematic().with_shape(character.capsule()))
    }
}
