//! Bytes with soft bodies: exact wherever they say so, and they say so beforehand.

use physics_core::SoftBody;
use physics_core::glam::Vec2;

use crate::scenes::{at, body, cube};
use crate::support::*;

/// Runs for four seconds, and returns at how many of 24 moments the bytes were exact.
fn exact_moments(mut engine: Engine) -> TestResult<usize> {
    let mut count = 0;
    for _ in 0..24 {
        let snapshot = engine.snapshot();
        let (mut copy, loaded) = (rapier(), through_bytes(&snapshot)?);
        let is_exact = copy.restore(&loaded)?.is_exact;
        assert_eq!([&snapshot, &loaded].map(|it| it.check_bytes_exact().is_ok()), [is_exact; 2]);
        for _ in 0..10 {
            engine.step()?;
            copy.step()?;
        }
        assert!(!is_exact || copy.state_hash() == engine.state_hash(), "from step {}", snapshot.step_count());
        count += usize::from(is_exact);
    }
    Ok(count)
}

fn cloth() -> TestResult<SoftBody> {
    SoftBody::cloth_grid(Vec2::splat(1.5), 6, 6)
}

#[test]
fn bodies_that_touch_nothing_are_exact() -> TestResult {
    let mut engine = rapier();
    engine.spawn_soft_body(
        at(0.0, 5.0, 0.0),
        cloth()?.with_pins_where(|it| it.x < -0.7).with_wind(Vec3::Z * 6.0),
    )?;
    engine.spawn_soft_body(at(9.0, 5.0, 0.0), SoftBody::sphere(0.5, 2)?.with_pin(0))?;
    let weight = engine.spawn(at(-7.0, 5.0, 0.0), body(cube()).with_mass(1.0))?;
    engine.spawn_soft_body(
        at(-9.0, 5.0, 0.0),
        SoftBody::rope(Vec3::ZERO, Vec3::X, 6)?.with_pin(0).with_attachment(6, weight),
    )?;
    assert_eq!(exact_moments(engine)?, 24);
    Ok(())
}

#[test]
fn bodies_in_contact_are_exact_wherever_they_say_so() -> TestResult {
    let corners = [(-9.0, -9.0), (-9.0, 9.0), (9.0, -9.0), (9.0, 9.0)].map(|(x, z)| Vec3::new(x, 0.1 * x, z));
    let mesh = ColliderShape::triangle_mesh(corners.into(), vec![[0, 1, 2], [2, 1, 3]])?;
    for floor in [ColliderShape::plane(), ColliderShape::sphere(0.5), cube(), mesh] {
        let rope = SoftBody::rope(-Vec3::X, Vec3::X, 8)?;
        for soft in
            [cloth()?, cloth()?.with_pin(0).with_tear_strain(0.05), rope, SoftBody::cuboid(Vec3::ONE, 2)?]
        {
            let mut engine = rapier();
            engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(floor.clone()))?;
            engine.spawn_soft_body(at(0.1, 2.0, 0.0).with_rotation(Quat::from_rotation_x(0.4)), soft)?;
            assert!(exact_moments(engine)? > 0);
        }
    }
    Ok(())
}

#[test]
fn events_explosions_and_a_body_far_away_roll_back_and_go_through_files() -> TestResult {
    let mut engine = rapier();
    let zone = ColliderShape::cuboid(Vec3::splat(2.0)).with_trigger(true);
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes([ColliderShape::plane(), zone]))?;
    let sheet = engine.spawn_soft_body(at(0.0, 1.3, 0.0), cloth()?.with_events(true).with_air_drag(0.0))?;
    engine.spawn_soft_body(at(900.0, 0.7, 700.0), SoftBody::cuboid(Vec3::ONE, 2)?.with_events(true))?;
    let play = |engine: &mut Engine| {
        let mut events = steps(engine, 30)?;
        engine.physics_mut().apply_explosion(&physics_core::Explosion::new(Vec3::NEG_Y, 9.0, 9.0))?;
        events.extend(steps(engine, 20)?);
        TestResult::Ok((events, engine.state_hash()))
    };
    // The step that has the first event of the cloth.
    while !engine.events().iter().any(|event| event.second.entity == sheet) {
        engine.step()?;
    }
    let (snapshot, hash) = (engine.snapshot(), engine.state_hash());
    let first = play(&mut engine)?;
    let of_sheet = |events: &[Event]| {
        Vec::from_iter(events.iter().filter(|it| it.second.entity == sheet).map(|it| it.kind))
    };
    assert_eq!(
        of_sheet(&first.0),
        [EventKind::CollisionEnter, EventKind::CollisionExit, EventKind::TriggerExit]
    );
    assert!(engine.restore(&snapshot)?.is_exact);
    assert_eq!(play(&mut engine)?, first);

    for loaded in [through_json(&snapshot)?, through_bytes(&snapshot)?] {
        let mut loaded = restored(rapier(), &loaded)?;
        assert_eq!(loaded.state_hash(), hash);
        assert_eq!(of_sheet(&play(&mut loaded)?.0), of_sheet(&first.0));
    }
    Ok(())
}
