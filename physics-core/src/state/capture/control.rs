//! Characters, ragdolls, destructibles and grabs.

use super::{full_id, shape_id};
use crate::RagdollMotors;
use crate::control::character::{self, Character, CharacterHit, Footing};
use crate::control::ragdoll::{self, Limb};
use crate::control::{Destructible, Grab, Hold};
use crate::state::record::*;

pub(super) fn destructible(&Destructible { impulse, min_speed }: &Destructible) -> DestructibleRecord {
    DestructibleRecord { impulse, min_speed }
}

pub(super) fn grab(&Hold { grab, anchor, target }: &Hold) -> Box<GrabRecord> {
    let Grab { frequency, damping_ratio, max_acceleration, angular_damping } = grab;
    let (anchor, target) = (anchor.into(), target.into());
    Box::new(GrabRecord { anchor, target, frequency, damping_ratio, max_acceleration, angular_damping })
}

pub(super) fn character(live: &character::CharacterRecord) -> Box<CharacterRecord> {
    let character::CharacterRecord { definition, air_velocity, footing, impulse_spent } = *live;
    let Character {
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
        filter: _,
    } = definition;
    let footing = footing.map(|Footing { ground, position }| {
        let CharacterHit { entity, shape, triangle, point, normal, surface } = ground;
        FootingRecord {
            position: position.into(),
            entity: full_id(entity),
            shape: shape_id(shape),
            triangle: triangle.map(|triangle| triangle.0),
            point: point.into(),
            normal: normal.into(),
            surface: surface.into(),
        }
    });
    Box::new(CharacterRecord {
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
        air_velocity: air_velocity.into(),
        impulse_spent,
        footing,
    })
}

pub(super) fn ragdoll(
    &ragdoll::RagdollRecord { ref limbs, mode, motors }: &ragdoll::RagdollRecord,
) -> Box<RagdollRecord> {
    let limb = |&Limb { entity, joint, target }| LimbRecord {
        entity: full_id(entity),
        joint: joint.map(|joint| [joint.index() as u32, joint.generation()]),
        target: target.into(),
    };
    let motors = motors.map(|RagdollMotors { frequency, damping_ratio, max_torque }| RagdollMotorsRecord {
        frequency,
        damping_ratio,
        max_torque,
    });
    Box::new(RagdollRecord { limbs: limbs.iter().map(limb).collect(), mode: mode.into(), motors })
}
