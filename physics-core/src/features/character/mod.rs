//! The character controller (rules 31, 32, 63 and 64): a kinematic shape that is moved by shape casts.
//!
//! `mover` holds a move in the making, and `slide`, `steps` and `recover` work it out. `walk` adds gravity and the
//! `medium`, `travel`
//! applies the move, and `push` and `crowd` pass it on to others. In the step, `shove` lets bodies push back, `riding`
//! and `belts` follow the ground, and `senses` raises events. The shape is the collider's first, read anew for every move.

mod belts;
mod crowd;
mod definition;
mod form;
mod medium;
mod mover;
mod outcome;
mod planes;
mod push;
mod recover;
mod riding;
mod senses;
mod shove;
mod slide;
mod state;
mod steps;
mod stored;
mod travel;
mod view;
mod walk;

pub use definition::Character;
pub use form::CharacterShape;
pub use outcome::{CharacterHit, CharacterMove, Surface};
pub use view::{CharacterMut, CharacterRef, CharacterView};

use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use crate::world::PhysicsManager;
use crate::world::collider::Collider;
use crate::world::scene::Transform;
use state::{CharacterState, Characters, Footing};

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Characters>();

/// Characters, for a backend with [`Feature::ShapeQueries`].
impl Engine {
    /// Makes an entity a character. It gets a kinematic collider whose first shape is its body; further
    /// shapes, such as triggers, may be added to that, and play no part in its moves.
    ///
    /// # Errors
    /// If the entity has a collider already, a value is out of range, or the backend lacks shape queries.
    pub fn add_character(&mut self, entity: Entity, character: Character) -> Result<(), PhysicsError> {
        self.add_collider(entity, self.character_collider(&character)?)?;
        self.physics_mut()
            .subsystem_mut::<Characters>()
            .records
            .insert(entity, CharacterState::new(character));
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
        self.physics_mut()
            .subsystem_mut::<Characters>()
            .records
            .insert(entity, CharacterState::new(character));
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
        is_character(self.physics(), entity)
    }

    /// All characters, in the order of [`entities`](Self::entities).
    pub fn characters(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<Characters>().into_iter().flat_map(|all| all.records.keys().copied())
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
        self.physics().backend().require(Feature::ShapeQueries)?;
        self.physics().backend().require(Feature::Shape(character.shape.kind()))?;
        character.check()?;
        Ok(character.collider())
    }
}

pub(super) fn is_character(physics: &PhysicsManager, entity: Entity) -> bool {
    physics.subsystem::<Characters>().is_some_and(|all| all.records.contains_key(&entity))
}
