//! Rule 26: sleeping and waking.

use physics_core::BodyEventKind;

use super::support::*;

/// An edit, given the support and the lower of two cubes on it.
type Edit = fn(&mut Engine, Entity, Entity) -> Result<(), PhysicsError>;

/// After each of these the cubes have nothing to stand on.
const COLLAPSES: [(&str, Edit); 14] = [
    ("is_teleported", |engine, support, _| engine.set_position(support, Vec3::X * 50.0)),
    ("sinks", |engine, support, _| engine.collider_mut(support)?.set_linear_velocity(Vec3::Y * -20.0)),
    ("is_moved_to_elsewhere", |engine, support, _| {
        engine.collider_mut(support)?.move_to(Vec3::Y * -50.0, Quat::IDENTITY)
    }),
    ("is_disabled", |engine, support, _| engine.set_enabled(support, false)),
    ("is_destroyed", |engine, support, _| engine.destroy_entity(support)),
    ("loses_its_collider", |engine, support, _| engine.remove_collider(support).map(drop)),
    ("loses_its_shape", |engine, support, _| {
        let shape = engine.first_shape(support)?;
        engine.collider_mut(support)?.remove_shape(shape).map(drop)
    }),
    ("has_its_shape_moved", |engine, support, _| {
        engine.shape_mut(engine.first_shape(support)?)?.set_position(Vec3::X * 50.0)
    }),
    ("turns_into_a_trigger", |engine, support, _| {
        engine.shape_mut(engine.first_shape(support)?)?.set_trigger(true)
    }),
    ("changes_its_filter", |engine, support, _| {
        engine.shape_mut(engine.first_shape(support)?)?.set_filter(CollisionFilter::new(1, 0))
    }),
    ("is_scaled_to_nothing", |engine, support, _| engine.set_scale(support, Vec3::ZERO)),
    ("turns_dynamic", |engine, support, _| engine.collider_mut(support)?.set_kind(ColliderKind::Dynamic)),
    ("is_ignored", |engine, support, lower| engine.physics_mut().set_pair_ignored(support, lower, true)),
    ("is_forbidden_by_the_matrix", |engine, _, _| {
        engine.physics_mut().set_layers_meet(1, 2, false);
        Ok(())
    }),
];

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 26:
        resting_bodies_sleep_and_say_so,
        a_hit_wakes_a_stack,
        a_kinematic_push_wakes_a_stack,
        a_change_of_gravity_wakes_a_stack,
        removing_a_sleeping_body_wakes_the_one_on_it,
        a_shrinking_static_support_wakes_a_stack,
        distant_edits_wake_nothing,
    );
    for (name, edit) in COLLAPSES {
        suite.add(26, format!("a_stack_falls_when_its_support_{name}"), move |subject| {
            let (mut engine, [support, lower, upper]) = sleeping_stack(subject, ColliderKind::Kinematic)?;
            edit(&mut engine, support, lower)?;
            accelerates(&mut engine, upper, -G)
        });
    }
}

/// A support on the second layer, and two cubes asleep on it.
fn sleeping_stack(subject: &Subject, kind: ColliderKind) -> Check<(Engine, [Entity; 3])> {
    let mut engine = subject.engine()?;
    let slab = ColliderShape::cuboid(Vec3::new(9.0, 1.0, 9.0)).with_filter(CollisionFilter::new(2, 1));
    let support = engine.spawn(at(0.0, -0.5, 0.0), Collider::new(kind).with_shape(slab))?;
    let lower = engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube()))?;
    let upper = engine.spawn(at(0.0, 1.5, 0.0), dynamic(cube()))?;
    engine.steps(120)?;
    holds(
        "both cubes sleep",
        engine.collider(lower)?.is_sleeping() && engine.collider(upper)?.is_sleeping(),
    )?;
    Ok((engine, [support, lower, upper]))
}

/// Checks a fifth of a second of free flight, of which the first step may be lost.
#[track_caller]
fn accelerates(engine: &mut Engine, body: Entity, rate: f32) -> Check {
    engine.steps(12)?;
    holds("it is awake", !engine.collider(body)?.is_sleeping())?;
    near("its vertical speed", engine.velocity(body)?.y, rate * 12.0 * DT, 1.1 * rate.abs() * DT)
}

fn resting_bodies_sleep_and_say_so(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let body = engine.spawn(at(0.0, 1.0, 0.0), dynamic(cube()))?;
    let wakeful = engine.spawn(at(5.0, 0.5, 0.0), dynamic(cube()).with_sleep_thresholds(None))?;
    let mut reported = Vec::new();
    for step in 0..240 {
        if step == 120 {
            equal("the velocity asleep", engine.velocity(body)?, Vec3::ZERO)?;
            engine.collider_mut(body)?.apply_impulse(Vec3::Y * 1000.0)?;
        }
        engine.step()?;
        reported.extend(engine.body_events().iter().map(|event| (event.entity, event.kind)));
    }
    let expected = [BodyEventKind::FellAsleep, BodyEventKind::Woke, BodyEventKind::FellAsleep];
    equal("the events", reported, expected.map(|kind| (body, kind)))?;
    holds("a body without thresholds is awake", !engine.collider(wakeful)?.is_sleeping())
}

fn a_hit_wakes_a_stack(subject: &Subject) -> Check {
    let (mut engine, [_, _, upper]) = sleeping_stack(subject, ColliderKind::Static)?;
    engine.spawn(
        at(-1.55, 1.5, 0.0),
        floating(ball()).with_mass(1000.0).with_linear_velocity(Vec3::X * 10.0),
    )?;
    engine.steps(6)?;
    within("the speed of the cube struck by its own mass at 10 m/s", engine.velocity(upper)?.x, 4.0..5.5)
}

fn a_kinematic_push_wakes_a_stack(subject: &Subject) -> Check {
    let (mut engine, [_, lower, upper]) = sleeping_stack(subject, ColliderKind::Static)?;
    engine.spawn(at(-1.2, 0.5, 0.0), kinematic(ball()).with_linear_velocity(Vec3::X * 0.2))?;
    engine.steps(180)?;
    near("the cube pushed", engine.position(lower)?.x, 0.4, 0.02)?;
    near("the cube on it", engine.position(upper)?.x, 0.4, 0.05)
}

fn a_change_of_gravity_wakes_a_stack(subject: &Subject) -> Check {
    let (mut engine, [_, lower, _]) = sleeping_stack(subject, ColliderKind::Static)?;
    engine.physics_mut().set_gravity(Vec3::Y * 5.0)?;
    accelerates(&mut engine, lower, 5.0)
}

fn removing_a_sleeping_body_wakes_the_one_on_it(subject: &Subject) -> Check {
    let (mut engine, [_, lower, upper]) = sleeping_stack(subject, ColliderKind::Static)?;
    engine.destroy_entity(lower)?;
    accelerates(&mut engine, upper, -G)
}

fn a_shrinking_static_support_wakes_a_stack(subject: &Subject) -> Check {
    let (mut engine, [support, _, upper]) = sleeping_stack(subject, ColliderKind::Static)?;
    engine.set_scale(support, Vec3::splat(0.1))?;
    accelerates(&mut engine, upper, -G)
}

fn distant_edits_wake_nothing(subject: &Subject) -> Check {
    let (mut engine, [_, lower, _]) = sleeping_stack(subject, ColliderKind::Static)?;
    let other = engine.spawn(at(3.0, 0.6, 0.0), dynamic(cube()))?;
    for step in 0..30 {
        if step == 20 {
            engine.destroy_entity(other)?;
        }
        engine.physics_mut().set_gravity(Vec3::NEG_Y * G)?;
        engine.step()?;
        holds(format_args!("the stack sleeps in step {step}"), engine.collider(lower)?.is_sleeping())?;
    }
    Ok(())
}
