//! Characters, ragdolls, destructibles and grabs.

use physics_design::{JointId, TriangleId};

use super::path::{At, each, optional};
use super::{Loader, entity_of, shape_of};
use crate::check;
use crate::control::character::{self, Character, CharacterHit, Footing};
use crate::control::ragdoll::{self, Limb, RagdollMotors};
use crate::control::{Destructible, Grab, Hold};
use crate::entity::Entity;
use crate::error::Result;
use crate::limits::MAX_BONES;
use crate::state::record::*;

impl Loader {
    pub(super) fn controls(&mut self, entity: Entity, record: &EntityRecord) -> Result {
        optional("character", record.character.as_deref(), |record| self.character(entity, record))?;
        optional("vehicle", record.vehicle.as_deref(), |record| self.vehicle(entity, record))?;
        optional("soft_body", record.soft_body.as_deref(), |record| self.soft_body(entity, record))?;
        optional("ragdoll", record.ragdoll.as_deref(), |record| self.ragdoll(entity, record))?;
        optional("destructible", record.destructible.as_ref(), |record| self.destructible(entity, record))?;
        optional("grab", record.grab.as_deref(), |record| self.grab(entity, record)).map(drop)
    }

    fn character(&mut self, entity: Entity, record: &CharacterRecord) -> Result {
        let CharacterRecord {
            radius,
            height,
            skin,
            slope_limit,
            step_height,
            snap_distance,
            max_push_force,
            mass,
            gravity_scale,
            max_fall_speed,
            air_velocity,
            impulse_spent,
            ref footing,
        } = *record;
        let definition = Character {
            radius,
            height,
            skin,
            slope_limit,
            step_height,
            snap_distance,
            max_push_force,
            mass,
            gravity_scale,
            max_fall_speed,
            filter: Default::default(),
        };
        definition.check()?;
        if !self.engine.has_collider(entity) {
            self.engine.add_character(entity, definition)?;
        }
        let live = character::CharacterRecord {
            air_velocity: check::velocity("air_velocity", air_velocity.into())?,
            impulse_spent: check::non_negative("impulse_spent", impulse_spent)?,
            footing: optional("footing", footing.as_ref(), |record| self.footing(record))?.flatten(),
            ..character::CharacterRecord::new(definition)
        };
        self.engine.controls.characters.records.insert(entity, live);
        Ok(())
    }

    fn footing(&self, record: &FootingRecord) -> Result<Option<Footing>> {
        let FootingRecord { position, entity, shape, triangle, point, normal, ref surface } = *record;
        let ground = CharacterHit {
            entity: entity_of(entity),
            shape: shape_of(shape),
            triangle: triangle.map(TriangleId),
            point: check::finite("point", point.into())?,
            normal: check::within("normal", normal.into(), 1.01)?,
            surface: surface.into(),
        };
        let footing = Footing { ground, position: check::position("position", position.into())? };
        Ok(self.knows_shape(entity, shape).at("shape")?.then_some(footing))
    }

    /// A limb's handles may be stale, as after the game has destroyed a bone.
    fn ragdoll(&mut self, entity: Entity, RagdollRecord { limbs, mode, motors }: &RagdollRecord) -> Result {
        check::count(
            "the number of limbs",
            limbs.len().try_into().unwrap_or(u32::MAX),
            1..=MAX_BONES as u32,
        )?;
        let limbs = each("limbs", limbs, |LimbRecord { entity, joint, target }| {
            let joint = joint.map(|[index, generation]| JointId::new(index, generation));
            Ok(Limb { entity: entity_of(*entity), joint, target: target.checked().at("target")? })
        })?;
        let motors = optional("motors", motors.as_ref(), |it| {
            let motors = RagdollMotors::new(it.frequency, it.damping_ratio, it.max_torque);
            motors.check().map(|()| motors)
        })?;
        self.engine
            .controls
            .ragdolls
            .insert(entity, ragdoll::RagdollRecord { limbs, mode: mode.into(), motors });
        Ok(())
    }

    // The next two may outlast what their calls require of the collider, and then rest.

    fn destructible(
        &mut self,
        entity: Entity,
        &DestructibleRecord { impulse, min_speed }: &DestructibleRecord,
    ) -> Result {
        self.engine.collider(entity)?;
        let destructible = Destructible { impulse, min_speed }.checked()?;
        self.engine.controls.destruction.thresholds.insert(entity, destructible);
        Ok(())
    }

    fn grab(&mut self, entity: Entity, record: &GrabRecord) -> Result {
        let GrabRecord { anchor, target, frequency, damping_ratio, max_acceleration, angular_damping } =
            *record;
        self.engine.collider(entity)?;
        let hold = Hold {
            grab: Grab { frequency, damping_ratio, max_acceleration, angular_damping }.checked()?,
            anchor: check::finite("anchor", anchor.into())?,
            target: check::position("target", target.into())?,
        };
        self.engine.controls.holds.insert(entity, hold);
        Ok(())
    }
}
