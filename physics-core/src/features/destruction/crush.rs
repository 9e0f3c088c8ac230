//! Finds the destructibles that are squeezed harder than they can bear.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ContactPoint, ShapeId};

use super::Destruction;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::event::{Class, Touch};

/// A squeeze crushes once it has lasted this long, in seconds, and for two steps. A shorter one is a blow.
const PATIENCE: f32 = 0.049;
/// Damage is done at the points that press with this share of the hardest one's force.
const HARDEST: f32 = 0.5;

/// Shapes of one collider, each with a point at which it is pressed.
pub(super) type Places = Vec<(ShapeId, Vec3)>;

/// Wakes a collider and all that it touches, so that their load is looked at.
pub(super) fn wake_around(physics: &mut PhysicsManager, entity: Entity) {
    let pairs = physics.world().touches().of(entity).filter(|pair| pair.class == Class::Contact);
    let mut bodies: Vec<_> = pairs.flat_map(|pair| pair.shapes.map(|side| side.entity)).collect();
    bodies.retain(|&body| physics.has_collider(body));
    bodies.total_sort();
    bodies.into_iter().for_each(|body| physics.wake(body));
}

impl Destruction {
    /// What a step of `dt` seconds has crushed and where, in order of entity.
    pub(super) fn crushed(&mut self, physics: &PhysicsManager, dt: f32) -> Result<Vec<(Entity, Places)>> {
        let (before, mut crushed) = (std::mem::take(&mut self.squeezed), Vec::new());
        for (&entity, limit) in &self.thresholds {
            let Some(force) = limit.crush_force else { continue };
            let (impulse, places) = squeeze(physics, entity, limit.damage_radius.is_some())?;
            if impulse > force * dt {
                match before.get(&entity) {
                    Some(time) if time + dt >= PATIENCE => crushed.push((entity, places)),
                    time => _ = self.squeezed.insert(entity, time.unwrap_or(&0.0) + dt),
                }
            }
        }
        Ok(crushed)
    }
}

/// The impulse with which a collider was squeezed in the step, and where most of it was. A sleeping load counts as none.
fn squeeze(physics: &PhysicsManager, entity: Entity, is_local: bool) -> Result<(f32, Places)> {
    let colliders = physics.colliders();
    let is_awake = |end| {
        physics.has_collider(end) && colliders.is_dynamic(end) && !colliders.record(end).body().is_sleeping
    };
    let pairs = physics.world().touches().of(entity).filter(|pair| pair.class == Class::Contact);
    let pairs = pairs.filter(|pair| pair.shapes.iter().any(|side| is_awake(side.entity)));
    let mut touches: Vec<_> = pairs.filter_map(|pair| pair.seen_from(entity)).collect();
    touches.retain(|it| physics.shape(it.own.shape).is_ok() && physics.shape(it.other.shape).is_ok());
    // The order of the pairs must not decide how the sums round.
    touches.total_sort_by_key(|it| (it.own.shape, it.other.shape));
    let (mut pressed, mut points) = (Vec::new(), Vec::new());
    for touch in touches {
        physics.contact_points_into(touch.own.shape, touch.other.shape, &mut points)?;
        pressed.extend(points.iter().filter(|point| point.impulse > 0.0).map(|&point| (touch, point)));
    }
    let total = |pressed: &[(Touch, ContactPoint)]| pressed.iter().map(|it| it.1.impulse).sum::<f32>();
    let mut pressed = &mut pressed[..];
    let impulse = if colliders.is_dynamic(entity) {
        // What does not cancel out only moves a body, or bears its weight.
        let net: Vec3 = pressed.iter().map(|(_, point)| point.normal * point.impulse).sum();
        0.5 * (total(pressed) - net.length())
    } else {
        if is_local {
            // Loads on different parts of a frozen lake do not add up.
            pressed.stable_sort_by_key(|it| it.0.other.entity);
            let loads = pressed.chunk_by_mut(|a, b| a.0.other.entity == b.0.other.entity);
            pressed = loads.max_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or_default();
        }
        total(pressed)
    };
    let hardest = pressed.iter().map(|it| it.1.impulse).fold(0.0, f32::max);
    let places = pressed.iter().filter(|it| it.1.impulse >= HARDEST * hardest);
    Ok((impulse, places.map(|(touch, point)| (touch.own.shape, point.point)).collect()))
}
