//! The events of a character (rule 64). Its moves note what they met, and the next step compares that with the last.

use physics_design::ShapeId;
use physics_design::glam::Vec3;

use super::mover::{Mover, within_limits};
use super::{CharacterHit, Characters};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::stored;
use crate::subsystem::Context;
use crate::world::PhysicsManager;
use crate::world::event::BodyEventKind;
use crate::world::shape::ShapeInfo;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Senses {
    /// Whether the events so far leave it on the ground.
    is_grounded: bool,
    /// The shapes that it has been said to touch.
    touched: Vec<ShapeId>,
    /// Since the last step: its first landing, and the other shapes that it met.
    landing: Option<Landing>,
    met: Vec<CharacterHit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Landing {
    ground: CharacterHit,
    speed: f32,
}

stored!(struct Senses { is_grounded = false, touched = Vec::new(), landing = None, met = Vec::new() });
stored!(struct Landing, checked by check_landing { speed, #[flatten] ground });

fn check_landing(landing: Landing) -> Result<Landing> {
    check::non_negative("speed", landing.speed).map(|_| landing)
}

impl Senses {
    pub(super) fn note_landing(&mut self, ground: CharacterHit, speed: f32) {
        self.landing
            .get_or_insert(Landing { ground, speed: if speed > 0.0 { speed.min(MAX_SPEED) } else { 0.0 } });
    }

    pub(super) fn note_hits(&mut self, hits: &[CharacterHit]) {
        for hit in hits {
            if !self.touched.contains(&hit.shape) && self.met.iter().all(|met| met.shape != hit.shape) {
                self.met.push(*hit);
            }
        }
    }

    pub(super) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let landing = self.landing.iter_mut().map(|landing| &mut landing.ground);
        landing.chain(&mut self.met).for_each(|hit| visit(&mut hit.point));
    }
}

impl Characters {
    pub(super) fn raise_events(&mut self, cx: &mut Context<'_>) {
        let wanted = self.records.iter().filter(|(_, record)| record.definition.raises_events);
        for entity in wanted.map(|(&entity, _)| entity).collect::<Vec<_>>() {
            let mut senses = std::mem::take(&mut self.record_mut(entity).senses);
            let position = cx.physics().scene().world(entity).position;
            let is_grounded = self.records[&entity].ground(cx.physics(), position).is_some();
            if let Some(Landing { ground, speed }) = senses.landing.take() {
                if senses.is_grounded {
                    cx.push_body_event(entity, BodyEventKind::LeftGround);
                }
                let CharacterHit { entity: other, shape, triangle, point, normal, .. } = ground;
                cx.push_body_event(
                    entity,
                    BodyEventKind::Landed { other, shape, triangle, point, normal, speed },
                );
                senses.is_grounded = true;
            }
            if std::mem::replace(&mut senses.is_grounded, is_grounded) && !is_grounded {
                cx.push_body_event(entity, BodyEventKind::LeftGround);
            }
            for CharacterHit { entity: other, shape, triangle, point, normal, .. } in senses.met.drain(..) {
                cx.push_body_event(entity, BodyEventKind::Touched { other, shape, triangle, point, normal });
                senses.touched.push(shape);
            }
            let outcome = self.forget_distant(cx.physics(), entity, &mut senses.touched);
            cx.note_outcome(within_limits(outcome).map(drop));
            self.record_mut(entity).senses = senses;
        }
    }

    /// A touch lasts while the shape is within two skins, whether or not the character presses on it.
    fn forget_distant(&self, physics: &PhysicsManager, entity: Entity, touched: &mut Vec<ShapeId>) -> Result {
        let settings = &self.records[&entity].definition;
        let near = match Mover::new(physics, self, entity, settings) {
            Ok(Some(mover)) if !touched.is_empty() => {
                let around = mover.form.grown(2.0 * settings.skin + mover.slack).to_shape();
                let is_touched = |other: ShapeInfo| touched.contains(&other.shape);
                mover.among(&is_touched, |scope| physics.overlap_shape(&around, mover.pose(), scope))?
            }
            _ => Vec::new(),
        };
        touched.retain(|&shape| near.iter().any(|other| other.shape == shape));
        Ok(())
    }
}
