use std::ops::Deref;

use physics_design::{JointId, OrientationMotor, Pose, Spring};

use super::build::{friction, pass_through_root};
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
    engine: E,
    entity: Entity,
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

    /// What moves the bones.
    #[must_use]
    pub fn mode(&self) -> RagdollMode {
        self.record().mode
    }

    /// Its muscles; `None` if it is limp.
    #[must_use]
    pub fn motors(&self) -> Option<RagdollMotors> {
        self.record().motors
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

    fn record(&self) -> &RagdollState {
        &self.engine.physics().subsystem::<Ragdolls>().expect("the ragdoll has been checked").records
            [&self.entity]
    }

    fn limb(&self, name: &str) -> Option<&Limb> {
        self.record().limbs.iter().find(|limb| self.engine.name(limb.entity) == Ok(name))
    }

    fn transform(&self) -> Transform {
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
        self.edit(|record| record.limbs.iter_mut().zip(pose).for_each(|(limb, pose)| limb.target = pose))
    }

    /// Switches between animation and simulation.
    ///
    /// Simulated bones carry on with the velocity that the last step gave them. Animated ones stay where they
    /// are, which becomes the target pose: blend from there to get up.
    ///
    /// # Errors
    /// If a bone has been given a shape that a dynamic body cannot have.
    pub fn set_mode(&mut self, mode: RagdollMode) -> Result<(), PhysicsError> {
        if mode == self.mode() {
            return Ok(());
        }
        let bones: Vec<Entity> =
            self.bones().into_iter().filter(|&bone| self.engine.has_collider(bone)).collect();

        bones.iter().try_for_each(|&bone| self.engine.physics().check_kind(bone, mode.collider_kind()))?;
        if mode == RagdollMode::Animated {
            self.set_target_pose(&self.pose())?;
        }
        pass_through_root(self.engine, self.entity, &bones)?;
        for bone in bones {
            self.engine.collider_mut(bone)?.set_kind(mode.collider_kind())?;
        }
        self.edit(|record| record.mode = mode)
    }

    /// Gives it muscles, or with `None`, lets it go limp. They replace the joints' orientation motors.
    ///
    /// # Errors
    /// If a figure is negative.
    pub fn set_motors(&mut self, motors: Option<RagdollMotors>) -> Result<(), PhysicsError> {
        if let Some(motors) = motors {
            motors.check()?;
        } else if self.motors().is_some() {
            for limb in self.record().limbs.clone() {
                if let Some(id) = limb.joint {
                    self.set_joint_motor(id, friction(self.engine, limb.entity))?;
                }
            }
        }
        self.edit(|record| record.motors = motors)
    }

    /// Edits the record, and aims the motors anew.
    fn edit(&mut self, edit: impl FnOnce(&mut RagdollState)) -> Result<(), PhysicsError> {
        self.engine.physics_mut().subsystem_mut::<Ragdolls>().records.get_mut(&self.entity).map(edit);
        let Some(motors) = self.motors() else { return Ok(()) };
        let spring = Spring::from_frequency(motors.frequency, motors.damping_ratio);
        for index in 0..self.record().limbs.len() {
            let limb = self.record().limbs[index];
            if let (Some(id), Some(target)) = (limb.joint, self.joint_target(&limb)) {
                self.set_joint_motor(
                    id,
                    Some(OrientationMotor::new(target.rotation, spring).with_max_torque(motors.max_torque)),
                )?;
            }
        }
        Ok(())
    }

    /// How the limb's joint frame lies in its parent's when both are at their targets.
    fn joint_target(&self, limb: &Limb) -> Option<Pose> {
        let joint = self.engine.joint(limb.joint?).ok()?;
        let parent = joint.connected()?;
        let parent = self.record().limbs.iter().find(|other| other.entity == parent)?;
        let [own, connected] = joint.local_frames();
        // Only the mirroring of the ragdoll's entity matters, and leaving out the rest gives the same bits for
        // the same pose wherever it is, so that setting that pose again wakes nothing.
        let frame = Transform::IDENTITY.with_scale(self.transform().scale);
        Some((limb.world_target(&frame) * own).relative_to(parent.world_target(&frame) * connected))
    }

    /// Passes over a joint that has been removed.
    fn set_joint_motor(&mut self, id: JointId, motor: Option<OrientationMotor>) -> Result<(), PhysicsError> {
        self.engine.joint_mut(id).map_or(Ok(()), |mut joint| joint.set_orientation_motor(motor))
    }
}

impl RagdollMotors {
    pub(super) fn check(&self) -> Result<(), PhysicsError> {
        check::in_range("motor frequency", self.frequency, 0.0..=1e4)?;
        check::in_range("motor damping_ratio", self.damping_ratio, 0.0..=1e4)?;
        check::non_negative("motor max_torque", self.max_torque).map(drop)
    }
}
