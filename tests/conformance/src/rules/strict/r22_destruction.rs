//! Rule 22: the impulses of contacts, as they shatter things.

use physics_core::glam::Mat3;
use physics_core::{BodyEventKind, Destructible};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 22:
        shattering_conserves_mass_momentum_and_energy,
        only_a_blow_above_the_threshold_breaks_it,
        a_ball_keeps_what_the_wall_could_not_take,
        crushing_something_against_the_ground_makes_no_energy,
        a_break_is_announced_once_with_its_pieces,
    );
}

/// Mass, momentum, angular momentum about the origin, and kinetic energy.
pub(super) fn totals(engine: &Engine) -> (f32, Vec3, Vec3, f32) {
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
fn run_until_shattered(engine: &mut Engine) -> Check<bool> {
    for _ in 0..60 {
        if engine.body_events_in(DT)?.contains(&BodyEventKind::Shattered) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn shattering_conserves_mass_momentum_and_energy(subject: &Subject) -> Check {
    for given_mass in [None, Some(7.0)] {
        let mut engine = weightless(subject)?;
        let mut body = wall(ColliderKind::Dynamic)
            .with_shape(ColliderShape::cone(0.4, 1.0).with_position(Vec3::new(1.0, 0.5, 1.0)))
            .with_linear_velocity(Vec3::new(1.0, 2.0, 3.0))
            .with_angular_velocity(Vec3::new(2.0, -1.0, 0.5));
        body.mass.mass = given_mass;
        let transform = Transform::from_xyz(3.0, 1.0, -2.0).with_rotation(Quat::from_rotation_y(0.7));
        let whole = engine.spawn(transform.with_scale(Vec3::new(-1.0, 2.0, 1.0)), body)?;
        let before = totals(&engine);
        ensure_eq!(engine.shatter(whole)?.len(), 10);
        let after = totals(&engine);
        ensure_near!(after.0, before.0, 1e-5 * before.0);
        ensure_near!(after.1, before.1, 1e-5 * before.1.length());
        ensure_near!(after.2, before.2, 1e-4 * before.2.length());
        ensure_near!(after.3, before.3, 1e-4 * before.3);
    }
    Ok(())
}

fn only_a_blow_above_the_threshold_breaks_it(subject: &Subject) -> Check {
    // A ball of 50 kg that stops from 10 m/s gives 500 N s.
    for (threshold, breaks) in [(450.0, true), (550.0, false)] {
        let mut engine = weightless(subject)?;
        let whole =
            engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static).with_collision_events(false))?;
        engine.set_destructible(whole, Some(Destructible::new(threshold)))?;
        engine.spawn(Transform::from_xyz(0.0, 0.0, -2.0), ball(Vec3::Z * 10.0))?;
        ensure_eq!(run_until_shattered(&mut engine)?, breaks, "at a threshold of {threshold}");
    }
    Ok(())
}

fn a_ball_keeps_what_the_wall_could_not_take(subject: &Subject) -> Check {
    for kind in [ColliderKind::Static, ColliderKind::Dynamic] {
        let mut engine = weightless(subject)?;
        let whole = engine.spawn(Transform::IDENTITY, wall(kind))?;
        engine.set_destructible(whole, Some(Destructible::new(100.0)))?;
        let shot = engine.spawn(Transform::from_xyz(0.0, 0.0, -2.0), ball(Vec3::Z * 10.0))?;
        ensure!(run_until_shattered(&mut engine)?);
        ensure_near!(engine.collider(shot)?.linear_velocity().z, 10.0 - 100.0 / 50.0, 0.2);
        if kind == ColliderKind::Dynamic {
            ensure_near!(totals(&engine).1, Vec3::Z * 500.0, 1.0);
        }
    }
    Ok(())
}

fn crushing_something_against_the_ground_makes_no_energy(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let lying =
        Transform::from_xyz(0.0, 0.1, 0.0).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let whole = engine.spawn(lying, wall(ColliderKind::Dynamic))?;
    engine.set_destructible(whole, Some(Destructible::new(5.0)))?;
    ensure!(!run_until_shattered(&mut engine)?, "its own weight broke it");
    engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), ball(Vec3::NEG_Y * 10.0))?;
    let start = engine.step_count();
    ensure!(run_until_shattered(&mut engine)?);
    // The most there can be is that of a ball that has fallen freely all this time.
    let available = 0.5 * 50.0 * (10.0 + 9.81 * (engine.step_count() - start) as f32 / 60.0).powi(2);
    ensure!(totals(&engine).3 <= available, "{} J came of {available} J", totals(&engine).3);
    Ok(())
}

fn a_break_is_announced_once_with_its_pieces(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let alarm = ColliderShape::sphere(1.0).with_trigger(true);
    let whole = engine.spawn(Transform::IDENTITY, wall(ColliderKind::Static).with_shape(alarm))?;
    engine.set_user_data(whole, 42)?;
    let pieces = engine.shatter(whole)?;
    let tag = |&piece: &Entity| engine.shape(engine.collider(piece).unwrap().shapes()[0]).unwrap().tag;
    ensure_eq!(pieces.iter().map(tag).collect::<Vec<_>>(), (0..9).collect::<Vec<_>>());
    ensure!(engine.is_alive(whole) && !engine.has_collider(whole));

    engine.step()?;
    let events = engine.body_events();
    ensure_eq!((events.len(), events[0].entity, events[0].kind), (10, whole, BodyEventKind::Shattered));
    for (event, piece) in events[1..].iter().zip(pieces) {
        ensure!(matches!(event.kind, BodyEventKind::BrokeOff { from, .. } if from == whole));
        ensure_eq!((event.entity, event.user_data), (piece, 42));
    }
    engine.step()?;
    ensure!(engine.body_events().is_empty());
    Ok(())
}
