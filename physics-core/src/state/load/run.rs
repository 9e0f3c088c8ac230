//! Where the run had got to. What is about an object that an edit has taken out of the file is dropped.

use physics_design::{Impact, JointId, JointLoad};

use super::path::{At, each, optional, refuse};
use super::{Loader, entity_of, shape_of};
use crate::check;
use crate::error::Result;
use crate::event::{BodyEventKind, Class, Pair};
use crate::manager::World;
use crate::scene::Trail;
use crate::shape::ShapeInfo;
use crate::state::record::*;

impl Loader {
    pub(super) fn run(&mut self, record: &RunRecord) -> Result {
        let RunRecord { step_count, leftover_time, last_step_length, .. } = *record;
        self.engine.clock.resume(leftover_time, step_count)?;
        each("touching", &record.touching, |touch| self.touch(touch))?;
        let World { scene, colliders, touches, .. } = &mut self.engine.physics.world;
        for entity in scene.entities() {
            touches.relabel(scene, colliders, entity);
            // Its pairs may have been muted or unmuted since the last step.
            touches.review(entity);
        }

        // Velocities are read off the trails by dividing by this.
        let shortest = if record.trails.is_empty() { 0.0 } else { 1e-5 };
        scene.begin_step(check::in_range("last_step_length", last_step_length, shortest..=1.0)?);
        let trails = each("trails", &record.trails, |trail| self.trail(trail))?;
        let glides = each("pending_trails", &record.pending_trails, |trail| self.trail(trail))?;
        let scene = &mut self.engine.physics.world.scene;
        for trail in trails.into_iter().flatten() {
            if scene.trail(trail.entity).is_none() {
                scene.load_trail(trail);
            }
        }
        for glide in glides.into_iter().flatten() {
            if scene.glide_trail(glide.entity).is_none() {
                scene.load_glide(glide);
            }
        }

        let notices = record.pending_events.iter().filter(|notice| self.entities.was_issued(notice.entity));
        let notices = notices.map(|NoticeRecord { entity, kind }| (entity_of(*entity), kind.into()));
        self.engine.controls.destruction.announcements.extend(notices);
        Ok(())
    }

    /// Whether the two exist or once did. It is an error if the shape is on another entity.
    pub(super) fn knows_shape(&self, entity: FullId, shape: FullId) -> Result<bool> {
        let live = self.engine.physics.world.colliders.get_shape(shape_of(shape));
        match live.filter(|live| live.entity != entity_of(entity)) {
            Some(live) => {
                refuse(format_args!("{shape:?} is a shape of {:?}, not of {entity:?}", live.entity))
            }
            None => Ok(self.entities.was_issued(entity) && self.shapes.was_issued(shape)),
        }
    }

    fn touch(&mut self, record: &TouchRecord) -> Result {
        let TouchRecord { ref first, ref second, trigger, since_step, muted, ref impact } = *record;
        let knows = |side: &SideRecord| self.knows_shape(side.entity, side.shape);
        let is_known = knows(first).at("first.shape")? & knows(second).at("second.shape")?;
        let pair = Pair {
            class: if trigger { Class::Overlap } else { Class::Contact },
            shapes: [first.into(), second.into()],
            is_reported: !muted,
            since: since_step,
            impact: optional("impact", impact.as_ref(), ImpactRecord::checked)?,
        };
        let touches = &mut self.engine.physics.world.touches;
        if first.entity[0] == second.entity[0] || first.shape[0] == second.shape[0] {
            return refuse("its two sides have the same entity or shape");
        }
        if touches.get(pair.key()).is_some() {
            return refuse("this pair is listed twice");
        }
        if is_known {
            touches.load(pair);
        }
        Ok(())
    }

    fn trail(
        &self,
        &TrailRecord { entity, ref from, carried, outdated }: &TrailRecord,
    ) -> Result<Option<Trail>> {
        let from = from.checked().at("from")?;
        Ok(self.entity(entity).ok().map(|entity| Trail {
            entity,
            from,
            is_own: !carried,
            is_outdated: outdated,
        }))
    }
}

impl ImpactRecord {
    pub(in crate::state) fn checked(&self) -> Result<Impact> {
        Ok(Impact::new(
            check::finite("point", self.point.into())?,
            check::finite("normal", self.normal.into())?,
            check::non_negative("closing_speed", self.closing_speed)?,
            self.impulse
                .map_or(Ok(f32::INFINITY), |it| check::in_range("impulse", it, f32::MIN..=f32::MAX))?,
        ))
    }
}

impl From<&SideRecord> for ShapeInfo {
    fn from(&SideRecord { entity, shape, user_data, tag }: &SideRecord) -> Self {
        Self { entity: entity_of(entity), shape: shape_of(shape), user_data, tag }
    }
}

impl From<&BodyEventKindRecord> for BodyEventKind {
    fn from(record: &BodyEventKindRecord) -> Self {
        match *record {
            BodyEventKindRecord::FellAsleep => Self::FellAsleep,
            BodyEventKindRecord::Woke => Self::Woke,
            BodyEventKindRecord::Frozen => Self::Frozen,
            BodyEventKindRecord::JointBroke(BreakRecord { joint: [index, generation], force, torque }) => {
                Self::JointBroke {
                    joint: JointId::new(index, generation),
                    load: JointLoad::new(force.into(), torque.into()),
                }
            }
            BodyEventKindRecord::Torn(point) => Self::Torn { point: point.into() },
            BodyEventKindRecord::Shattered => Self::Shattered,
            BodyEventKindRecord::BrokeOff(from) => Self::BrokeOff { from: entity_of(from) },
        }
    }
}
