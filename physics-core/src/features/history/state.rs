use std::collections::BTreeSet;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::frame::Frame;
use super::timeline::Timeline;
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::scene::Scene;

/// In steps.
pub(super) const DEFAULT_LENGTH: u32 = 60;

/// From the first step with a tracked entity on, it records every step, even one without any. So the steps that a query
/// may name do not depend on who comes and goes.
#[derive(Clone, Debug)]
pub(super) struct History {
    /// Each of these is alive.
    pub(super) tracked: BTreeSet<Entity>,
    /// The most frames that the timeline keeps.
    pub(super) length: u32,
    pub(super) timeline: Timeline,
}

impl Default for History {
    fn default() -> Self {
        Self { tracked: BTreeSet::new(), length: DEFAULT_LENGTH, timeline: Timeline::default() }
    }
}

impl History {
    /// Whether a live entity is tracked, or is below one that is.
    pub(super) fn covers(&self, scene: &Scene, entity: Entity) -> bool {
        scene.lineage(entity).any(|up| self.tracked.contains(&up))
    }

    fn is_idle(&self) -> bool {
        self.tracked.is_empty() && self.timeline.len() == 0
    }
}

impl Subsystem for History {
    const NAME: &'static str = "history";
    /// It sees the end of a step after every other subsystem, a game's included.
    const ORDER: i32 = i32::MIN;

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        if self.is_idle() {
            return Ok(());
        }
        let scene = cx.physics().scene();
        let is_topmost = |&&entity: &&Entity| scene.parent(entity).is_none_or(|up| !self.covers(scene, up));
        let mut entities: Vec<Entity> =
            self.tracked.iter().filter(is_topmost).flat_map(|&root| scene.subtree(root)).collect();
        entities.total_sort();
        let frame = Frame::record(cx.physics(), &entities, self.timeline.last());
        self.timeline.push(cx.step_number(), frame);
        self.timeline.keep_newest(self.length as usize);
        Ok(())
    }

    fn entity_removed(&mut self, entity: Entity) {
        self.tracked.remove(&entity);
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.timeline
            .edit_each(|frame| frame.entries.iter_mut().for_each(|entry| visit(&mut entry.pose.position)));
    }

    /// A copy is tracked too, and has no past.
    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        let tracked: BTreeSet<_> =
            selection.entities().iter().copied().filter(|it| self.tracked.contains(it)).collect();
        (!tracked.is_empty()).then(|| Self { tracked, ..Self::default() })
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        self.tracked.extend(copy.tracked.into_iter().map(|entity| placing.entity(entity)));
    }

    fn is_empty(&self) -> bool {
        self.is_idle() && self.length == DEFAULT_LENGTH
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        super::stored::save(self, section);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        super::stored::load(section)
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(self.tracked.iter().all(|&it| physics.scene().is_alive(it)), "a tracked entity is gone");
        let count = self.timeline.iter().count();
        ensure!(
            count == self.timeline.len() && count <= self.length as usize,
            "the history has the wrong length"
        );
        let is_in_order = |frame: &Frame| frame.entries.is_sorted_by(|a, b| a.entity < b.entity);
        ensure!(self.timeline.iter().all(is_in_order), "a step of the history is out of order");
        Ok(())
    }
}
