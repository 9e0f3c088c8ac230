//! Pushing what is in the way. The character stops short of a body, so the solver never sees a push of infinite mass:
//! the body gets a bounded force instead.

use physics_design::glam::Vec3;

use super::{Character, CharacterHit, Characters, Surface};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::features::rigid::Rigid;
use crate::world::PhysicsManager;

/// A body bears at most this many times its own mass, so that a trodden pebble is not shot away.
pub(super) const MAX_LOAD_RATIO: f32 = 10.0;

/// An effort to speed things up to `velocity` over the next step.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) velocity: Vec3,
    pub(super) up: Vec3,
    /// The most that it may use, in N s.
    pub(super) budget: f32,
    /// The length of the step, in seconds.
    pub(super) dt: f32,
}

impl Characters {
    /// Pushes the bodies and characters among `hits`. Returns how much of its budget that used.
    pub(super) fn push(
        &mut self,
        physics: &mut PhysicsManager,
        hits: &[CharacterHit],
        push: Push,
    ) -> Result<f32> {
        let mut spent = 0.0;
        for hit in hits.iter().filter(|hit| hit.surface != Surface::Ground) {
            let push = Push { budget: push.budget - spent, ..push };
            if physics.colliders().is_dynamic(hit.entity) {
                spent += push_body(physics, hit, push)?;
            } else if hit.surface == Surface::Wall && self.is_yielding(physics, hit.entity) {
                spent += self.push_character(physics, hit, push);
            }
        }
        Ok(spent)
    }

    fn push_character(&mut self, physics: &PhysicsManager, hit: &CharacterHit, push: Push) -> f32 {
        let direction = (-hit.normal).reject_from_normalized(push.up).normalize_or_zero();
        let (scene, record) = (physics.scene(), self.record_mut(hit.entity));
        let position = scene.world(hit.entity).position;
        let (wanted, shoved) = (push.velocity.dot(direction), record.shove.dot(direction));
        let over_ground =
            scene.last_step_velocity(hit.entity, position).linear - record.carry(physics, hit.entity);
        // One that walks ahead by itself is followed, not pushed.
        if wanted <= 0.0 || over_ground.dot(direction) - shoved > 0.1 * wanted {
            return 0.0;
        }
        let Character { mass, grip, .. } = record.definition;
        let impulse = (mass * (wanted + grip * push.dt - shoved)).min(push.budget).max(0.0);
        record.add_shove(direction * (impulse / mass));
        impulse
    }
}

fn push_body(physics: &mut PhysicsManager, hit: &CharacterHit, push: Push) -> Result<f32> {
    let Push { velocity, up, budget, dt } = push;
    let body = Rigid::of(physics, hit.entity)?.after_forces(physics, hit.entity, dt);
    let (mut direction, mut point) = (-hit.normal, hit.point);
    if hit.surface == Surface::Wall {
        // Level, and at the height of its centre of mass, so that a crate slides instead of tipping.
        direction = direction.reject_from_normalized(up).normalize_or_zero();
        point += (body.center - point).project_onto_normalized(up);
    }
    let (wanted, inverse_mass) = (velocity.dot(direction), body.inverse_effective_mass(point, direction));
    let impulse = ((wanted - body.velocity_at(point).dot(direction)) / inverse_mass).min(budget);
    // A body that cannot take the force is simply not pushed.
    let is_pushed = wanted > 0.0
        && inverse_mass > 0.0
        && impulse > 0.0
        && physics.collider_mut(hit.entity)?.apply_force_at_point(direction * (impulse / dt), point).is_ok();
    Ok(if is_pushed { impulse } else { 0.0 })
}

impl Character {
    /// Whether the entity is a dynamic body that is lighter than the character.
    pub(super) fn outweighs(&self, physics: &PhysicsManager, entity: Entity) -> bool {
        let colliders = physics.colliders();
        colliders.is_dynamic(entity) && colliders.dynamic_mass(physics.scene(), entity).mass < self.mass
    }

    /// Whether the entity is a body too small and light to move the character, such as a football.
    pub(super) fn is_trifle(&self, physics: &PhysicsManager, entity: Entity) -> bool {
        self.yields && physics.colliders().is_dynamic(entity) && {
            let body = physics.colliders().dynamic_mass(physics.scene(), entity);
            MAX_LOAD_RATIO * body.mass < self.mass
                && body.inertia.max_element() < body.mass * self.radius * self.radius
        }
    }
}
