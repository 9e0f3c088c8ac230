//! A game's own subsystem, so that programs use that part of the API too. It moves nothing, and shows in the hash.

use std::collections::BTreeMap;

use physics_core::prelude::*;
use physics_core::subsystem::{Context, SectionReader, SectionWriter, Subsystem};

/// For some entities, how many events each has had, and how far the nearest shape below it was before the last step.
#[derive(Clone, Debug, Default)]
pub struct Watchers(BTreeMap<Entity, (usize, Option<f32>)>);

impl Watchers {
    pub(super) fn watch(&mut self, entity: Entity) {
        self.0.entry(entity).or_default();
    }
}

impl Subsystem for Watchers {
    const NAME: &'static str = "differential:watchers";

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
        for (&entity, (_, clearance)) in &mut self.0 {
            let down = Ray::new(cx.world_transform(entity)?.position, Vec3::NEG_Y);
            *clearance = cx
                .physics()
                .raycast(down, 10.0, &QueryFilter::default().skipping(entity))?
                .map(|hit| hit.distance);
        }
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
        for (&entity, (events, _)) in &mut self.0 {
            *events += cx.events().iter().filter_map(|event| event.other(entity)).count();
        }
        Ok(())
    }

    fn entity_removed(&mut self, entity: Entity) {
        self.0.remove(&entity);
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        section.write("watched", &self.0);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self, PhysicsError> {
        section.read("watched").map(Self)
    }
}
