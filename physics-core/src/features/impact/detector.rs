//! Finds the pairs of shapes that struck each other in a step.
//!
//! A contact point strikes if it was closing as the step began, and the step stopped that. The second half keeps a wheel
//! quiet, whose rim always moves towards the ground just ahead of where it touches. A solver may begin to slow a point
//! at the end of one step and stop it in the next: that is one impact, with the first speed and both impulses.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ColliderKind, ContactPoint, Impact, ShapePair, Velocity};

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::subsystem::{SectionReader, SectionWriter};
use crate::world::PhysicsManager;
use crate::world::event::Class;

/// A point has stopped if it keeps no more than this share of its closing speed.
const STOPPED: f32 = 0.1;
/// A point is being slowed if it keeps no more than this share.
const SLOWED: f32 = 0.98;
/// Points that close at this share of the fastest one's speed are part of its blow.
const TOGETHER: f32 = 0.5;
/// Resting bodies hum at up to this speed, in m/s, so a lower threshold acts as this.
const HUM: f32 = 0.02;

#[derive(Clone, Debug, Default)]
pub(in crate::features) struct Detector {
    /// The blows that the last step began and did not finish.
    unfinished: BTreeMap<ShapePair, Begun>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Begun {
    closing_speed: f32,
    impulse: f32,
}

stored!(struct Begun, checked by Begun::checked { closing_speed, impulse });

impl Begun {
    fn checked(self) -> Result<Self> {
        check::non_negative("closing_speed", self.closing_speed)?;
        check::non_negative("impulse", self.impulse).map(|_| self)
    }
}

/// The velocity with which a point of a collider entered the step, which must have noted the approach.
fn velocity_before(physics: &PhysicsManager, entity: Entity, point: Vec3) -> Vec3 {
    let (scene, colliders) = (physics.scene(), physics.colliders());
    if !colliders.is_dynamic(entity) {
        return colliders.velocity_at(scene, entity, point).linear;
    }
    let Velocity { linear, angular } = entry_velocity(physics, entity);
    linear + angular.cross(point - colliders.pivot(scene, entity))
}

fn entry_velocity(physics: &PhysicsManager, body: Entity) -> Velocity {
    let approach = physics.approach();
    approach.binary_search_by_key(&body, |it| it.0).map_or(Velocity::ZERO, |at| approach[at].1)
}

impl Detector {
    pub(in crate::features) fn is_empty(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// The impacts of the step, in order of pair. `threshold` gives the closing speed from which two entities count, and
    /// never less than `least`.
    pub(in crate::features) fn find(
        &mut self,
        physics: &PhysicsManager,
        least: Option<f32>,
        threshold: impl Fn([Entity; 2]) -> Option<f32>,
    ) -> Result<Vec<(ShapePair, Impact)>> {
        let (unfinished, mut impacts) = (std::mem::take(&mut self.unfinished), Vec::new());
        let Some(least) = least else { return Ok(impacts) };
        let mut pairs = Vec::from_iter(unfinished.keys().copied());
        add_candidates(physics, least.max(HUM), &threshold, &mut pairs);
        pairs.total_sort();
        pairs.dedup();
        let mut points = Vec::new();
        for pair in pairs {
            let (Ok(first), Ok(second)) = (physics.shape(pair.first()), physics.shape(pair.second())) else {
                continue;
            };
            let ends = [first.entity(), second.entity()];
            let Some(threshold) = threshold(ends).map(|speed| speed.max(HUM)) else { continue };
            physics.contact_points_into(pair.first(), pair.second(), &mut points)?;
            let begun = unfinished.get(&pair).copied();
            match strike(physics, ends, &points, if begun.is_some() { 0.0 } else { threshold }) {
                Some((mut impact, true)) => {
                    let begun = begun.unwrap_or_default();
                    impact.closing_speed = impact.closing_speed.max(begun.closing_speed);
                    impact.impulse = (impact.impulse + begun.impulse).min(f32::MAX);
                    impacts.push((pair, impact));
                }
                Some((Impact { closing_speed, impulse, .. }, false)) if closing_speed > threshold => {
                    self.unfinished.insert(pair, Begun { closing_speed, impulse });
                }
                _ => {}
            }
        }
        Ok(impacts)
    }

    pub(in crate::features) fn save(&self, section: &mut SectionWriter<'_>) {
        let list = Vec::from_iter(self.unfinished.iter().map(|(&pair, &begun)| (pair, begun)));
        section.out.field_or("unfinished_impacts", &list, Vec::new());
    }

    /// Its shapes need not be alive.
    pub(in crate::features) fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let list: Vec<(ShapePair, Begun)> = section.read_or("unfinished_impacts", Vec::new())?;
        Ok(Self { unfinished: list.into_iter().collect() })
    }
}

/// Appends the touching pairs that could have closed at `speed`. Those of a pile at rest are not among them.
fn add_candidates(
    physics: &PhysicsManager,
    speed: f32,
    threshold: &impl Fn([Entity; 2]) -> Option<f32>,
    pairs: &mut Vec<ShapePair>,
) {
    let (scene, colliders) = (physics.scene(), physics.colliders());
    for &(body, Velocity { linear, angular }) in physics.approach() {
        let mut is_fast = None;
        let mut is_fast = || {
            *is_fast.get_or_insert_with(|| {
                let room = 0.5 * speed - linear.length();
                let reach = || {
                    let (bounds, center) =
                        (physics.collider(body).ok()?.bounds()?, colliders.pivot(scene, body));
                    Some(((bounds.center() - center).abs() + bounds.half_extents()).length())
                };
                room < 0.0
                    || (angular != Vec3::ZERO && reach().is_some_and(|it| angular.length() * it > room))
            })
        };
        for pair in physics.world().touches().of(body).filter(|pair| pair.class == Class::Contact) {
            let ends = pair.shapes.map(|side| side.entity);
            // What is not dynamic may be moved by the game, or carried by a parent.
            let is_driven = |&end: &Entity| {
                colliders.get(end).is_some_and(|it| it.kind != ColliderKind::Dynamic)
                    && scene.previous_pose(end).is_some()
            };
            if threshold(ends).is_some() && (is_fast() || ends.iter().any(is_driven)) {
                pairs.push(pair.key().1);
            }
        }
    }
}

/// The blow among the `points` of one pair, if any closed faster than `threshold`, and whether it is over.
fn strike(
    physics: &PhysicsManager,
    ends: [Entity; 2],
    points: &[ContactPoint],
    threshold: f32,
) -> Option<(Impact, bool)> {
    let impulse = points.iter().map(|point| point.impulse.max(0.0)).sum::<f32>().min(f32::MAX);
    let slowed = points.iter().filter(|_| impulse > 0.0).filter_map(|contact| {
        let closing =
            |velocity: &dyn Fn(Entity) -> Vec3| (velocity(ends[0]) - velocity(ends[1])).dot(contact.normal);
        let before = closing(&|end| velocity_before(physics, end, contact.point));
        let after =
            closing(&|end| physics.colliders().velocity_at(physics.scene(), end, contact.point).linear);
        let is_stopped = after <= STOPPED * before;
        // A point that is still in the air can be slowed by a blow on another.
        let is_near = contact.impulse > 0.0 || contact.separation <= 1e-3;
        (before.is_finite() && before > threshold && after <= SLOWED * before && is_near)
            .then_some((contact, before, is_stopped))
    });
    let mut slowed: Vec<_> = slowed.collect();
    let is_over = slowed.iter().any(|it| it.2);
    let leading = slowed.iter().filter(|it| it.2 == is_over);
    let &(fastest, closing_speed, _) = leading.max_by(|a, b| a.1.total_cmp(&b.1))?;
    slowed.retain(|it| it.1 >= TOGETHER * closing_speed);
    let offset = slowed.iter().map(|it| it.0.point - fastest.point).sum::<Vec3>() / slowed.len() as f32;
    Some((Impact::new(fastest.point + offset, fastest.normal, closing_speed, impulse), is_over))
}
