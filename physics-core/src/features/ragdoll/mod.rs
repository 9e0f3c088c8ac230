//! Ragdolls. The bones are ordinary entities, children of the ragdoll's, so they are teleported, disabled and
//! destroyed with it. The game may also destroy one, or its joint, and the rest carries on.

mod build;
mod definition;
mod humanoid;
mod modes;
mod muscles;
mod state;
mod stored;
mod view;

pub use definition::{Bone, Ragdoll, RagdollMode, RagdollMotors};
pub use view::{RagdollMut, RagdollRef, RagdollView};

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::world::manager::Parent;
use crate::world::scene::Transform;
use state::{Limb, RagdollState, Ragdolls};

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Ragdolls>();

/// Ragdolls. Simulated bones need a backend with joints, and animated ones only capsules.
impl Engine {
    /// Gives an entity a ragdoll, whose bones become its children in their rest pose.
    ///
    /// # Errors
    /// If the entity has one already, a bone is to be simulated and the backend lacks joints, or a bone is not valid,
    /// has a name twice or names a parent that is missing. Nothing is then made.
    pub fn add_ragdoll(&mut self, entity: Entity, ragdoll: Ragdoll) -> Result<(), PhysicsError> {
        self.physics().checked(entity)?;
        if self.has_ragdoll(entity) {
            return Err(PhysicsError::HasRagdoll(entity));
        }
        build::build(self, Parent::Existing(entity), self.world_transform(entity)?.scale, ragdoll).map(drop)
    }

    /// Creates an entity with a ragdoll: all, or nothing.
    ///
    /// # Errors
    /// As [`create_entity`](Self::create_entity) and [`add_ragdoll`](Self::add_ragdoll).
    pub fn spawn_ragdoll(&mut self, transform: Transform, ragdoll: Ragdoll) -> Result<Entity, PhysicsError> {
        build::build(self, Parent::New(transform), transform.checked()?.scale, ragdoll)
    }

    /// Removes an entity's ragdoll, and destroys the bones that are still its children.
    ///
    /// # Errors
    /// If the entity has no ragdoll.
    pub fn remove_ragdoll(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        for bone in self.ragdoll(entity)?.bones() {
            if self.parent(bone) == Ok(Some(entity)) {
                self.destroy_entity(bone)?;
            }
        }
        self.physics_mut().subsystem_mut::<Ragdolls>().records.remove(&entity);
        Ok(())
    }

    /// Whether the entity exists and has a ragdoll.
    #[must_use]
    pub fn has_ragdoll(&self, entity: Entity) -> bool {
        self.physics().subsystem::<Ragdolls>().is_some_and(|all| all.records.contains_key(&entity))
    }

    /// All entities with a ragdoll, in the order of [`entities`](Self::entities).
    pub fn ragdolls(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<Ragdolls>().into_iter().flat_map(|all| all.records.keys().copied())
    }

    /// An entity's ragdoll, to read.
    ///
    /// # Errors
    /// If the entity has no ragdoll.
    pub fn ragdoll(&self, entity: Entity) -> Result<RagdollRef<'_>, PhysicsError> {
        RagdollView::new(self, entity)
    }

    /// An entity's ragdoll, to read and edit.
    ///
    /// # Errors
    /// If the entity has no ragdoll.
    pub fn ragdoll_mut(&mut self, entity: Entity) -> Result<RagdollMut<'_>, PhysicsError> {
        RagdollView::new(self, entity)
    }
}
