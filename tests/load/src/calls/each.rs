//! The calls that are made on every one of a world's many things. Ten times the calls should take ten times as long.

use physics_core::prelude::*;
use physics_core::{Destructible, Grab, RagdollMode};

use super::world::{Dimension, Idle, body, cube, spot};
use super::{Call, Done, Subject, keep};

/// The call reaches every descendant, or reads every ancestor.
const DEPTH: &[Dimension] = &[Dimension::Depth];

const fn entities(name: &'static str, call: fn(&mut Engine, Entity, usize) -> Done) -> Call {
    Call { name, subject: Subject::Entities(call), grows_with: &[] }
}

const fn shapes(name: &'static str, call: fn(&mut Engine, ShapeId, usize) -> Done) -> Call {
    Call { name, subject: Subject::Shapes(call), grows_with: &[] }
}

const fn joints(name: &'static str, call: fn(&mut Engine, JointId, usize) -> Done) -> Call {
    Call { name, subject: Subject::Joints(call), grows_with: &[] }
}

pub(super) const CALLS: &[Call] = &[
    entities("create_entity, spawn", |e, _, n| {
        keep((
            e.create_entity(Transform::IDENTITY)?,
            e.spawn(Transform::from_position(spot(n) + Vec3::Y * 9.0), body(e).with_shape(cube()))?,
        ))
    }),
    entities("destroy_entity", |e, it, _| e.destroy_entity(it)),
    entities("set_name, set_user_data", |e, it, _| {
        e.set_name(it, "thing").and_then(|()| e.set_user_data(it, 7))
    }),
    entities("set_enabled", |e, it, _| e.set_enabled(it, false).and_then(|()| e.set_enabled(it, true)))
        .growing_with(DEPTH),
    entities("set_parent_in_place", |e, it, _| e.set_parent_in_place(it, None)),
    entities("set_parent", |e, it, _| {
        let leaf = e.spawn(Transform::IDENTITY, Collider::new_kinematic())?;
        e.set_parent(leaf, Some(it))
    }),
    entities("reading an entity", |e, it, _| {
        keep((
            e.transform(it)?,
            e.world_transform(it)?,
            e.is_active(it)?,
            e.parent(it)?,
            e.children(it)?.count(),
            e.joints_of(it)?.count(),
        ))
    }),
    entities("interpolated_transform", |e, it, _| keep(e.interpolated_transform(it)?)).growing_with(DEPTH),
    entities("set_position", |e, it, n| e.set_position(it, spot(n))).growing_with(DEPTH),
    entities("set_world_pose", |e, it, _| {
        e.set_world_pose(it, Pose::new(e.world_transform(it)?.position, Quat::from_rotation_y(1e-3)))
    })
    .growing_with(DEPTH),
    entities("set_scale", |e, it, _| e.set_scale(it, Vec3::splat(0.9999))).growing_with(DEPTH),
    entities("remove_collider, add_collider", |e, it, _| {
        e.remove_collider(it).and_then(|collider| e.add_collider(it, collider))
    })
    .growing_with(DEPTH),
    entities("add_script, remove_script", |e, it, _| {
        e.add_script(it, Idle)
            .and_then(|()| keep((e.script::<Idle>(it).is_some(), e.remove_script::<Idle>(it))))
    }),
    entities("set_pair_ignored", |e, it, _| {
        let other = e.entities().nth(1).unwrap_or(it);
        e.physics_mut().set_pair_ignored(it, other, true)
    }),
    entities("set_kind", |e, it, _| {
        let mut it = e.collider_mut(it)?;
        it.set_kind(if it.kind() == ColliderKind::Static {
            ColliderKind::Kinematic
        } else {
            ColliderKind::Static
        })
    })
    .growing_with(DEPTH),
    entities("reading a collider", |e, it, _| {
        e.collider(it).and_then(|it| {
            keep((it.definition(), it.bounds(), it.mass_properties(), it.contacts(), it.overlaps()))
        })
    }),
    entities("velocity_at_point", |e, it, _| keep(e.collider(it)?.velocity_at_point(Vec3::ZERO)))
        .growing_with(DEPTH),
    entities("contact_points", |e, it, _| {
        e.collider(it)?
            .contacts()
            .iter()
            .try_for_each(|it| keep(e.physics().contact_points(it.own.shape, it.other.shape)?))
    }),
    entities("set_velocity", |e, it, _| e.collider_mut(it)?.set_linear_velocity(Vec3::X)),
    entities("set_continuous", |e, it, _| {
        let mut it = e.collider_mut(it)?;
        it.set_continuous(true).and_then(|()| it.set_linear_velocity(Vec3::X * 100.0))
    }),
    entities("move_to", |e, it, _| {
        let target = e.world_transform(it)?.position + Vec3::Y;
        e.collider_mut(it)?.move_to(target, Quat::IDENTITY)
    }),
    entities("set_collision_events", |e, it, _| e.collider_mut(it)?.set_collision_events(false)),
    entities("set_mass, set_damping", |e, it, _| {
        let mut it = e.collider_mut(it)?;
        it.set_mass(5.0).and_then(|()| it.set_damping(0.1, 0.1))
    }),
    entities("set_sleeping", |e, it, _| e.collider_mut(it)?.set_sleeping(true)),
    entities("forces and impulses", |e, it, _| {
        let mut it = e.collider_mut(it)?;
        it.apply_force_at_point(Vec3::X, Vec3::ZERO)?;
        it.set_constant_force(Vec3::X)?;
        it.apply_impulse(Vec3::X)
    }),
    entities("raycast", |e, it, _| {
        keep(e.physics().raycast(
            Ray::new(e.world_transform(it)?.position, Vec3::X),
            9.0,
            &QueryFilter::default().skipping(it),
        )?)
    }),
    entities("raycast_entity", |e, it, _| {
        keep(e.physics().raycast_entity(
            it,
            Vec3::ZERO,
            Ray::new(Vec3::X * 3.0, Vec3::NEG_X),
            9.0,
            &QueryFilter::default(),
        )?)
    }),
    entities("add_joint", |e, it, _| keep(e.add_joint(it, None, Joint::ball())?)),
    entities("grab, drag", |e, it, _| {
        let point = e.world_transform(it)?.position;
        e.grab(it, point, Grab::default()).and_then(|()| e.drag(it, point + Vec3::Y))
    }),
    entities("set_destructible", |e, it, _| e.set_destructible(it, Some(Destructible::new(1e6)))),
    entities("track_history", |e, it, _| e.track_history(it)),
    entities("walk, jump", |e, it, _| {
        let mut it = e.character_mut(it)?;
        keep((it.walk(Vec3::X, 0.02)?, it.jump(1.0)?))
    }),
    entities("set_height", |e, it, _| keep(e.character_mut(it)?.set_height(1.2)?)),
    entities("remove_character, add_character", |e, it, _| {
        e.remove_character(it).and_then(|character| e.add_character(it, character))
    }),
    entities("set_throttle", |e, it, _| e.vehicle_mut(it)?.set_throttle(1.0)),
    entities("remove_vehicle, add_vehicle", |e, it, _| {
        e.remove_vehicle(it).and_then(|vehicle| e.add_vehicle(it, vehicle))
    }),
    entities("set_mode, set_target_pose", |e, it, _| {
        let mut it = e.ragdoll_mut(it)?;
        it.set_mode(RagdollMode::Animated)?;
        it.set_target_pose(&it.pose())
    }),
    entities("remove_ragdoll", |e, it, _| e.remove_ragdoll(it)),
    entities("pin, set_wind", |e, it, _| {
        let mut it = e.soft_body_mut(it)?;
        it.pin(0).and_then(|()| it.set_wind(Vec3::X))
    }),
    entities("attach", |e, it, n| {
        e.soft_body(it)?;
        let hook = e.spawn(Transform::from_position(spot(n)), body(e))?;
        e.soft_body_mut(it)?.attach(0, hook)?;
        e.destroy_entity(hook)
    }),
    entities("remove_soft_body, add_soft_body", |e, it, _| {
        e.remove_soft_body(it).and_then(|body| e.add_soft_body(it, body))
    }),
    shapes("a shape's set_position", |e, it, _| {
        let mut it = e.shape_mut(it)?;
        it.set_position(it.position + Vec3::X * 0.01)
    }),
    shapes("set_geometry", |e, it, _| e.shape_mut(it)?.set_geometry(ColliderShape::sphere(0.5).geometry)),
    shapes("set_trigger", |e, it, _| e.shape_mut(it)?.set_trigger(true)),
    shapes("set_filter", |e, it, _| {
        e.shape_mut(it)?.set_filter(CollisionFilter::new(Layers::ALL, Layers::NONE))
    }),
    shapes("set_material, set_density", |e, it, _| {
        let mut it = e.shape_mut(it)?;
        it.set_material(Material::default()).and_then(|()| it.set_density(9.0))
    }),
    shapes("set_tag", |e, it, _| e.shape_mut(it)?.set_tag(3)),
    shapes("reading a shape", |e, id, _| {
        e.shape(id).and_then(|it| keep((it.world_geometry(), it.overlaps(), e.debug_kind(id)?)))
    }),
    shapes("add_shape", |e, it, _| {
        let (entity, shape) = e.shape(it).map(|it| (it.entity(), it.definition()))?;
        keep(e.collider_mut(entity)?.add_shape(shape)?)
    }),
    shapes("remove_shape", |e, it, _| {
        let entity = e.shape(it)?.entity();
        keep(e.collider_mut(entity)?.remove_shape(it)?)
    }),
    joints("reading a joint", |e, it, _| e.joint(it).and_then(|it| keep((it.load(), it.relative_pose())))),
    joints("set_velocity_motor", |e, it, _| e.joint_mut(it)?.set_velocity_motor(1.0, 10.0)),
    joints("a joint's set_enabled", |e, it, _| e.joint_mut(it)?.set_enabled(false)),
    joints("remove_joint", |e, it, _| keep(e.remove_joint(it)?)),
];
