//! Finds the blows of a step that break something, and undoes the part that the broken body could not take.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ColliderKind, Impact, ShapePair, Velocity};

use super::Destruction;
use super::crush::Places;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::world::PhysicsManager;

/// A body that moved by this share of what a blow would do to it alone counts as having been free.
const FREE_SHARE: f32 = 0.9;

/// All the contacts with which one collider struck a destructible in this step.
#[derive(Clone, Debug)]
pub(super) struct Blow {
    pub(super) entity: Entity,
    pub(super) places: Places,
    striker: Entity,
    /// On `entity`, in N s.
    impulse: Vec3,
    /// The sum of the contacts' impulses. `point` and `closing_speed` are means that are weighted by those.
    weight: f32,
    point: Vec3,
    closing_speed: f32,
    /// Whether the striker breaks by the same blow, and before this one.
    is_handed_back: bool,
}

/// The blows that a destructible cannot take, in order of entity and hardest first. `impacts` count for those that break
/// by impacts, and the contacts that began for the others.
pub(super) fn breaking_blows(
    destruction: &Destruction,
    physics: &PhysicsManager,
    impacts: &[(ShapePair, Impact)],
) -> Vec<Blow> {
    let thresholds = &destruction.thresholds;
    if thresholds.is_empty() {
        return Vec::new();
    }
    let mut contacts = Vec::new();
    let begun = physics.begun_contacts().iter().map(|contact| (contact, false));
    for (&(pair, impact), is_impact) in begun.chain(impacts.iter().map(|impact| (impact, true))) {
        let (Ok(first), Ok(second)) = (physics.shape(pair.first()), physics.shape(pair.second())) else {
            continue;
        };
        for (own, striker, sign) in [(&second, first.entity(), 1.0), (&first, second.entity(), -1.0)] {
            let entity = own.entity();
            let limit = thresholds.get(&entity).filter(|limit| limit.breaks_by_impacts == is_impact);
            let is_fast = limit.is_some_and(|limit| impact.closing_speed >= limit.min_speed);
            if is_fast && impact.impulse > 0.0 && impact.impulse.is_finite() {
                contacts.push((pair, entity, own.id(), striker, impact, impact.normal * sign));
            }
        }
    }
    // The backend's order must not decide how the sums round.
    contacts.stable_sort_by_key(|&(pair, ..)| pair);
    let mut blows = BTreeMap::new();
    for (_, entity, shape, striker, impact, normal) in contacts {
        let empty = Blow {
            entity,
            places: Vec::new(),
            striker,
            impulse: Vec3::ZERO,
            weight: 0.0,
            point: Vec3::ZERO,
            closing_speed: 0.0,
            is_handed_back: false,
        };
        let blow = blows.entry((entity, striker)).or_insert(empty);
        blow.places.push((shape, impact.point));
        blow.impulse += normal * impact.impulse;
        blow.weight += impact.impulse;
        blow.point = blow.point.lerp(impact.point, impact.impulse / blow.weight);
        blow.closing_speed += (impact.closing_speed - blow.closing_speed) * (impact.impulse / blow.weight);
    }
    let mut blows: Vec<Blow> =
        blows.into_values().filter(|blow| blow.weight > thresholds[&blow.entity].impulse).collect();
    blows.stable_sort_by(|a, b| a.entity.cmp(&b.entity).then(b.weight.total_cmp(&a.weight)));
    // Between two that both lose only a part, the excess must be handed back once.
    for index in 0..blows.len() {
        let Blow { entity, striker, .. } = blows[index];
        blows[index].is_handed_back =
            blows[..index].iter().any(|it| (it.entity, it.striker) == (striker, entity));
    }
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
        // A striker without a collider has just shattered too.
        if self.is_handed_back || !physics.has_collider(self.striker) {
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
                // Contacts that wedge against each other count more than they gave.
                let back = (kept * excess).min(body.mass() * gained);
                body.apply_impulse_at_point(pushed * -back, self.point)?;
            }
        }
        Ok(())
    }

    /// Has a dynamic striker take along the pieces that it has knocked off, at one speed. Left at rest, they would stay
    /// in their hole, or turn and jam in it when the striker reaches them.
    pub(super) fn sweep_along(&self, physics: &mut PhysicsManager, pieces: &[Entity]) -> Result {
        let is_free = physics.has_collider(self.striker) && physics.colliders().is_dynamic(self.striker);
        let Some(along) = self.impulse.try_normalize().filter(|_| is_free) else { return Ok(()) };
        let motion =
            |entity| physics.collider(entity).map(|it| (entity, it.mass(), it.linear_velocity().dot(along)));
        let striker = motion(self.striker)?;
        let mut bodies = pieces.iter().copied().map(motion).collect::<Result<Vec<_>>>()?;
        bodies.retain(|piece| piece.2 < striker.2);
        bodies.push(striker);
        // Against the striker, whose mass may be infinite.
        let lag: f32 = bodies[..bodies.len() - 1].iter().map(|piece| piece.1 * (striker.2 - piece.2)).sum();
        let common = striker.2 - lag / bodies.iter().map(|body| body.1).sum::<f32>();
        for (entity, _, speed) in bodies.into_iter().filter(|_| common.is_finite()) {
            let mut body = physics.collider_mut(entity)?;
            body.set_linear_velocity(check::clamped(
                body.linear_velocity() + along * (common - speed),
                MAX_SPEED,
            ))?;
        }
        Ok(())
    }
}
