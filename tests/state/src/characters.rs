//! Shoves, riders, jumps and events of characters go wherever the state goes.

use physics_core::{BodyEvent, Character, CharacterShape, Feature, GravityZone, Water};

use crate::support::*;

/// A tower of two, a row that a wall sweeps and a crate rams, a swimmer, and one in a zone that tips it over.
fn square(mut engine: Engine) -> TestResult<Engine> {
    let cuboid = |x, y, z| ColliderShape::cuboid(Vec3::new(x, y, z));
    engine.spawn(
        Transform::from_xyz(0.0, -0.5, 0.0),
        Collider::new_static().with_shape(cuboid(20.0, 1.0, 20.0)),
    )?;
    let wall =
        Collider::new_kinematic().with_shape(cuboid(0.2, 3.0, 2.0)).with_linear_velocity(Vec3::X * 2.0);
    engine.spawn(Transform::from_xyz(-0.6, 1.5, 3.0), wall)?;
    if engine.physics().supports(Feature::Dynamics) {
        let ram = Collider::new_dynamic().with_shape(cuboid(1.0, 1.0, 1.0)).with_mass(400.0);
        engine.spawn(Transform::from_xyz(-1.5, 0.5, 6.0), ram.with_linear_velocity(Vec3::X * 8.0))?;
    }
    let region = Collider::new_static().with_shape(cuboid(6.0, 6.0, 6.0).with_trigger(true));
    let pool = engine.spawn(Transform::from_xyz(20.0, -3.0, 0.0), region.clone())?;
    engine.set_water(pool, Water::default())?;
    let zone = engine.spawn(Transform::from_xyz(0.0, 2.0, -6.0), region)?;
    engine.set_gravity_zone(zone, GravityZone::along(Vec3::X, 9.0))?;
    let feet = [
        [0.0, 0.0, 0.0],
        [0.0, 1.8, 0.0],
        [0.0, 0.0, 3.0],
        [0.7, 0.0, 3.0],
        [0.0, 0.0, 6.0],
        [0.7, 0.0, 6.0],
        [20.0, 0.0, 0.0],
        [0.0, 0.0, -6.0],
    ];
    let shapes =
        [CharacterShape::Cuboid, CharacterShape::Cylinder, CharacterShape::Capsule].into_iter().cycle();
    for (feet, shape) in feet.into_iter().zip(shapes) {
        let character = Character::default().with_shape(shape).with_events(true).with_grip(4.0);
        engine.spawn_character(Transform::from_position(feet.into()), character)?;
    }
    Ok(engine)
}

/// Takes steps, each followed by the moves for the next, so that a snapshot has those pending.
fn play(engine: &mut Engine, count: usize) -> TestResult<(Vec<BodyEvent>, u64)> {
    let mut events = Vec::new();
    for _ in 0..count {
        steps(engine, 1)?;
        events.extend(engine.body_events());
        let step = engine.step_count();
        for (index, entity) in engine.characters().collect::<Vec<_>>().into_iter().enumerate() {
            let mut character = engine.character_mut(entity)?;
            match index {
                0 if (30..34).contains(&step) => character.move_by(Vec3::Y * 0.01)?,
                0 => character.walk(Vec3::NEG_X, 1.0 / 60.0)?,
                _ => character.walk(Vec3::ZERO, 1.0 / 60.0)?,
            };
            if index == 0 && step == 20 {
                character.jump(3.0)?;
            }
        }
    }
    Ok((events, engine.state_hash()))
}

#[test]
fn characters_roll_back_exactly_from_any_step() -> TestResult {
    for backend in [lite, rapier] {
        let mut engine = square(backend())?;
        for lead in [1, 6, 3, 10, 10, 1, 2, 25] {
            play(&mut engine, lead)?;
            let start = engine.snapshot();
            let first = play(&mut engine, 40)?;
            assert!(!first.0.is_empty());
            assert_eq!(play(&mut restored(backend(), &through_bytes(&start)?)?, 40)?, first);
            engine.restore(&start)?;
            assert_eq!(play(&mut engine, 40)?, first);
            engine.restore(&start)?;
        }
    }
    Ok(())
}

#[test]
fn a_scene_file_keeps_their_settings_and_shoves() -> TestResult {
    let mut engine = square(rapier())?;
    play(&mut engine, 10)?;
    let copy = restored(rapier(), &through_json(&engine.snapshot())?)?;
    let read = |engine: &Engine| -> Vec<_> {
        let views = engine.characters().flat_map(|entity| engine.character(entity));
        views.map(|it| (it.definition(), it.shove_velocity(), it.air_velocity(), it.ground())).collect()
    };
    assert!(read(&engine).iter().any(|it| it.1.x > 1.0));
    assert_eq!(read(&copy), read(&engine));
    Ok(())
}

#[test]
fn without_bodies_both_backends_play_them_alike() -> TestResult {
    let mut on_lite = square(lite())?;
    let mut on_rapier = restored(rapier(), &on_lite.snapshot())?;
    assert_eq!(play(&mut on_lite, 90)?, play(&mut on_rapier, 90)?);
    Ok(())
}

#[test]
fn a_character_of_version_1_does_not_yield() -> TestResult {
    let file = r#"{"format": "physics-scene", "version": 1, "entities": [{"character": {}}]}"#;
    let engine = restored(lite(), &Snapshot::from_json(file)?)?;
    let character = engine.character(engine.characters().next().unwrap())?.definition();
    assert_eq!(character, Character::default().with_yields(false));
    Ok(())
}
