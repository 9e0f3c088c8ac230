use std::collections::BTreeMap;

use physics_design::Velocity;

use super::blow::breaking_blows;
use super::{Destructible, check_breakable};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::stored;
use crate::stored::stored_fields;
use crate::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Announcement {
    pub(super) entity: Entity,
    pub(super) kind: BodyEventKind,
}

stored!(struct Announcement { entity, kind });

stored_fields!(struct Destructible, checked by Destructible::checked { impulse, min_speed = 1.0 });

impl Subsystem for Destruction {
    const NAME: &'static str = "destruction";
    const ORDER: i32 = 1700;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let velocity = |&entity: &Entity| (entity, cx.physics().colliders().record(entity).body().velocity);
        self.approach
            .extend(self.thresholds.keys().map(velocity).filter(|&(_, velocity)| velocity != Velocity::ZERO));
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        for blow in breaking_blows(self, cx.physics()) {
            let physics = cx.physics_mut();
            // If it has been given a shape that cannot be dynamic, it does not break.
            if check_breakable(physics, blow.entity).is_ok() {
                let outcome =
                    blow.hand_back_excess(self, physics).and_then(|()| self.shatter(physics, blow.entity));
                cx.note_outcome(outcome.map(drop));
            }
        }
        self.approach.clear();
        self.announcements
            .drain(..)
            .for_each(|Announcement { entity, kind }| cx.push_body_event(entity, kind));
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.thresholds.remove(&entity);
    }

    fn on_edit(&mut self, _: &mut PhysicsManager, edit: &Edit) {
        if let Edit::DynamicsRemoved = edit {
            self.thresholds.clear();
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.thresholds.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::Dynamics));
    }

    fn is_empty(&self) -> bool {
        self.thresholds.is_empty() && self.announcements.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { thresholds, announcements, approach: _ } = self;
        section.write_per_entity(thresholds, Destructible::clone);
        section.out.field_or("pending_events", announcements, Vec::new());
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let thresholds = section
            .read_per_entity(|section, entity, saved| section.physics.collider(entity).map(|_| saved))?;
        let mut announcements: Vec<Announcement> = section.read_or("pending_events", Vec::new())?;
        announcements.retain(|announcement| section.ids.knows_entity(announcement.entity));
        Ok(Self { thresholds, announcements, approach: Vec::new() })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(
            self.thresholds.keys().all(|&entity| physics.has_collider(entity)),
            "a destructible has no collider"
        );
        Ok(())
    }
}
