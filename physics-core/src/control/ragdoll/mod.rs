//! Ragdolls. The bones are ordinary entities, children of the ragdoll's, so they are teleported, disabled and
//! destroyed with it. The game may also destroy one, or its joint, and the rest carries on.

mod build;
mod definition;
mod humanoid;
mod view;

use physics_design::{ColliderKind, JointId, Pose, Velocity};

pub use definition::{Bone, Ragdoll, RagdollMode, RagdollMotors};
pub use view::{RagdollMut, RagdollRef, RagdollView};

use crate::check;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::limits::MAX_SPEED;
use crate::manager::Parent;
use crate::scene::{Transform, velocity_between};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limb {
    pub(crate) entity: Entity,
    /// To its parent.
    pub(crate) joint: Option<JointId>,
    /// In the ragdoll's frame.
    pub(crate) target: Pose,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RagdollRecord {
    pub(crate) limbs: Vec<Limb>,
    pub(crate) mode: RagdollMode,
    pub(crate) motors: Option<RagdollMotors>,
}

impl RagdollMode {
    fn collider_kind(self) -> ColliderKind {
        match self {
            Self::Animated => ColliderKind::Kinematic,
            Self::Simulated => ColliderKind::Dynamic,
        }
    }
}

/// Ragdolls, for a backend with joints.
impl Engine {
    /// Gives an entity a ragdoll, whose bones become its children in their rest pose.
    ///
    /// # Errors
    /// If the entity has one already, the backend lacks joints, or a bone is not valid, has a name twice or names
    /// a parent that is missing. Nothing is then made.
    pub fn add_ragdoll(&mut self, entity: Entity, ragdoll: Ragdoll) -> Result<(), PhysicsError> {
        self.checked(entity)?;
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
        self.controls.ragdolls.remove(&entity);
        Ok(())
    }

    /// Whether the entity exists and has a ragdoll.
    #[must_use]
    pub fn has_ragdoll(&self, entity: Entity) -> bool {
        self.controls.ragdolls.contains_key(&entity)
    }

    /// All entities with a ragdoll, in the order of [`entities`](Self::entities).
    pub fn ragdolls(&self) -> impl Iterator<Item = Entity> {
        self.controls.ragdolls.keys().copied()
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

/// Gives each animated bone the velocity that takes it to its target in this step. Unlike a `move_to`, that adds
/// to whatever the ragdoll's entity does in the same step.
pub(super) fn animate(engine: &mut Engine, dt: f32) {
    let ragdolls = std::mem::take(&mut engine.controls.ragdolls);
    for (&root, record) in ragdolls.iter().filter(|(_, record)| record.mode == RagdollMode::Animated) {
        for limb in &record.limbs {
            let outcome = limb.animate(engine, root, dt);
            engine.note_outcome(outcome);
        }
    }
    engine.controls.ragdolls = ragdolls;
}

impl Limb {
    fn world_target(&self, root: &Transform) -> Pose {
        (*root * Transform::from(self.target)).pose()
    }

    fn animate(&self, engine: &mut Engine, root: Entity, dt: f32) -> Result<(), PhysicsError> {
        if !engine.collider(self.entity).is_ok_and(|bone| bone.kind() == ColliderKind::Kinematic) {
            return Ok(());
        }
        let (from, to) =
            (engine.world_transform(self.entity)?.pose(), self.world_target(&engine.world_transform(root)?));
        // Chasing the last bits of rounding would keep whatever it touches awake.
        let rounding = 1e-6 * (1.0 + to.position.abs().max_element());
        let has_arrived = from.position.abs_diff_eq(to.position, rounding)
            && (to.rotation * from.rotation.conjugate()).xyz().length() < 1e-6;
        let velocity = velocity_between(from, to, dt);
        let moves = !has_arrived && check::is_within(velocity.linear, MAX_SPEED);
        engine.collider_mut(self.entity)?.set_velocity(if moves { velocity } else { Velocity::ZERO })
    }
}
