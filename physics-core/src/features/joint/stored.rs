use physics_design::glam::{Quat, Vec3};
use physics_design::{Axis, JointCoordinate, JointLimit, JointMotor, OrientationMotor, Spring};

use super::check::{check_limit, check_motor, check_orientation_motor};
use super::{Joint, JointKind, JointState, Joints};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::stored;
use crate::stored::{At, FullId, Ids, Stored, each, stored_fields, stored_foreign};
use crate::subsystem::{SectionReader, SectionWriter};

stored_fields! {
    struct Joint, checked by Joint::checked {
        kind,
        anchor = Vec3::ZERO,
        axis = Vec3::X,
        rotation = Quat::IDENTITY,
        connected_anchor = None,
        connected_rotation = None,
        limits = Vec::new(),
        motors = Vec::new(),
        orientation_motor = None,
        ratio = 1.0,
        connected_axis = None,
        pulleys = [Vec3::ZERO; 2],
        rope_length = None,
        break_force = None,
        break_torque = None,
        has_collisions as "collisions" = false,
        is_enabled as "enabled" = true,
        user_data = 0,
    }
}

stored! {
    enum JointKind {
        Fixed as "fixed",
        Hinge as "hinge",
        Slider as "slider",
        Ball as "ball",
        Spring as "spring",
        Rope as "rope",
        Generic as "generic",
        Gear as "gear",
        RackAndPinion as "rack_and_pinion",
        Pulley as "pulley",
    }
}

stored!(enum Axis { X as "x", Y as "y", Z as "z" });

stored_foreign! {
    enum JointCoordinate {
        Offset(axis) as "offset",
        DistanceFrom(axis) as "distance_from",
        Distance as "distance",
        Twist(axis) as "twist",
        Swing(axis) as "swing",
        Angle as "angle",
    }
}

// Each of these parts is checked by itself too, so that an error says which it is.

stored_foreign! {
    struct JointLimit, from JointLimit::locked(JointCoordinate::Angle), checked by check_limit => {
        coordinate,
        min = f32::MIN,
        max = f32::MAX,
        spring = None,
    }
}

stored_foreign! {
    struct JointMotor, from JointMotor::velocity(JointCoordinate::Angle, 0.0), checked by check_motor => {
        coordinate,
        target_position = 0.0,
        target_velocity = 0.0,
        spring = None,
        max_force = f32::MAX,
    }
}

stored_foreign! {
    struct OrientationMotor, from OrientationMotor::new(Quat::IDENTITY, Spring::new(0.0, 0.0)),
    checked by check_orientation_motor => {
        target = Quat::IDENTITY,
        spring,
        max_torque = f32::MAX,
    }
}

struct SavedJoint {
    /// Without one it gets the lowest that is unused.
    id: Option<u32>,
    generation: u32,
    entity: Entity,
    connected: Option<Entity>,
    definition: Joint,
    broken: bool,
    of_ragdoll: bool,
}

stored! {
    struct SavedJoint {
        id = None,
        generation = 0,
        entity,
        connected = None,
        #[flatten] definition,
        broken = false,
        of_ragdoll = false,
    }
}

pub(super) fn save(joints: &Joints, section: &mut SectionWriter<'_>) {
    let Joints { records, by_entity: _, breakable: _, originals: _ } = joints;
    section.out.list_field("list", records.iter(), |out, (id, generation, record)| {
        let JointState {
            ref definition,
            entity,
            connected,
            is_broken: broken,
            is_of_ragdoll: of_ragdoll,
            in_backend: _,
        } = *record;
        SavedJoint {
            id: Some(id),
            generation,
            entity,
            connected,
            definition: definition.clone(),
            broken,
            of_ragdoll,
        }
        .write(out);
    });
    section.out.field_or("next_ids", &records.free_list(), Vec::new());
}

pub(super) fn load(section: &mut SectionReader<'_, '_>) -> Result<Joints> {
    let list: Vec<SavedJoint> = section.read_or("list", Vec::new())?;
    let next: Vec<FullId> = section.read_or("next_ids", Vec::new())?;
    let listed: Vec<_> = list.iter().map(|joint| (joint.id, joint.generation)).collect();
    let ids = Ids::plan(&listed, &next, |position| format!("list[{position}]"))?;
    let mut joints = Joints { records: Slots::with_free_list(&ids.order), ..Joints::default() };
    each("list", list, |SavedJoint { entity, connected, definition, broken, of_ragdoll, .. }| {
        let entity = section.ids.live(entity).at("entity")?;
        let connected = connected.map(|other| section.ids.live(other)).transpose().at("connected")?;
        let is_broken = broken && !definition.is_enabled;
        let id = joints.add(section.physics, entity, connected, definition, of_ragdoll)?;
        joints.record_mut(id).is_broken = is_broken;
        Ok(())
    })?;
    Ok(joints)
}
