//! How joints follow the steps and the edits of the world.

use physics_design::JointId;
use physics_design::glam::Vec3;

use super::{JointKind, JointState, Joints};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::collider::Exclusion;
use crate::world::listener::{Edit, Phase};

impl Subsystem for Joints {
    const NAME: &'static str = "joints";
    const ORDER: i32 = 1100;

    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {
        if phase == Phase::AfterMotion {
            self.break_overloaded(cx);
        }
    }

    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {
        match *edit {
            Edit::ColliderUploaded(entity) => self.for_each_on(physics, entity, Self::sync),
            Edit::Placed { entity, before } if before.scale != physics.scene().world(entity).scale => {
                self.for_each_on(physics, entity, Self::sync);
            }
            Edit::WithdrawingCollider(entity) => self.for_each_on(physics, entity, Self::withdraw),
            Edit::RemovingCollider(entity) => self.for_each_on(physics, entity, Self::discard),
            Edit::BackendReplaced => self.upload_all(physics),
            Edit::DynamicsRemoved => *self = Self::default(),
            _ => {}
        }
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for JointState { definition, connected, .. } in self.records.values_mut() {
            if definition.kind == JointKind::Pulley {
                definition.pulleys.iter_mut().for_each(&mut *visit);
            } else if connected.is_none() {
                definition.connected_anchor.iter_mut().for_each(&mut *visit);
            }
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        for (id, record) in self.iter() {
            if !record.is_of_ragdoll {
                need(Handle::Joint(id), Feature::Joints);
            }
            if record.definition.kind.is_transmission() {
                need(Handle::Joint(id), Feature::Transmissions);
            }
        }
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        super::copy::take(self, selection)
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        super::copy::place(self, &copy, placing);
    }

    /// Once there has been a joint, the ids that the next ones get have to be saved.
    fn is_empty(&self) -> bool {
        self.records.generation(0).is_none()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        super::stored::save(self, section);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        super::stored::load(section)
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        self.records.validate("joints")?;
        let (colliders, mut ends, mut breakable) = (physics.colliders(), 0, 0);
        for (id, record) in self.iter() {
            let is_attached = |end| physics.has_collider(end) && self.by_entity.contains(&(end, id));
            ensure!(record.ends().all(is_attached), "an end of {id:?} has no collider, or does not list it");
            ensure!(
                record.in_backend
                    == (record.belongs_in_backend(colliders) && physics.supports(Feature::Joints)),
                "{id:?} is wrongly in or out of the backend"
            );
            let can_break = record.in_backend && record.can_break();
            ensure!(
                self.breakable.contains(&id) == can_break,
                "{id:?} is wrongly listed as able to break, or not"
            );
            if let Some(other) = record.connected {
                let is_excluded = colliders.is_excluded(record.entity, other, Exclusion::Jointed);
                ensure!(
                    is_excluded == self.excludes(record.entity, other),
                    "the ends of {id:?} wrongly collide, or do not"
                );
            }
            (ends, breakable) = (ends + record.ends().count(), breakable + usize::from(can_break));
        }
        ensure!(
            (ends, breakable) == (self.by_entity.len(), self.breakable.len()),
            "a removed joint is still listed"
        );
        Ok(())
    }
}

impl Joints {
    fn for_each_on<R>(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        act: fn(&mut Self, &mut PhysicsManager, JointId) -> R,
    ) {
        for id in self.attached_to(entity).collect::<Vec<_>>() {
            act(self, physics, id);
        }
    }
}
