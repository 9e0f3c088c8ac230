//! The volumes' part in a step. It visits the volumes and the bodies that are awake.

use physics_design::sort::Sort;

use super::bodies::{MARGIN, bounds_of, effect};
use super::region::Region;
use super::regions::Regions;
use super::state::{Outline, Volumes};
use crate::base::entity::Entity;
use crate::subsystem::Context;
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;
use crate::world::event::{BodyEventKind, Class};

/// With more regions than this, each body searches for its own.
const FEW_REGIONS: usize = 64;

/// Wakes what was in the triggers of `volume` at the end of the last step.
pub(super) fn wake_within(physics: &mut PhysicsManager, volume: Entity) {
    let pairs = physics.world().touches().of(volume).filter(|pair| pair.class == Class::Overlap);
    let others = pairs.filter_map(|pair| Some(pair.seen_from(volume)?.other.entity));
    let is_asleep = |&other: &Entity| physics.collider(other).is_ok_and(|it| it.is_sleeping());
    let mut sleepers: Vec<Entity> = others.filter(is_asleep).collect();
    sleepers.total_sort();
    sleepers.into_iter().for_each(|sleeper| physics.wake(sleeper));
}

impl Volumes {
    /// Wakes what is in the volumes that have been moved, resized, switched or filtered anew.
    pub(super) fn find_changes(&mut self, physics: &mut PhysicsManager) {
        for (&entity, volume) in &mut self.records {
            let mut outlines = std::mem::take(&mut volume.outlines);
            let shapes = physics.colliders().record(entity).shapes.iter();
            let now = shapes.filter_map(|&shape| Region::new(physics, volume, shape));
            let now = now.map(|region| Outline::of(&region));
            if !now.clone().eq(outlines.iter().copied()) {
                outlines.clear();
                outlines.extend(now);
                self.changed.push(entity);
            }
            volume.outlines = outlines;
        }
        self.has_changed |= !self.changed.is_empty();
        self.changed.iter().for_each(|&volume| wake_within(physics, volume));
    }

    /// Gives the backend the forces for a step of `dt` seconds.
    pub(super) fn apply(&mut self, physics: &mut PhysicsManager, dt: f32) {
        if physics.backend().manager.dynamics().is_none() {
            return;
        }
        // A backend that has not reported its contacts yet is new, and has no forces either.
        if !physics.world().touches().are_contacts_known() {
            self.watch_all(physics);
        }
        physics.colliders().with_sleep_changed().iter().for_each(|&entity| self.watch(physics, entity));

        let mut effects = std::mem::take(&mut self.effects);
        let all = Regions::all(self, physics);
        effects.extend(self.watched.keys().map(|&entity| {
            if all.list.len() <= FEW_REGIONS {
                return effect(&all, physics, entity, dt);
            }
            effect(&Regions::around(self, physics, bounds_of(physics, entity, MARGIN)), physics, entity, dt)
        }));
        drop(all);

        let (world, backend) = physics.world_and_backend();
        let Some(dynamics) = backend.dynamics() else { return };
        let (mut each, mut disturbed) = (effects.drain(..), Vec::new());
        self.watched.retain(|&entity, has_force| {
            let effect = each.next().flatten();
            if std::mem::replace(has_force, effect.is_some()) || effect.is_some() {
                let Wrench { linear, angular } = effect.map_or(Wrench::ZERO, |it| it.wrench);
                dynamics.set_ambient_force(entity.collider_id(), linear, angular);
            }
            let is_sleeping = world.colliders().record(entity).body().is_sleeping;
            let is_restless = effect.is_some_and(|effect| effect.is_restless);
            if is_restless && is_sleeping {
                disturbed.push(entity);
            } else if is_restless {
                dynamics.set_sleeping(entity.collider_id(), false);
            }
            !self.records.is_empty() && (is_restless || !is_sleeping)
        });
        drop(each);
        self.effects = effects;
        disturbed.into_iter().for_each(|entity| physics.wake(entity));
    }

    pub(super) fn finish_step(&mut self, cx: &mut Context<'_>) {
        let dt = cx.step_length();
        self.records.values_mut().flat_map(|volume| &mut volume.pool).for_each(|pool| pool.advance(dt));
        for event in cx.body_events().iter().filter(|event| event.kind == BodyEventKind::Woke) {
            self.watch(cx.physics(), event.entity);
        }
        // Only now is it known what they have come to hold.
        self.changed.drain(..).for_each(|volume| wake_within(cx.physics_mut(), volume));
        self.has_changed = false;
    }
}
