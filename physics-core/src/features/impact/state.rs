use std::collections::BTreeMap;

use physics_design::{Impact, ShapePair};

use super::Detector;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::stored::{At, stored_fields};
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::event::ImpactEvent;
use crate::world::listener::Edit;

/// Thresholds are closing speeds, in m/s.
#[derive(Clone, Debug, Default)]
pub(super) struct Impacts {
    pub(super) threshold: Option<f32>,
    /// Each of these entities has a collider.
    pub(super) own: BTreeMap<Entity, f32>,
    detector: Detector,
}

struct Saved {
    threshold: f32,
}

stored_fields!(struct Saved { threshold });

impl Subsystem for Impacts {
    const NAME: &'static str = "impacts";
    const ORDER: i32 = 1800;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        if !self.is_empty() {
            cx.physics_mut().note_approach();
        }
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        let (Self { threshold, own, detector }, physics) = (self, cx.physics());
        let of_pair = |ends: [Entity; 2]| {
            let is_heard =
                || ends.iter().all(|&end| physics.collider(end).is_ok_and(|it| it.has_collision_events()));
            let own = ends.iter().filter_map(|end| own.get(end).copied()).reduce(f32::min);
            own.or_else(|| threshold.filter(|_| is_heard()))
        };
        let least = own.values().copied().chain(*threshold).reduce(f32::min);
        for (pair, impact) in detector.find(physics, least, of_pair)? {
            let event = describe(cx.physics(), cx.step_number(), pair, impact)?;
            cx.push_impact(event);
        }
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.own.remove(&entity);
    }

    fn on_edit(&mut self, _: &mut PhysicsManager, edit: &Edit) {
        if let Edit::DynamicsRemoved = edit {
            *self = Self::default();
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.own.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::Dynamics));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        Some(Self { own: selection.pick(&self.own)?, ..Self::default() })
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        self.own.extend(copy.own.into_iter().map(|(entity, threshold)| (placing.entity(entity), threshold)));
    }

    fn is_empty(&self) -> bool {
        self.threshold.is_none() && self.own.is_empty() && self.detector.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { threshold, own, detector } = self;
        section.out.field_or("threshold", threshold, None);
        section.write_per_entity(own, |&threshold| Saved { threshold });
        detector.save(section);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let check = |speed| check::non_negative("impact threshold", speed).at("threshold");
        let threshold = section.read_or("threshold", None)?.map(check).transpose()?;
        let own = section.read_per_entity(|section, entity, Saved { threshold }| {
            section.physics.collider(entity).and_then(|_| check(threshold))
        })?;
        Ok(Self { threshold, own, detector: Detector::load(section)? })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(self.own.keys().all(|&it| physics.has_collider(it)), "an impact threshold has no collider");
        Ok(())
    }
}

fn describe(physics: &PhysicsManager, step: u64, pair: ShapePair, impact: Impact) -> Result<ImpactEvent> {
    let Impact { point, normal, closing_speed, impulse, .. } = impact;
    let first = physics.surface_at(pair.first(), None, point)?;
    let second = physics.surface_at(pair.second(), None, point)?;
    Ok(ImpactEvent {
        step,
        first: first.shape,
        second: second.shape,
        point,
        normal,
        closing_speed,
        impulse,
        materials: [first.material, second.material],
        surface_tags: [first.tag, second.tag],
    })
}
