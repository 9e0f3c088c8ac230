//! All soft bodies, and how they follow the steps and the edits of the world.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::SoftState;
use super::check::check_particles;
use super::holders::Holders;
use super::step::{Holds, send_strides};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::base::limits::MAX_COORDINATE;
use crate::features::volume::Exposure;
use crate::stored::{At, refuse};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::event::Pair;
use crate::world::listener::{Edit, Pairs, Phase};

#[derive(Clone, Debug, Default)]
pub(super) struct SoftBodies {
    pub(super) records: BTreeMap<Entity, SoftState>,
    pub(super) holders: Holders,
    /// What the bodies with events touched at the end of the last step, in order of key. A soft body is the second
    /// side, unless both are.
    pub(super) pairs: Vec<Pair>,
    /// What they touch in this one. Empty between steps.
    pub(super) found: Vec<Pair>,
    // These are kept only for their memory.
    holds: Holds,
    forces: Vec<Vec3>,
    exposure: Exposure,
}

impl Subsystem for SoftBodies {
    const FOLLOWS_TELEPORTS: bool = true;
    const NAME: &'static str = "soft_bodies";
    const ORDER: i32 = 1200;

    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {
        let dt = cx.step_length();
        if phase == Phase::AfterBodyEvents {
            self.find_contacts(cx.physics(), cx.step_number());
        } else if phase == Phase::BeforeSimulation && !self.records.is_empty() {
            send_strides(cx.physics_mut());
        }
        for record in self.records.values_mut().filter(|record| record.in_backend) {
            if phase == Phase::BeforeSimulation {
                record.apply_inputs(
                    cx.physics_mut(),
                    dt,
                    &mut self.holds,
                    &mut self.forces,
                    &mut self.exposure,
                );
            } else if phase == Phase::AfterBodyEvents
                && let Some(event) = record.absorb(cx.physics_mut())
            {
                cx.push_body_event(record.entity, event);
            }
        }
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        self.find_overlaps(cx.physics(), cx.step_number());
        self.raise_events(cx);
        Ok(())
    }

    fn pairs(&self) -> Pairs<'_> {
        Pairs(&self.pairs)
    }

    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {
        match *edit {
            Edit::Placed { entity, ref before } => {
                self.records.get_mut(&entity).into_iter().for_each(|it| it.follow_entity(physics, before))
            }
            Edit::ActiveChanged(entity) => {
                self.records.get_mut(&entity).into_iter().for_each(|it| it.upload(physics))
            }
            Edit::DestroyingEntity(entity) => {
                self.relabel(physics, entity);
                self.discard(physics, entity);
            }
            // The next step attaches to it again if it is back.
            Edit::WithdrawingCollider(collider) => {
                for body in self.holders.held_by(collider) {
                    self.records[&body].send_attachments(physics, Some(collider));
                }
            }
            Edit::LayersChanged => {
                for record in self.records.values_mut().filter(|record| record.in_backend) {
                    if physics.colliders().narrowed(record.settings.filter) != record.backend_filter {
                        record.upload(physics);
                    }
                }
            }
            Edit::BackendReplaced => {
                self.records.values_mut().for_each(|record| record.upload_unnoticed(physics))
            }
            Edit::DynamicsRemoved => {
                *self = Self { pairs: std::mem::take(&mut self.pairs), ..Self::default() }
            }
            _ => {}
        }
    }

    fn collider_removed(&mut self, entity: Entity) {
        for body in self.holders.held_by(entity) {
            let Some(record) = self.records.get_mut(&body) else { continue };
            let released: Vec<_> =
                record.holds.extract_if(.., |hold| hold.collider == Some(entity)).collect();
            self.holders.remove(body, &released);
        }
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for record in self.records.values_mut() {
            record.particles.positions.iter_mut().chain(&mut record.previous).for_each(&mut *visit);
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.records.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::SoftBodies));
        let with_events = self.records.values().filter(|record| record.has_events);
        with_events.for_each(|record| need(Handle::Entity(record.entity), Feature::SoftQueries));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        let mut records = selection.pick(&self.records)?;
        for record in records.values_mut() {
            record.holds.retain(|hold| hold.collider.is_none_or(|collider| selection.reaches(collider)));
            (record.in_backend, record.is_sleeping, record.previous) = (false, false, Vec::new());
        }
        Some(Self { records, ..Self::default() })
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        for (entity, mut record) in copy.records {
            record.entity = placing.entity(entity);
            record.particles.velocities.iter_mut().for_each(|it| *it = placing.velocity(*it));
            for hold in &mut record.holds {
                let Some(collider) = hold.collider else { continue };
                if placing.instance().entity(collider).is_none() {
                    // It stays on the same collider, at the copy's place.
                    let frame = placing.physics.scene().world(collider).pose();
                    let moved = placing.pose(frame.transform_point(hold.point).into()).position;
                    hold.point = check::clamped(frame.inverse_transform_point(moved), MAX_COORDINATE);
                }
                hold.collider = Some(placing.entity(collider));
            }
            record.upload(placing.physics);
            self.holders.add(record.entity, &record.holds);
            self.records.insert(record.entity, record);
        }
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty() && self.pairs.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let (Self { records, pairs, found: _, holders: _, holds: _, forces: _, exposure: _ }, scales) =
            (self, section.scales);
        section.write_per_entity(records, |record| super::stored::save(record, scales));
        section.out.field_or("touching", pairs, Vec::new());
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let records = section.read_per_entity(super::stored::load)?;
        let mut pairs: Vec<Pair> = section.read_or("touching", Vec::new())?;
        if pairs.iter().any(|pair| !pair.shapes[1].is_soft_body()) {
            return refuse("the second side of each pair must be a soft body").at("touching");
        }
        pairs.stable_sort_by_key(Pair::key);
        pairs.dedup_by_key(|pair| pair.key());
        Ok(Self { holders: Holders::of(records.values()), records, pairs, ..Self::default() })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        for (&entity, record) in &self.records {
            ensure!(
                record.entity == entity && physics.scene().is_alive(entity),
                "a soft body has outlived {entity:?}"
            );
            let has_state = physics
                .backend()
                .manager
                .soft_bodies()
                .and_then(|it| it.soft_body_state(record.id()))
                .is_some();
            let belongs = record.belongs_in_backend(physics.scene());
            ensure!(
                record.in_backend == belongs && (has_state || !belongs),
                "the soft body of {entity:?} is wrongly in or out of the backend"
            );
            let count = record.particles.positions.len();
            let is_whole = check_particles(&record.particles, &record.mesh).is_ok()
                && [0, count].contains(&record.previous.len());
            ensure!(is_whole, "the particles of {entity:?} do not fit its mesh");
            let are_sound = record.holds.is_sorted_by(|a, b| a.particle < b.particle)
                && record.holds.iter().all(|it| {
                    it.particle.index() < count && it.collider.is_none_or(|it| physics.has_collider(it))
                });
            ensure!(are_sound, "an anchor of {entity:?} is out of order, or names what does not exist");
        }
        ensure!(
            self.found.is_empty() && self.pairs.is_sorted_by(|a, b| a.key() < b.key()),
            "the pairs of soft bodies are out of order"
        );
        ensure!(self.holders == Holders::of(self.records.values()), "the list of attachments is out of date");
        Ok(())
    }
}

impl SoftBodies {
    /// The one way by which a soft body ceases to exist. Does nothing if the entity has none.
    pub(super) fn discard(&mut self, physics: &mut PhysicsManager, entity: Entity) {
        if let Some(mut record) = self.records.remove(&entity) {
            self.holders.remove(entity, &record.holds);
            record.wake_loads(physics);
            record.withdraw(physics);
        }
    }
}
