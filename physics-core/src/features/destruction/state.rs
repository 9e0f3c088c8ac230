use std::collections::BTreeMap;

use physics_design::Velocity;

use super::blow::breaking_blows;
use super::passage::Passage;
use super::{Destructible, check_breakable};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::features::impact::Detector;
use crate::stored;
use crate::stored::{At, stored_fields};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::event::BodyEventKind;
use crate::world::listener::Edit;

#[derive(Clone, Debug, Default)]
pub(super) struct Destruction {
    /// Each of these entities has a collider.
    pub(super) thresholds: BTreeMap<Entity, Destructible>,
    /// Events of breaks since the last step, which the next one reports.
    pub(super) announcements: Vec<Announcement>,
    /// How the moving destructibles entered the step, in order of entity. Empty between steps.
    pub(super) approach: Vec<(Entity, Velocity)>,
    /// For how many seconds each of these has been squeezed too hard. Each is in `thresholds`.
    pub(super) squeezed: BTreeMap<Entity, f32>,
    /// By piece. Its entities need not be alive.
    pub(super) passages: BTreeMap<Entity, Passage>,
    detector: Detector,
    /// What the step has to look for, so that plain destructibles cost one pass. Nothing between steps.
    watch: Watch,
}

#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    /// The least closing speed at which an impact breaks something, in m/s.
    impacts: Option<f32>,
    crushing: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Announcement {
    pub(super) entity: Entity,
    pub(super) kind: BodyEventKind,
}

stored!(struct Announcement { entity, kind });

stored_fields! {
    struct Destructible, checked by Destructible::checked {
        impulse,
        min_speed = 1.0,
        breaks_by_impacts as "impacts" = false,
        breaks_by_explosions as "explosions" = false,
        crush_force = None,
        damage_radius = None,
    }
}

impl Destruction {
    pub(super) fn forget(&mut self, entity: Entity) {
        self.thresholds.remove(&entity);
        self.squeezed.remove(&entity);
    }

    /// Breaks what the step has been too much for.
    fn break_overloaded(&mut self, cx: &mut Context<'_>) -> Result {
        let min_speed = |limit: &Destructible| limit.breaks_by_impacts.then_some(limit.min_speed);
        let thresholds = &self.thresholds;
        let watch = std::mem::take(&mut self.watch);
        let of_pair = |ends: [Entity; 2]| {
            ends.iter().filter_map(|end| min_speed(thresholds.get(end)?)).reduce(f32::min)
        };
        let impacts = self.detector.find(cx.physics(), watch.impacts, of_pair)?;
        let is_crushing = watch.crushing || !self.squeezed.is_empty();
        let crushed = if is_crushing { self.crushed(cx.physics(), cx.step_length())? } else { Vec::new() };
        // One may have broken earlier in the step, or have been given a shape that cannot be dynamic.
        let can_break = |physics: &PhysicsManager, entity| check_breakable(physics, entity).is_ok();
        for blow in breaking_blows(self, cx.physics(), &impacts) {
            let physics = cx.physics_mut();
            if can_break(physics, blow.entity) {
                let outcome = blow
                    .hand_back_excess(self, physics)
                    .and_then(|()| self.give_way(physics, blow.entity, &blow.places))
                    .and_then(|pieces| {
                        blow.sweep_along(physics, &pieces)?;
                        self.let_out(physics, blow.entity, &pieces)
                    });
                cx.note_outcome(outcome);
            }
        }
        for (entity, places) in crushed {
            if can_break(cx.physics(), entity) {
                let outcome = self.give_way(cx.physics_mut(), entity, &places);
                cx.note_outcome(outcome.map(drop));
            }
        }
        Ok(())
    }
}

impl Subsystem for Destruction {
    const NAME: &'static str = "destruction";
    const ORDER: i32 = 1700;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let Watch { impacts, crushing } = &mut self.watch;
        for (&entity, limit) in &self.thresholds {
            let velocity = cx.physics().colliders().record(entity).body().velocity;
            self.approach.extend((velocity != Velocity::ZERO).then_some((entity, velocity)));
            *crushing |= limit.crush_force.is_some();
            if limit.breaks_by_impacts {
                *impacts = Some(impacts.map_or(limit.min_speed, |least| least.min(limit.min_speed)));
            }
        }
        if impacts.is_some() {
            cx.physics_mut().note_approach();
        }
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        let dt = cx.step_length();
        self.close_passages(cx.physics_mut(), dt);
        let outcome = self.break_overloaded(cx);
        self.approach.clear();
        self.announcements
            .drain(..)
            .for_each(|Announcement { entity, kind }| cx.push_body_event(entity, kind));
        outcome
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.forget(entity);
    }

    fn on_edit(&mut self, _: &mut PhysicsManager, edit: &Edit) {
        if let Edit::DynamicsRemoved = edit {
            let Self { announcements, passages, .. } = std::mem::take(self);
            *self = Self { announcements, passages, ..Self::default() };
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        for (&entity, limit) in &self.thresholds {
            need(Handle::Entity(entity), Feature::Dynamics);
            if limit.needs_queries() {
                need(Handle::Entity(entity), Feature::ShapeQueries);
            }
        }
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        let thresholds = selection.pick(&self.thresholds).unwrap_or_default();
        let mut passages = selection.pick(&self.passages).unwrap_or_default();
        passages.retain(|_, passage| selection.reaches(passage.from));
        Some(Self { thresholds, passages, ..Self::default() }).filter(|copy| !copy.is_empty())
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        self.thresholds.extend(copy.thresholds.into_iter().map(|(entity, it)| (placing.entity(entity), it)));
        for (piece, mut passage) in copy.passages {
            passage.from = placing.entity(passage.from);
            self.passages.insert(placing.entity(piece), passage);
        }
    }

    fn is_empty(&self) -> bool {
        self.thresholds.is_empty()
            && self.announcements.is_empty()
            && self.passages.is_empty()
            && self.detector.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { thresholds, announcements, squeezed, passages, detector, approach: _, watch: _ } = self;
        section.write_per_entity(thresholds, Destructible::clone);
        section.out.field_or("pending_events", announcements, Vec::new());
        section.out.field_or("squeezed", &Vec::from_iter(squeezed.clone()), Vec::new());
        section.out.field_or("passages", &Vec::from_iter(passages.clone()), Vec::new());
        detector.save(section);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let thresholds = section
            .read_per_entity(|section, entity, saved| section.physics.collider(entity).map(|_| saved))?;
        let mut announcements: Vec<Announcement> = section.read_or("pending_events", Vec::new())?;
        announcements.retain(|announcement| section.ids.knows_entity(announcement.entity));
        let mut squeezed = BTreeMap::new();
        for (entity, time) in section.read_or::<Vec<(Entity, f32)>>("squeezed", Vec::new())? {
            let time = check::non_negative("the time of a squeeze", time).at("squeezed")?;
            squeezed.extend(thresholds.contains_key(&entity).then_some((entity, time)));
        }
        Ok(Self {
            thresholds,
            announcements,
            squeezed,
            passages: section
                .read_or::<Vec<(Entity, Passage)>>("passages", Vec::new())?
                .into_iter()
                .collect(),
            detector: Detector::load(section)?,
            ..Self::default()
        })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(
            self.thresholds.keys().all(|&entity| physics.has_collider(entity)),
            "a destructible has no collider"
        );
        ensure!(
            self.squeezed.keys().all(|it| self.thresholds.contains_key(it)),
            "what is squeezed is no destructible"
        );
        Ok(())
    }
}
