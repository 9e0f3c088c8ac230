//! Impacts and damage replay exactly, from whichever step.

use physics_core::{BodyEvent, BodyEventKind, Destructible, ImpactEvent};

use crate::support::*;

/// Balls that land at every moment of a step, a shot at a wall, and a press on a crate.
fn yard() -> TestResult<Engine> {
    let mut engine = rapier();
    engine.set_impact_threshold(Some(0.5))?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.2)).with_mass(30.0);
    for index in 0..12_u8 {
        let place = Transform::from_xyz(f32::from(index), 0.21 + 0.0013 * f32::from(index), 5.0);
        engine.spawn(place, ball.clone().with_linear_velocity(Vec3::NEG_Y * 0.7))?;
    }
    let stones = ColliderShape::cuboid(Vec3::new(2.0, 2.0, 0.1)).fragments(20, 1)?;
    let wall =
        engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), Collider::new_static().with_shapes(stones))?;
    engine.set_destructible(
        wall,
        Some(Destructible::new(50.0).with_impacts(true).with_explosions(true).with_damage_radius(0.2)),
    )?;
    let shot = engine.spawn(Transform::from_xyz(0.0, 1.0, -1.0), ball.with_linear_velocity(Vec3::Z * 8.0))?;
    engine.set_impact_threshold_of(shot, Some(2.0))?;
    let parts = ColliderShape::cuboid(Vec3::ONE).with_density(20.0).fragments(4, 2)?;
    let crushed =
        engine.spawn(Transform::from_xyz(-5.0, 0.5, 0.0), Collider::new_dynamic().with_shapes(parts))?;
    engine.set_destructible(crushed, Some(Destructible::new(1e6).with_crush_force(500.0)))?;
    let press = Collider::new_kinematic().with_shape(ColliderShape::cuboid(Vec3::ONE));
    engine.spawn(Transform::from_xyz(-5.0, 1.52, 0.0), press.with_linear_velocity(Vec3::NEG_Y * 0.3))?;
    Ok(engine)
}

fn step(engine: &mut Engine) -> TestResult<(Vec<ImpactEvent>, Vec<BodyEvent>, u64)> {
    steps(engine, 1)?;
    Ok((engine.impacts().to_vec(), engine.body_events().to_vec(), engine.state_hash()))
}

#[test]
fn impacts_and_damage_roll_back_exactly_from_every_step() -> TestResult {
    let (mut engine, mut kinds, mut files) = (yard()?, Vec::new(), String::new());
    for _ in 0..16 {
        let (snapshot, impacts) = (engine.snapshot(), engine.impacts());
        let expected = step(&mut engine)?;
        let mut from_bytes = restored(rapier(), &through_bytes(&snapshot)?)?;
        assert_eq!(from_bytes.impacts(), impacts);
        assert_eq!(step(&mut from_bytes)?, expected);
        engine.restore(&snapshot)?;
        assert_eq!(step(&mut engine)?, expected);
        assert_eq!(through_json(&snapshot)?.state_hash(), snapshot.state_hash());
        kinds.extend(expected.1.iter().map(|event| event.kind));
        files += &snapshot.to_json();
    }
    assert!(
        kinds.contains(&BodyEventKind::Damaged) && kinds.contains(&BodyEventKind::Shattered),
        "{kinds:?}"
    );
    assert!(["unfinished_impacts", "squeezed", "passages"].iter().all(|field| files.contains(field)));
    Ok(())
}

#[test]
fn thresholds_act_from_a_scene_file() -> TestResult {
    let mut original = yard()?;
    let mut loaded = restored(rapier(), &through_json(&original.snapshot())?)?;
    let mut count = 0;
    for _ in 0..16 {
        let expected = step(&mut original)?;
        assert_eq!(step(&mut loaded)?, expected);
        count += expected.0.len();
    }
    assert!(count > 12, "{count} impacts");
    Ok(())
}

#[test]
fn lite_refuses_a_threshold_and_takes_the_frozen_scene() -> TestResult {
    assert!(matches!(lite().set_impact_threshold(Some(1.0)), Err(PhysicsError::Unsupported { .. })));
    restored(lite(), &yard()?.snapshot().without_dynamics()?)?.validate()
}
