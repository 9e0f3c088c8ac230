use std::ops::Deref;

use physics_design::{JointId, Pose};

use super::{Limb, RagdollMode, RagdollMotors, RagdollState, Ragdolls};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::world::scene::Transform;

/// A live ragdoll, from [`Engine::ragdoll`] or, with the setters too, [`Engine::ragdoll_mut`].
///
/// A pose has one [`Pose`] for each bone, in the order of the definition: where the bone's head is, and how it is
/// turned from rest, both in the frame of the ragdoll's entity.
#[derive(Clone, Copy, Debug)]
pub struct RagdollView<E> {
    pub(super) engine: E,
    pub(super) entity: Entity,
}

/// A ragdoll to read.
pub type RagdollRef<'a> = RagdollView<&'a Engine>;

/// A ragdoll to read and edit.
pub type RagdollMut<'a> = RagdollView<&'a mut Engine>;

impl<E: Deref<Target = Engine>> RagdollView<E> {
    pub(super) fn new(engine: E, entity: Entity) -> Result<Self, PhysicsError> {
        engine.physics().checked(entity)?;
        if !engine.has_ragdoll(entity) {
            return Err(PhysicsError::NoRagdoll(entity));
        }
        Ok(Self { engine, entity })
    }

    /// The entity whose children the bones are.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The bones' entities. One that has been destroyed keeps its place.
    #[must_use]
    pub fn bones(&self) -> Vec<Entity> {
        self.record().limbs.iter().map(|limb| limb.entity).collect()
    }

    /// The entity of the bone called `name`.
    #[must_use]
    pub fn bone(&self, name: &str) -> Option<Entity> {
        self.limb(name).map(|limb| limb.entity)
    }

    /// The joint between the bone called `name` and its parent.
    #[must_use]
    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.limb(name)?.joint
    }

    /// What moves the bones, but for those with [a mode of their own](Self::bone_mode).
    #[must_use]
    pub fn mode(&self) -> RagdollMode {
        self.record().mode
    }

    /// Its muscles; `None` if it is limp.
    #[must_use]
    pub fn motors(&self) -> Option<RagdollMotors> {
        self.record().motors
    }

    /// What moves the bone called `name`.
    ///
    /// # Errors
    /// If it has no such bone.
    pub fn bone_mode(&self, name: &str) -> Result<RagdollMode, PhysicsError> {
        Ok(self.record().mode_of(&self.record().limbs[self.place_of(name)?]))
    }

    /// The share of the motors that the bone called `name` has.
    ///
    /// # Errors
    /// If it has no such bone.
    pub fn bone_strength(&self, name: &str) -> Result<f32, PhysicsError> {
        Ok(self.record().limbs[self.place_of(name)?].strength)
    }

    /// Where the bones are now. One that has been destroyed is at its target.
    #[must_use]
    pub fn pose(&self) -> Vec<Pose> {
        let root = self.transform();
        let local = |limb: &Limb| match self.engine.world_transform(limb.entity) {
            Ok(world) => root.localize(&world, &Transform::from(limb.target)).pose(),
            Err(_) => limb.target,
        };
        self.record().limbs.iter().map(local).collect()
    }

    /// Where the bones should be: at first, the rest pose.
    #[must_use]
    pub fn target_pose(&self) -> Vec<Pose> {
        self.record().limbs.iter().map(|limb| limb.target).collect()
    }

    /// Whether it is simulated, and all of it sleeps.
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.record()
            .limbs
            .iter()
            .filter_map(|limb| self.engine.collider(limb.entity).ok())
            .all(|bone| bone.is_sleeping())
    }

    pub(super) fn record(&self) -> &RagdollState {
        &self.engine.physics().subsystem::<Ragdolls>().expect("the ragdoll has been checked").records
            [&self.entity]
    }

    fn limb(&self, name: &str) -> Option<&Limb> {
        self.record().limbs.iter().find(|limb| self.engine.name(limb.entity) == Ok(name))
    }

    /// Where the bone called `name` is in a pose.
    pub(super) fn place_of(&self, name: &str) -> Result<usize, PhysicsError> {
        let names = || self.record().limbs.iter().map(|limb| self.engine.name(limb.entity).ok());
        names().position(|it| it == Some(name)).ok_or_else(|| {
            let known: Vec<&str> = names().flatten().collect();
            PhysicsError::invalid(
                "the bone",
                name,
                format_args!("one of the ragdoll's: {}", known.join(", ")),
            )
        })
    }

    /// The same for that bone and all that hang on it, by joints that have not been removed.
    pub(super) fn branch_of(&self, name: &str) -> Result<Vec<usize>, PhysicsError> {
        let (limbs, mut branch, mut visited) = (&self.record().limbs, vec![self.place_of(name)?], 0);
        let parents: Vec<_> =
            limbs.iter().map(|limb| self.engine.joint(limb.joint?).ok()?.connected()).collect();
        while let Some(&parent) = branch.get(visited) {
            for child in (0..limbs.len()).filter(|&child| parents[child] == Some(limbs[parent].entity)) {
                // An edited file may have a cycle.
                if !branch.contains(&child) {
                    branch.push(child);
                }
            }
            visited += 1;
        }
        Ok(branch)
    }

    pub(super) fn transform(&self) -> Transform {
        *self.engine.physics().scene().world(self.entity)
    }
}

impl RagdollMut<'_> {
    /// Sets the pose that animated bones reach in the next step, and that motors pull towards.
    ///
    /// # Errors
    /// Unless there is one valid pose for each bone.
    pub fn set_target_pose(&mut self, pose: &[Pose]) -> Result<(), PhysicsError> {
        let bones = self.record().limbs.len();
        if pose.len() != bones {
            return Err(PhysicsError::invalid(
                "the length of the pose",
                pose.len(),
                format_args!("{bones}, one for each bone"),
            ));
        }
        let pose = pose.iter().map(|&pose| check::pose(pose)).collect::<Result<Vec<_>, _>>()?;
        self.record_mut().limbs.iter_mut().zip(pose).for_each(|(limb, pose)| limb.target = pose);
        self.aim_motors()
    }

    pub(super) fn record_mut(&mut self) -> &mut RagdollState {
        let records = &mut self.engine.physics_mut().subsystem_mut::<Ragdolls>().records;
        records.get_mut(&self.entity).expect("the ragdoll has been checked")
    }
}
