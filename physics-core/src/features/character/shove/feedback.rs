//! The solver's impulse on a character is seldom just the foreseen one. Against a kinematic shape the difference would
//! be lost or made up, so it is given back, in equal velocity, to the character and the bodies that press on it.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;

use super::row::{awake_contacts, row_of};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Result};
use crate::features::character::Characters;
use crate::features::character::mover::up_of;
use crate::subsystem::Context;
use crate::world::PhysicsManager;
use crate::world::event::Touch;

/// In m/s². A body that a wall squeezes against the character has no bound on its force.
const MAX_ACCELERATION: f32 = 30.0;

impl Characters {
    pub(in crate::features::character) fn feel_contacts(&mut self, cx: &mut Context<'_>) -> Result {
        let (dt, physics) = (cx.step_length(), cx.physics_mut());
        let mut outcome = Ok(());
        if physics.backend().supports(Feature::Dynamics) {
            outcome =
                self.exchange.characters().into_iter().try_for_each(|entity| self.feel(physics, entity, dt));
        }
        self.exchange.clear();
        outcome
    }

    fn feel(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) -> Result {
        let (Some(record), Some(fastest)) =
            (self.records.get_mut(&entity), self.exchange.fastest_near(entity))
        else {
            return Ok(());
        };
        let (mass, up) = (record.definition.mass, up_of(physics.scene().world(entity).rotation));
        let ground = record.footing.map(|footing| footing.ground.entity);
        let mut errors: BTreeMap<_, _> =
            self.exchange.foreseen(entity).map(|(body, it)| (body, -it)).collect();
        for Touch { own, other, .. } in awake_contacts(physics, entity) {
            if ground != Some(other.entity) {
                let points = physics.contact_points(other.shape, own.shape)?;
                let impulse: Vec3 = points.iter().map(|point| point.normal * point.impulse).sum();
                *errors.entry(other.entity).or_default() += impulse.reject_from_normalized(up);
            }
        }
        errors.retain(|&body, error| *error != Vec3::ZERO && physics.colliders().is_dynamic(body));
        let (direction, extra) = (errors.values().sum::<Vec3>() / mass).normalize_and_length();
        // A character that stands bears what its grip allows by itself.
        let borne = if record.shove == Vec3::ZERO { record.grip(physics, entity) * dt } else { 0.0 };
        if extra <= borne {
            return Ok(());
        }
        let row: Vec<_> = row_of(physics, entity, errors.into_keys()).into_iter().map(|it| it.body).collect();
        let mass_of =
            |physics: &PhysicsManager, body| physics.colliders().dynamic_mass(physics.scene(), body).mass;
        let share = mass / (mass + row.iter().map(|&body| mass_of(physics, body)).sum::<f32>());
        let gain = ((extra - borne) * share).min(fastest + MAX_ACCELERATION * dt);
        if gain > 0.0 {
            record.add_shove(direction * (borne + gain));
            for body in row {
                let impulse = direction * (gain * mass_of(physics, body));
                physics.collider_mut(body)?.apply_impulse(impulse)?;
            }
        }
        Ok(())
    }
}
