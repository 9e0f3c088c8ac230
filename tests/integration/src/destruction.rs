//! Shattering, and cutting shapes into fragments.

use physics_core::glam::Mat3;
use physics_core::prelude::*;
use physics_core::{BodyEventKind, Destructible};

use crate::support::*;

fn weightless() -> Engine {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO).unwrap();
    engine
}

/// Mass, momentum, angular momentum about the origin, and kinetic energy.
fn totals(engine: &Engine) -> (f32, Vec3, Vec3, f32) {
    let bodies = engine.entities().filter_map(|entity| engine.collider(entity).ok());
    bodies.filter(|body| body.kind() == ColliderKind::Dynamic).fold(Default::default(), |sum, body| {
        let (mass, spin) = (body.mass_properties(), body.angular_velocity());
        let axes =
            Mat3::from_quat(engine.world_transform(body.entity()).unwrap().rotation * mass.inertia_rotation);
        let (linear, own) =
            (body.linear_velocity() * mass.mass, axes * (mass.inertia * (axes.transpose() * spin)));
        let energy = 0.5 * (linear.dot(body.linear_velocity()) + own.dot(spin));
        (sum.0 + mass.mass, sum.1 + linear, sum.2 + own + body.center_of_mass().cross(linear), sum.3 + energy)
    })
}

/// Nine bricks of 10 kg in the plane z = 0, the middle one at the origin.
fn wall(kind: ColliderKind) -> Collider {
    let brick = |index: u64| {
        let place = Vec3::new((index % 3) as f32 - 1.0, (index / 3) as f32 - 1.0, 0.0);
        ColliderShape::cuboid(Vec3::new(1.0, 1.0, 0.2))
            .with_position(place)
            .with_density(50.0)
            .with_tag(index)
    };
    Collider::new(kind).with_shapes((0..9).map(brick))
}

fn ball(velocity: Vec3) -> Collider {
    Collider::new_dynamic()
        .with_shape(ColliderShape::sphere(0.3))
        .with_mass(50.0)
        .with_linear_velocity(velocity)
}

/// Steps until something shatters, or for a second.
fn run_until_shattered(engine: &mut Engine) -> bool {
    (0..60).any(|_| {
        engine.step().unwrap();
        engine.body_events().iter().any(|event| event.kind == BodyEventKind::Shattered)
    })
}

#[test]
fn shattering_conserves_mass_momentum_and_energy() -> TestResult {
    for given_mass in [None, Some(7.0)] {
        let mut engine = weightless();
        let mut body = wall(ColliderKind::Dynamic)
            .with_shape(ColliderShape::cone(0.4, 1.0).with_position(Vec3::new(1.0, 0.5, 1.0)))
            .with_linear_velocity(Vec3::new(1.0, 2.0, 3.0))
            .with_angular_velocity(Vec3::new(2.0, -1.0, 0.5));
        body.mass.mass = given_mass;
        let transform = Transform::from_xyz(3.0, 1.0, -2.0).with_rotation(Quat::from_rotation_y(0.7));
        let whole = engine.spawn(transform.with_scale(Vec3::new(-1.0, 2.0, 1.0)), body)?;
        let before = totals(&engine);
        assert_eq!(engine.shatter(whole)?.len(), 10);
        let after = totals(&engine);
        assert_near(after.0, before.0, 1e-5 * before.0);
        assert_near_vec(after.1, before.1, 1e-5 * before.1.length());
        assert_near_vec(after.2, before.2, 1e-4 * before.2.length());
        assert_near(after.3, before.3, 1e-4 * before.3);
    }
    Ok(())
}

#[test]
fn a_break_is_announced_once_with_its_pieces() -> TestResult {
    let mut engine = weightless();
    let alarm = ColliderShape::sphere(1.0).with_trigger(true);
    let whole = engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static).with_shape(alarm))?;
    engine.set_user_data(whole, 42)?;
    let pieces = engine.shatter(whole)?;
    let tag = |&piece: &Entity| engine.shape(engine.collider(piece).unwrap().shapes()[0]).unwrap().tag;
    assert_eq!(pieces.iter().map(tag).collect::<Vec<_>>(), (0..9).collect::<Vec<_>>());
    assert!(engine.is_alive(whole) && !engine.has_collider(whole));

    engine.step()?;
    let events = engine.body_events();
    assert_eq!((events.len(), events[0].entity, events[0].kind), (10, whole, BodyEventKind::Shattered));
    for (event, piece) in events[1..].iter().zip(pieces) {
        assert!(matches!(event.kind, BodyEventKind::BrokeOff { from, .. } if from == whole));
        assert_eq!((event.entity, event.user_data), (piece, 42));
    }
    engine.step()?;
    assert!(engine.body_events().is_empty());
    Ok(())
}

#[test]
fn only_a_blow_above_the_threshold_breaks_it() -> TestResult {
    // A ball of 50 kg that stops from 10 m/s gives 500 N s.
    for (threshold, breaks) in [(450.0, true), (550.0, false)] {
        let mut engine = weightless();
        let whole =
            engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static).with_collision_events(false))?;
        engine.set_destructible(whole, Some(Destructible::new(threshold)))?;
        engine.spawn(Transform::from_xyz(0.0, 0.0, -2.0), ball(Vec3::Z * 10.0))?;
        assert_eq!(run_until_shattered(&mut engine), breaks, "at a threshold of {threshold}");
    }
    Ok(())
}

#[test]
fn a_ball_keeps_what_the_wall_could_not_take() -> TestResult {
    for kind in [ColliderKind::Static, ColliderKind::Dynamic] {
        let mut engine = weightless();
        let whole = engine.spawn(Transform::IDENTITY, wall(kind))?;
        engine.set_destructible(whole, Some(Destructible::new(100.0)))?;
        let shot = engine.spawn(Transform::from_xyz(0.0, 0.0, -2.0), ball(Vec3::Z * 10.0))?;
        assert!(run_until_shattered(&mut engine));
        assert_near(engine.collider(shot)?.linear_velocity().z, 10.0 - 100.0 / 50.0, 0.2);
        if kind == ColliderKind::Dynamic {
            assert_near_vec(totals(&engine).1, Vec3::Z * 500.0, 1.0);
        }
    }
    Ok(())
}

#[test]
fn crushing_something_against_the_ground_makes_no_energy() -> TestResult {
    let mut engine = rapier();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let lying =
        Transform::from_xyz(0.0, 0.1, 0.0).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let whole = engine.spawn(lying, wall(ColliderKind::Dynamic))?;
    engine.set_destructible(whole, Some(Destructible::new(5.0)))?;
    assert!(!run_until_shattered(&mut engine), "its own weight broke it");
    engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), ball(Vec3::NEG_Y * 10.0))?;
    let start = engine.step_count();
    assert!(run_until_shattered(&mut engine));
    // The most there can be is that of a ball that has fallen freely all this time.
    let available = 0.5 * 50.0 * (10.0 + 9.81 * (engine.step_count() - start) as f32 / 60.0).powi(2);
    assert!(totals(&engine).3 <= available, "{} J came of {available} J", totals(&engine).3);
    Ok(())
}

#[test]
fn what_cannot_break_is_refused_and_left_whole() -> TestResult {
    let mut engine = lite();
    let whole = engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static))?;
    assert!(matches!(engine.shatter(whole), Err(PhysicsError::Unsupported { .. })));

    let mut engine = rapier();
    let whole =
        engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static).with_shape(ColliderShape::plane()))?;
    assert!(engine.shatter(whole).unwrap_err().to_string().contains("plane"));
    assert!(
        engine
            .set_destructible(whole, Some(Destructible::new(-1.0)))
            .unwrap_err()
            .to_string()
            .contains("impulse")
    );
    assert_eq!((engine.entity_count(), engine.collider(whole)?.shapes().len()), (1, 10));
    Ok(())
}

#[test]
fn fragments_fill_the_shape_once_and_keep_its_mass() -> TestResult {
    let mut rng = fastrand::Rng::with_seed(5);
    let wedge = ColliderShape::convex_hull([Vec3::NEG_ONE, Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(0.7)])?;
    let flat = [ColliderShape::cuboid(Vec3::new(2.0, 1.0, 0.5)), wedge];
    let round = [
        ColliderShape::sphere(1.0),
        ColliderShape::capsule(0.5, 1.0),
        ColliderShape::cylinder(1.0, 1.0),
        ColliderShape::cone(1.0, 2.0),
    ];
    for (seed, shape) in flat.iter().chain(&round).enumerate() {
        let fragments = shape.fragments(25, seed as u64)?;
        assert_eq!(fragments.len(), 25);
        assert_eq!(fragments, shape.fragments(25, seed as u64)?);
        assert_ne!(fragments, shape.fragments(25, 99)?);
        // Flat faces lose nothing, and 16 sides lose less than 7% of a ball.
        assert_near(fragments[0].density, 1000.0, if flat.contains(shape) { 0.1 } else { 75.0 });

        let mut engine = lite();
        let whole = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(shape.clone()))?;
        let cut = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes(fragments))?;
        let mass = engine.collider(whole)?.mass();
        assert_near(engine.collider(cut)?.mass(), mass, 1e-4 * mass);
        for _ in 0..300 {
            let point = Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0));
            let count = |entity, point| {
                engine.physics().overlap_point(point, &QueryFilter::default().skipping(entity)).unwrap().len()
            };
            assert!(
                count(whole, point) <= count(cut, point),
                "{point} is in too many fragments of {shape:?}"
            );
            assert!(count(whole, point * 0.9) >= count(cut, point), "{point} is in no fragment of {shape:?}");
        }
    }
    assert!(ColliderShape::plane().fragments(4, 0).is_err() && flat[0].fragments(0, 0).is_err());
    Ok(())
}
