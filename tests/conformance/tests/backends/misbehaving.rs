//! A backend that reports the impossible gets an error, and the engine goes on working.

use std::sync::Arc;

use physics_conformance::libtest_mimic::Trial;
use physics_core::design::{BodyMotion, ColliderId, Impact, ShapePair};
use physics_core::prelude::*;
use physics_core::{BodyEventKind, Velocity};
use physics_rapier::RapierPhysics;

use crate::faulty::{Fault, Faulty, SOUND};

// The shapes of the scene below, in the order of their making, and one that never was.
const ZONE: ShapeId = ShapeId::new(0, 0);
const VISITOR: ShapeId = ShapeId::new(1, 0);
const VISITORS_HAT: ShapeId = ShapeId::new(2, 0);
const BODY: ShapeId = ShapeId::new(3, 0);
const UNKNOWN: ShapeId = ShapeId::new(u32::MAX, 7);

/// A fault that strikes once, in the third step.
macro_rules! once {
    (triggers: $list:ident, $a:expr, $b:expr) => {
        Fault {
            triggers: |step, changes, _| changes.$list.extend((step == 3).then(|| ShapePair::new($a, $b))),
            ..SOUND
        }
    };
    (simulation: |$report:ident| $edit:expr) => {
        Fault {
            simulation: |step, $report| {
                if step == 3 {
                    $edit
                }
            },
            ..SOUND
        }
    };
}

fn at_rest(collider: ColliderId) -> BodyMotion {
    BodyMotion::new(collider, Pose::IDENTITY, Velocity::ZERO, false)
}

fn contact(a: ShapeId, b: ShapeId, speed: f32) -> (ShapePair, Impact) {
    (ShapePair::new(a, b), Impact::new(Vec3::ZERO, Vec3::Y, speed, 0.0))
}

/// With whether the body has to be frozen for it.
const IN_A_STEP: &[(&str, bool, Fault)] = &[
    ("an_enter_of_an_unknown_shape", false, once!(triggers: begun, ZONE, UNKNOWN)),
    ("an_exit_of_an_unknown_shape", false, once!(triggers: ended, ZONE, UNKNOWN)),
    ("an_exit_without_an_enter", false, once!(triggers: ended, ZONE, BODY)),
    ("a_repeated_enter", false, once!(triggers: begun, ZONE, VISITOR)),
    ("a_pair_on_one_collider", false, once!(triggers: begun, VISITOR, VISITORS_HAT)),
    ("a_shape_paired_with_itself", false, once!(triggers: begun, ZONE, ZONE)),
    ("an_overlap_without_a_trigger", false, once!(triggers: begun, VISITOR, BODY)),
    (
        "a_contact_with_a_trigger",
        false,
        once!(simulation: |it| it.contacts_begun.push(contact(ZONE, BODY, 0.0))),
    ),
    ("a_nan_impact", false, once!(simulation: |it| it.contacts_begun.push(contact(VISITOR, BODY, f32::NAN)))),
    (
        "a_contact_that_ends_unbegun",
        false,
        once!(simulation: |it| it.contacts_ended.push(ShapePair::new(VISITOR, BODY))),
    ),
    ("an_unknown_body", false, once!(simulation: |it| it.bodies.push(at_rest(ColliderId::new(u32::MAX, 0))))),
    (
        "a_simulated_static_collider",
        false,
        once!(simulation: |it| it.bodies.push(at_rest(ColliderId::new(0, 0)))),
    ),
    ("an_unknown_divergence", false, once!(simulation: |it| it.diverged.push(ColliderId::new(2, 9)))),
    ("a_nan_position", true, once!(simulation: |it| it.bodies[0].pose.position.x = f32::NAN)),
    ("a_zero_rotation", true, once!(simulation: |it| it.bodies[0].pose.rotation = Quat::IDENTITY * 0.0)),
    ("an_infinite_velocity", true, once!(simulation: |it| it.bodies[0].velocity.angular = Vec3::INFINITY)),
];

const IN_A_QUERY: &[(&str, Fault)] = &[
    ("a_nan_hit", Fault { hit: |it| it.distance = f32::NAN, penetration: |it| it.depth = f32::NAN, ..SOUND }),
    (
        "a_nan_normal",
        Fault { hit: |it| it.normal.z = f32::NAN, penetration: |it| it.direction.z = f32::NAN, ..SOUND },
    ),
    (
        "a_hit_on_an_unknown_shape",
        Fault { hit: |it| it.shape = UNKNOWN, penetration: |it| it.shape = UNKNOWN, ..SOUND },
    ),
];

pub(crate) fn trials() -> Vec<Trial> {
    let name = |what| format!("misbehaving::{what}_is_an_error_and_harms_nothing");
    let steps = IN_A_STEP
        .iter()
        .map(|&(what, freezes, fault)| Trial::test(name(what), move || Ok(in_a_step(fault, freezes)?)));
    let queries =
        IN_A_QUERY.iter().map(|&(what, fault)| Trial::test(name(what), move || Ok(in_a_query(fault)?)));
    let nan_contact = Trial::test(name("a_nan_contact_point"), || Ok(nan_contact_point()?));
    steps.chain(queries).chain([nan_contact]).collect()
}

/// A visitor that is in a zone for five steps, and a falling body far from both.
fn scene(fault: Fault) -> Result<(Engine, Entity), PhysicsError> {
    let mut engine = Engine::new(Faulty(Arc::new(RapierPhysics::new()), fault))?;
    let ball = ColliderShape::sphere(0.5);
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ball.clone().with_trigger(true)))?;
    let shapes = [ball.clone(), ball.clone().with_position(Vec3::Y * 5.0).with_trigger(true)];
    engine.spawn(
        Transform::IDENTITY,
        Collider::new_kinematic().with_shapes(shapes).with_linear_velocity(Vec3::X * 11.0),
    )?;
    let body = engine.spawn(Transform::from_xyz(0.0, 0.0, 9.0), Collider::new_dynamic().with_shape(ball))?;
    Ok((engine, body))
}

#[track_caller]
fn assert_blames_the_backend<T: std::fmt::Debug>(outcome: Result<T, PhysicsError>) {
    assert!(matches!(outcome, Err(PhysicsError::Backend { backend: "faulty", .. })), "{outcome:?}");
}

fn in_a_step(fault: Fault, freezes: bool) -> Result<(), PhysicsError> {
    let ((mut engine, body), (mut twin, _)) = (scene(fault)?, scene(SOUND)?);
    let mut last_good = engine.transform(body)?;
    for step in 1..=10 {
        twin.step()?;
        if step == 3 {
            assert_blames_the_backend(engine.step())
        } else {
            engine.step()?
        }
        assert_eq!(engine.events(), twin.events(), "in step {step}");
        if freezes && step >= 3 {
            assert_eq!(engine.transform(body)?, last_good);
            assert_eq!(
                engine.body_events().iter().any(|event| event.kind == BodyEventKind::Frozen),
                step == 3
            );
        } else {
            assert_eq!(engine.state_hash(), twin.state_hash(), "in step {step}");
            last_good = engine.transform(body)?;
        }
    }
    Ok(())
}

fn in_a_query(fault: Fault) -> Result<(), PhysicsError> {
    let (mut engine, _) = scene(fault)?;
    let (physics, filter) = (engine.physics(), QueryFilter::default());
    let (ray, ball) = (Ray::new(Vec3::Y * 3.0, Vec3::NEG_Y), ColliderShape::sphere(0.5));
    assert_blames_the_backend(physics.raycast(ray, 9.0, &filter));
    assert_blames_the_backend(physics.raycast_all(ray, 9.0, &filter));
    assert_blames_the_backend(physics.cast_shape(&ball, ray.origin, ray.direction, 9.0, &filter));
    assert_blames_the_backend(physics.cast_shape_all(&ball, ray.origin, ray.direction, 9.0, &filter));
    assert_blames_the_backend(physics.closest_point(ray.origin, 9.0, &filter));
    assert_blames_the_backend(physics.penetrations(&ball, Vec3::Y * 0.5, &filter));
    engine.step()?;
    assert_eq!(engine.events().len(), 1);
    Ok(())
}

fn nan_contact_point() -> Result<(), PhysicsError> {
    let (mut engine, body) = scene(Fault { contact: |point| point.separation = f32::NAN, ..SOUND })?;
    engine.set_position(body, Vec3::X * 0.9)?;
    engine.step()?;
    assert_blames_the_backend(engine.physics().contact_points(VISITOR, BODY));
    engine.step()
}
