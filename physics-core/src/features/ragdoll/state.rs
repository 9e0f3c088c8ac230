use std::collections::BTreeMap;

use physics_design::{ColliderKind, JointId, Pose, Velocity};

use super::{RagdollMode, RagdollMotors};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, PhysicsError, Result, ensure};
use crate::base::limits::MAX_SPEED;
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::listener::Edit;
use crate::world::scene::{Transform, velocity_between};

#[derive(Clone, Debug, Default)]
pub(super) struct Ragdolls {
    pub(super) records: BTreeMap<Entity, RagdollState>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limb {
    pub(super) entity: Entity,
    /// To its parent.
    pub(super) joint: Option<JointId>,
    /// In the ragdoll's frame.
    pub(super) target: Pose,
    /// Only if it is not that of the ragdoll.
    pub(super) mode: Option<RagdollMode>,
    /// Its share of the motors.
    pub(super) strength: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct RagdollState {
    pub(super) limbs: Vec<Limb>,
    pub(super) mode: RagdollMode,
    pub(super) motors: Option<RagdollMotors>,
}

impl RagdollState {
    pub(super) fn mode_of(&self, limb: &Limb) -> RagdollMode {
        limb.mode.unwrap_or(self.mode)
    }

    fn has_simulated_bones(&self) -> bool {
        self.limbs.iter().any(|limb| self.mode_of(limb) == RagdollMode::Simulated)
    }
}

impl RagdollMode {
    pub(super) fn check_backend(self, physics: &PhysicsManager) -> Result {
        if self == Self::Simulated { physics.backend().require(Feature::Joints) } else { Ok(()) }
    }

    pub(super) fn collider_kind(self) -> ColliderKind {
        match self {
            Self::Animated => ColliderKind::Kinematic,
            Self::Simulated => ColliderKind::Dynamic,
        }
    }
}

impl Subsystem for Ragdolls {
    const NAME: &'static str = "ragdolls";
    const ORDER: i32 = 1300;

    /// Gives each animated bone the velocity that takes it to its target in this step. Unlike a `move_to`, that adds to
    /// whatever the ragdoll's entity does in the same step.
    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let dt = cx.step_length();
        for (&root, record) in &self.records {
            for limb in record.limbs.iter().filter(|limb| record.mode_of(limb) == RagdollMode::Animated) {
                let outcome = limb.animate(cx.physics_mut(), root, dt);
                cx.note_outcome(outcome);
            }
        }
        Ok(())
    }

    fn entity_removed(&mut self, entity: Entity) {
        self.records.remove(&entity);
    }

    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {
        if let Edit::DynamicsRemoved = edit {
            // An animated bone would keep for ever a velocity that was meant for one step.
            for limb in std::mem::take(&mut self.records).into_values().flat_map(|record| record.limbs) {
                _ = physics.collider_mut(limb.entity).and_then(|mut bone| bone.set_velocity(Velocity::ZERO));
            }
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        let simulated = self.records.iter().filter(|(_, record)| record.has_simulated_bones());
        simulated.for_each(|(&entity, _)| need(Handle::Entity(entity), Feature::Joints));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        Some(Self { records: selection.pick(&self.records)? })
    }

    /// A bone that was not copied is as one that has been destroyed.
    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        for (entity, mut record) in copy.records {
            for limb in &mut record.limbs {
                limb.entity = placing.instance().entity(limb.entity).unwrap_or(Entity::LAST);
                limb.joint = limb.joint.and_then(|joint| placing.instance().joint(joint));
            }
            self.records.insert(placing.entity(entity), record);
        }
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records } = self;
        section.write_per_entity(records, RagdollState::clone);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        Ok(Self { records: section.read_per_entity(|_, _, record| Ok(record))? })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(
            self.records.keys().all(|&entity| physics.scene().is_alive(entity)),
            "a ragdoll has outlived its entity"
        );
        Ok(())
    }
}

impl Limb {
    pub(super) fn world_target(&self, root: &Transform) -> Pose {
        (*root * Transform::from(self.target)).pose()
    }

    fn animate(&self, physics: &mut PhysicsManager, root: Entity, dt: f32) -> Result<(), PhysicsError> {
        if !physics.collider(self.entity).is_ok_and(|bone| bone.kind() == ColliderKind::Kinematic) {
            return Ok(());
        }
        let (from, to) = (
            physics.world_transform(self.entity)?.pose(),
            self.world_target(&physics.world_transform(root)?),
        );
        // Chasing the last bits of rounding would keep whatever it touches awake.
        let rounding = 1e-6 * (1.0 + to.position.abs().max_element());
        let has_arrived = from.position.abs_diff_eq(to.position, rounding)
            && (to.rotation * from.rotation.conjugate()).xyz().length() < 1e-6;
        let velocity = velocity_between(from, to, dt);
        let moves = !has_arrived && check::is_within(velocity.linear, MAX_SPEED);
        physics.collider_mut(self.entity)?.set_velocity(if moves { velocity } else { Velocity::ZERO })
    }
}
