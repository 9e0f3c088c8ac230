//! All volumes, and how they follow the edits of the world.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, Pose, ShapeId};

use super::outline::{Outliner, outline};
use super::region::Region;
use super::surroundings::{Survey, survey};
use super::waves::Pool;
use super::{GravityZone, Wind};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::listener::Edit;
use crate::world::shape::Moments;

#[derive(Clone, Debug)]
pub(super) struct Volumes {
    /// Each of these entities has a collider.
    pub(super) records: BTreeMap<Entity, Volume>,
    /// The dynamic bodies that the next step looks at, and whether the backend may hold a force for each. A sleeping
    /// body is looked at once, and keeps that force for the step in which something wakes it.
    pub(super) watched: BTreeMap<Entity, bool>,
    /// Whether a volume has gone since the last step or, during a step, has changed.
    pub(super) has_changed: bool,
    /// No water's waves are higher, in metres.
    pub(super) wave_height: f32,
    /// These two are reached through pointers, so that a program without volumes does not link them.
    pub(super) survey: Survey,
    pub(super) outline: Outliner,
    /// The volumes that have changed. Empty between steps.
    pub(super) changed: Vec<Entity>,
    /// Kept only for its memory.
    pub(super) effects: Vec<Option<super::bodies::Effect>>,
}

/// It has at least one of the three.
#[derive(Clone, Debug, Default)]
pub(super) struct Volume {
    pub(super) pool: Option<Pool>,
    pub(super) gravity: Option<GravityZone>,
    pub(super) wind: Option<Wind>,
    /// Its regions in the last step. When they differ, what sleeps in them must wake.
    pub(super) outlines: Vec<Outline>,
}

/// Enough of a region to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline {
    pub(super) shape: ShapeId,
    /// That of the entity, which a shift of the origin moves by exactly as much.
    pub(super) frame: Pose,
    pub(super) offset: Pose,
    pub(super) half_extents: Vec3,
    /// In m³.
    pub(super) capacity: f32,
    pub(super) filter: CollisionFilter,
}

impl Outline {
    pub(super) fn of(region: &Region<'_>) -> Self {
        Self {
            shape: region.shape,
            frame: region.frame.pose(),
            offset: region.offset,
            half_extents: region.geometry.local_bounds().map_or(Vec3::ZERO, |it| it.half_extents()),
            capacity: Moments::of(&region.geometry).amount as f32,
            filter: region.filter,
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            records: BTreeMap::new(),
            watched: BTreeMap::new(),
            has_changed: false,
            wave_height: 0.0,
            survey,
            outline,
            changed: Vec::new(),
            effects: Vec::new(),
        }
    }
}

impl Volume {
    pub(super) fn is_empty(&self) -> bool {
        self.pool.is_none() && self.gravity.is_none() && self.wind.is_none()
    }

    pub(super) fn wave_height(&self) -> f32 {
        self.pool.as_ref().map_or(0.0, |pool| pool.wave_height)
    }
}

impl Volumes {
    /// Changes the volume of an entity that has a collider.
    pub(super) fn edit(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        edit: impl FnOnce(&mut Volume),
    ) {
        if self.records.is_empty() {
            self.watch_all(physics);
        }
        let volume = self.records.entry(entity).or_default();
        edit(volume);
        volume.outlines.clear();
        self.wave_height = self.wave_height.max(volume.wave_height());
        if volume.is_empty() {
            self.discard(physics, entity);
        } else {
            super::step::wake_within(physics, entity);
        }
    }

    fn discard(&mut self, physics: &mut PhysicsManager, entity: Entity) {
        if self.records.remove(&entity).is_some() {
            super::step::wake_within(physics, entity);
            self.has_changed = !self.records.is_empty();
            if self.records.is_empty() {
                // The next step takes every force back, and is the last to look.
                self.watch_all(physics);
            }
        }
    }

    pub(super) fn watch_all(&mut self, physics: &PhysicsManager) {
        let bodies = physics.scene().entities().filter(|&entity| is_simulated(physics, entity));
        self.watched = bodies.map(|entity| (entity, true)).collect();
    }

    pub(super) fn watch(&mut self, physics: &PhysicsManager, entity: Entity) {
        if !self.records.is_empty() && is_simulated(physics, entity) {
            self.watched.entry(entity).or_insert(true);
        }
    }
}

pub(super) fn is_simulated(physics: &PhysicsManager, entity: Entity) -> bool {
    let colliders = physics.colliders();
    physics.scene().is_alive(entity) && colliders.is_dynamic(entity) && colliders.record(entity).in_backend
}

impl Subsystem for Volumes {
    const NAME: &'static str = "volumes";
    const ORDER: i32 = 1650;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let dt = cx.step_length();
        if !self.is_empty() {
            self.find_changes(cx.physics_mut());
            self.apply(cx.physics_mut(), dt);
        }
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        self.finish_step(cx);
        Ok(())
    }

    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {
        match *edit {
            Edit::ColliderUploaded(entity) => self.watch(physics, entity),
            Edit::WithdrawingCollider(entity) => _ = self.watched.remove(&entity),
            Edit::RemovingCollider(entity) => self.discard(physics, entity),
            Edit::DynamicsRemoved => self.watched.clear(),
            _ => {}
        }
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let outlines = self.records.values_mut().flat_map(|volume| &mut volume.outlines);
        outlines.for_each(|outline| visit(&mut outline.frame.position));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        let mut records = selection.pick(&self.records)?;
        records.values_mut().for_each(|volume| volume.outlines.clear());
        Some(Self { records, ..Self::default() })
    }

    /// All of a volume is in its entity's frame.
    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        for (entity, copied) in copy.records {
            let entity = placing.entity(entity);
            self.edit(placing.physics, entity, |volume| *volume = copied);
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.records.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::Volumes));
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty() && self.watched.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        super::stored::save(self, section);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        super::stored::load(section)
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        for (&entity, volume) in &self.records {
            ensure!(physics.has_collider(entity), "the volume {entity:?} has no collider");
            ensure!(!volume.is_empty(), "the volume {entity:?} holds nothing");
            let is_in_reach = volume.wave_height() <= self.wave_height;
            ensure!(is_in_reach, "the waves of {entity:?} are out of reach");
        }
        ensure!(
            self.watched.keys().all(|&entity| is_simulated(physics, entity)),
            "the volumes watch what is no dynamic body"
        );
        Ok(())
    }
}
