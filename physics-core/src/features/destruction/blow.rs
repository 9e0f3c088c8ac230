//! Finds the blows of a step that break something, and undoes the part that the broken body could not take.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, Velocity};

use super::Destruction;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;

/// A body that moved by this share of what a blow would do to it alone counts as having been free.
const FREE_SHARE: f32 = 0.9;

/// All the contacts that one collider began with a destructible in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub(super) entity: Entity,
    striker: Entity,
    /// On `entity`, in N s.
    impulse: Vec3,
    /// The sum of the contacts' impulses. `point` and `closing_speed` are means that are weighted by those.
    weight: f32,
    point: Vec3,
    closing_speed: f32,
}

/// The hardest blow on each destructible that it is too much for, in order of entity.
pub(super) fn breaking_blows(destruction: &Destruction, physics: &PhysicsManager) -> Vec<Blow> {
    let thresholds = &destruction.thresholds;
    if thresholds.is_empty() {
        return Vec::new();
    }
    let mut contacts = Vec::new();
    for &(pair, impact) in physics.begun_contacts() {
        let (Ok(first), Ok(second)) = (physics.shape(pair.first()), physics.shape(pair.second())) else {
            continue;
        };
        for (entity, striker, sign) in
            [(second.entity(), first.entity(), 1.0), (first.entity(), second.entity(), -1.0)]
        {
            let is_fast =
                thresholds.get(&entity).is_some_and(|limit| impact.closing_speed >= limit.min_speed);
            if is_fast && impact.impulse > 0.0 && impact.impulse.is_finite() {
                contacts.push((pair, entity, striker, impact, impact.normal * sign));
            }
        }
    }
    // The backend's order must not decide how the sums round.
    contacts.sort_by_key(|&(pair, ..)| pair);
    let mut blows = BTreeMap::new();
    for (_, entity, striker, impact, normal) in contacts {
        let empty =
            Blow { entity, striker, impulse: Vec3::ZERO, weight: 0.0, point: Vec3::ZERO, closing_speed: 0.0 };
        let blow = blows.entry((entity, striker)).or_insert(empty);
        blow.impulse += normal * impact.impulse;
        blow.weight += impact.impulse;
        blow.point = blow.point.lerp(impact.point, impact.impulse / blow.weight);
        blow.closing_speed += (impact.closing_speed - blow.closing_speed) * (impact.impulse / blow.weight);
    }
    let mut blows: Vec<Blow> =
        blows.into_values().filter(|blow| blow.weight > thresholds[&blow.entity].impulse).collect();
    blows.sort_by(|a, b| a.entity.cmp(&b.entity).then(b.weight.total_cmp(&a.weight)));
    blows.dedup_by_key(|blow| blow.entity);
    blows
}

impl Blow {
    /// Gives both sides back the impulse beyond the threshold, equal and opposite. A side that was braced, and
    /// passed the blow on to the ground, gets back only what it kept: more would make energy.
    pub(super) fn hand_back_excess(&self, destruction: &Destruction, physics: &mut PhysicsManager) -> Result {
        let (Some(limit), Some(along)) =
            (destruction.thresholds.get(&self.entity), self.impulse.try_normalize())
        else {
            return Ok(());
        };
        // A striker without a collider has just shattered too, and has handed this blow back already.
        if !physics.has_collider(self.striker) {
            return Ok(());
        }
        let approach = &destruction.approach;
        let before = approach
            .binary_search_by_key(&self.entity, |&(entity, _)| entity)
            .map_or(Velocity::ZERO, |at| approach[at].1);
        let arm = self.point - physics.collider(self.entity)?.center_of_mass();
        let own_speed = (before.linear + before.angular.cross(arm)).dot(along);
        let excess = 1.0 - limit.impulse / self.weight;

        for (entity, pushed, speed_before) in
            [(self.entity, along, own_speed), (self.striker, -along, -own_speed - self.closing_speed)]
        {
            let mut body = physics.collider_mut(entity)?;
            let gained = body.velocity_at_point(self.point).dot(pushed) - speed_before;
            if body.kind() == ColliderKind::Dynamic && gained > 0.0 {
                let kept = (body.mass() * gained / FREE_SHARE).min(self.impulse.length());
                body.apply_impulse_at_point(pushed * -(kept * excess), self.point)?;
            }
        }
        Ok(())
    }
}
