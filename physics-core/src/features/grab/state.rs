use std::collections::BTreeMap;

use physics_design::glam::Vec3;

use super::Grab;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::stored::stored_fields;
use crate::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
use crate::world::PhysicsManager;
use crate::world::listener::Edit;

/// A grab stays recorded while its body is not dynamic, and does nothing until it is again. So it needs nothing of a
/// backend by itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Grabs {
    /// Each of these entities has a collider.
    pub(super) records: BTreeMap<Entity, GrabState>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GrabState {
    pub(super) grab: Grab,
    /// In the body's frame, in metres.
    pub(super) anchor: Vec3,
    /// In world space.
    pub(super) target: Vec3,
}

stored_fields!(struct GrabState { anchor = Vec3::ZERO, target, #[flatten] grab });

stored_fields! {
    struct Grab, checked by Grab::checked {
        frequency = 5.0,
        damping_ratio = 1.0,
        max_acceleration = 1000.0,
        angular_damping = 5.0,
    }
}

impl Subsystem for Grabs {
    const NAME: &'static str = "grabs";
    const ORDER: i32 = 1400;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let dt = cx.step_length();
        for (&entity, record) in &self.records {
            let outcome = record.pull(cx.physics_mut(), entity, dt);
            cx.note_outcome(outcome);
        }
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.records.remove(&entity);
    }

    fn on_edit(&mut self, _: &mut PhysicsManager, edit: &Edit) {
        if let Edit::DynamicsRemoved = edit {
            self.records.clear();
        }
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.records.values_mut().for_each(|record| visit(&mut record.target));
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records } = self;
        section.write_per_entity(records, GrabState::clone);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let records = section.read_per_entity(|section, entity, record: GrabState| {
            section.physics.collider(entity)?;
            check::finite("anchor", record.anchor)?;
            check::position("target", record.target).map(|_| record)
        })?;
        Ok(Self { records })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(self.records.keys().all(|&entity| physics.has_collider(entity)), "a grab has no collider");
        Ok(())
    }
}
