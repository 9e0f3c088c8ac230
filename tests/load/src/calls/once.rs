//! The calls that are made a few times, far from a world's many things. Those should make no difference.

use physics_core::Explosion;
use physics_core::prelude::*;

use super::world::Dimension::{self, *};
use super::world::{FAR, body, cube, spot};
use super::{Call, Done, Subject, keep};

/// The call concerns the whole world.
const EVERYTHING: &[Dimension] = &Dimension::ALL;
/// A step has work to do for each of these while it is awake.
const MOVING: &[Dimension] =
    &[Bodies, Shapes, Touches, Children, Depth, Joints, Characters, Scripts, Vehicles, Ragdolls, SoftBodies];

const fn probe(name: &'static str, call: fn(&mut Engine, Entity, usize) -> Done) -> Call {
    Call { name, subject: Subject::Probe(call), grows_with: &[] }
}

pub(super) const CALLS: &[Call] = &[
    probe("spawn, destroy_entity", |e, _, _| {
        let new = e.spawn(Transform::from_position(FAR), body(e).with_shape(cube()))?;
        e.destroy_entity(new)
    }),
    probe("a teleport and a ray", |e, it, n| {
        e.set_position(it, FAR + spot(n))?;
        keep(e.physics().raycast(Ray::new(FAR, Vec3::Y), 9.0, &QueryFilter::default())?)
    }),
    probe("queries by shape", |e, _, _| {
        let (physics, all) = (e.physics(), &QueryFilter::default());
        keep((
            physics.cast_shape_all(&cube(), FAR, Vec3::Y, 9.0, all)?,
            physics.overlap_shape(&cube(), FAR, all)?,
            physics.penetrations(&cube(), FAR, all)?,
        ))
    }),
    probe("queries by point", |e, _, _| {
        keep((
            e.physics().overlap_point(FAR, &QueryFilter::default())?,
            e.physics().closest_point(FAR + 9.0, f32::INFINITY, &QueryFilter::default())?,
        ))
    }),
    probe("a small explosion", |e, _, _| {
        keep(e.physics_mut().apply_explosion(&Explosion::new(FAR, 5.0, 1.0))?)
    }),
    probe("a large explosion", |e, _, _| {
        keep(
            e.physics_mut().apply_explosion(
                &Explosion::new(Vec3::Y * 40.0, 900.0, 1.0).with_line_of_sight(Layers::ALL),
            )?,
        )
    })
    .growing_with(EVERYTHING),
    probe("shatter", |e, _, _| {
        let vase =
            e.spawn(Transform::from_position(FAR), Collider::new_dynamic().with_shapes([cube(), cube()]))?;
        keep(e.shatter(vase)?)
    }),
    probe("step", |e, _, _| e.step()).growing_with(MOVING),
    probe("a step with a moving probe", |e, it, _| {
        e.collider_mut(it)?.set_linear_velocity(Vec3::X).and_then(|()| e.update(0.02)).and_then(keep)
    })
    .growing_with(MOVING),
    probe("a step after spawning and destroying", |e, _, _| {
        let new = e.spawn(Transform::from_position(FAR + 9.0), body(e).with_shape(cube()))?;
        e.step()?;
        e.destroy_entity(new)
    })
    .growing_with(MOVING),
    probe("at_step", |e, it, n| {
        if n == 0 {
            e.track_history(it).and_then(|()| e.step())?;
        }
        let ray = Ray::new(FAR + Vec3::Y, Vec3::NEG_Y);
        (0..100).try_for_each(|_| {
            keep(e.physics().at_step(e.step_count())?.raycast(ray, 9.0, &QueryFilter::default())?)
        })
    })
    .growing_with(MOVING),
    probe("set_gravity", |e, _, n| e.physics_mut().set_gravity(Vec3::Y * n as f32)).growing_with(EVERYTHING),
    probe("set_substeps, set_step_length", |e, _, n| {
        e.physics_mut().set_substeps(n as u32 + 1).and_then(|()| e.set_step_length(0.02))
    }),
    probe("set_layers_meet", |e, _, n| {
        e.physics_mut().set_layers_meet(Layers::ALL, Layers::ALL, n % 2 == 1);
        Ok(())
    })
    .growing_with(EVERYTHING),
    probe("events, moved_entities", |e, _, _| {
        keep((e.events(), e.body_events(), e.moved_entities(), e.entity_count()))
    }),
    probe("find_entity, statistics", |e, _, _| keep((e.find_entity("nobody"), e.statistics())))
        .growing_with(EVERYTHING),
    probe("snapshot, restore, state_hash", |e, _, _| keep((e.restore(&e.snapshot())?, e.state_hash())))
        .growing_with(EVERYTHING),
    probe("shift_origin", |e, _, _| e.shift_origin(Vec3::X)).growing_with(EVERYTHING),
];
