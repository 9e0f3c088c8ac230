//! All vehicles, and what a step does for each.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;

use super::VehicleState;
use super::parking::{is_load_still, time_to_sleep, try_to_park};
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;
use crate::world::listener::Edit;

/// A sleeping vehicle wakes when the ground under a wheel has moved by this much, in metres.
const WAKING_CHANGE: f32 = 1e-3;

/// A vehicle stays recorded while its body is not dynamic, and does nothing until it is again. So it needs nothing of
/// a backend by itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Vehicles {
    /// Each of these entities has a collider.
    pub(super) records: BTreeMap<Entity, VehicleState>,
}

impl Subsystem for Vehicles {
    const NAME: &'static str = "vehicles";
    const ORDER: i32 = 1600;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let dt = cx.step_length();
        self.for_each_active(cx, |record, physics, entity| record.apply_wheels(physics, entity, dt));
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        let (dt, mut parked) = (cx.step_length(), Vec::new());
        self.for_each_active(cx, |record, physics, entity| {
            parked.extend(record.settle(physics, entity, dt)?.then_some(entity));
            Ok(())
        });
        for entity in parked {
            let outcome = try_to_park(cx.physics_mut(), self, entity);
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
        for wheel in self.records.values_mut().flat_map(|record| &mut record.wheels) {
            wheel.contact.iter_mut().for_each(|contact| visit(&mut contact.point));
        }
    }

    /// Its wheels find their own ground in the next step.
    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        let mut records = selection.pick(&self.records)?;
        for record in records.values_mut() {
            record.wheels.iter_mut().for_each(|wheel| (wheel.contact, wheel.force) = (None, Vec3::ZERO));
            record.still_time = 0.0;
        }
        Some(Self { records })
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        self.records
            .extend(copy.records.into_iter().map(|(entity, record)| (placing.entity(entity), record)));
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records } = self;
        section.write_per_entity(records, super::stored::save);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        Ok(Self { records: section.read_per_entity(super::stored::load)? })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        for (&entity, record) in &self.records {
            ensure!(physics.has_collider(entity), "the vehicle {entity:?} has no collider");
            ensure!(
                record.wheels.len() == record.definition.wheels.len(),
                "a wheel of {entity:?} has no state"
            );
            let gearbox = record.definition.drive_train.as_ref().map(|train| &train.gearbox);
            ensure!(
                gearbox.is_none_or(|gearbox| gearbox.check_gear(record.transmission.gear).is_ok()),
                "{entity:?} is in a gear that it does not have"
            );
            ensure!(
                record.transmission.engine_rpm.is_finite(),
                "the engine of {entity:?} has no finite speed"
            );
        }
        Ok(())
    }
}

impl Vehicles {
    /// In order of entity.
    fn for_each_active(
        &mut self,
        cx: &mut Context<'_>,
        mut act: impl FnMut(&mut VehicleState, &mut PhysicsManager, Entity) -> Result,
    ) {
        for (&entity, record) in &mut self.records {
            if cx.physics().scene().is_active(entity) {
                let outcome = act(record, cx.physics_mut(), entity);
                cx.note_outcome(outcome);
            }
        }
    }
}

impl VehicleState {
    /// Wakes the chassis if there is a reason, and applies the wheels' forces.
    fn apply_wheels(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) -> Result {
        let change = self.find_ground(physics, entity)?;
        let is_awake = |ground| physics.colliders().is_dynamic(ground) && !is_sleeping(physics, ground);
        if is_sleeping(physics, entity) {
            if change <= WAKING_CHANGE && self.may_rest(physics) && !self.grounds().any(is_awake) {
                return Ok(());
            }
            physics.collider_mut(entity)?.set_sleeping(false)?;
        }
        let turn = self.steer(physics, entity, dt)?;
        let body = physics.colliders().record(entity).body();
        if body.push != Wrench::ZERO {
            self.still_time = 0.0;
        }
        let mass = physics.collider(entity)?.mass();
        if physics.colliders().is_dynamic(entity) && mass.is_finite() {
            self.drive(physics, entity, mass, turn, dt)
        } else {
            Ok(())
        }
    }

    /// Sets the wheels on the ground where the step has left the chassis. Returns whether it has been still for long
    /// enough to sleep.
    fn settle(&mut self, physics: &PhysicsManager, entity: Entity, dt: f32) -> Result<bool> {
        if is_sleeping(physics, entity) {
            return Ok(false);
        }
        self.find_ground(physics, entity)?;
        let mut due = time_to_sleep(physics, entity).filter(|_| self.may_rest(physics));
        if due.is_some() && !is_load_still(physics, entity)? {
            due = None;
        }
        self.still_time = due.map_or(0.0, |_| self.still_time + dt);
        let is_due = due.is_some_and(|due| self.still_time >= due);
        if is_due {
            self.still_time = 0.0;
        }
        Ok(is_due)
    }
}

fn is_sleeping(physics: &PhysicsManager, entity: Entity) -> bool {
    physics.colliders().record(entity).body().is_sleeping
}
