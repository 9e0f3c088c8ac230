//! Bytes that leave out a level (rule 46), and knowing beforehand whether bytes are exact.

use fastrand::Rng;
use physics_core::{Character, Level, SnapshotReader};
use physics_differential::check;
use physics_differential::program::{Op, Watchers, program};

use crate::bytes::reseal;
use crate::golden::SCENE_2;
use crate::scenes::{at, body, cube, everything};
use crate::support::*;

const PROPS: usize = 2000;
const SIDE: usize = 129;

fn hills(crater: bool) -> TestResult<ColliderShape> {
    let height = |sample: usize| {
        let is_dug = crater && (60..66).contains(&(sample % SIDE)) && (60..66).contains(&(sample / SIDE));
        (sample as f32 * 0.37).sin() * 0.1 - if is_dug { 1.0 } else { 0.0 }
    };
    ColliderShape::height_field(
        SIDE,
        SIDE,
        (0..SIDE * SIDE).map(height).collect(),
        Vec3::new(128.0, 1.0, 128.0),
    )
}

/// Hills, then a wall of many shapes, then props, some with hulls of their own.
fn load_level(mut engine: Engine) -> TestResult<(Engine, Level, Vec<Entity>)> {
    let mut rng = Rng::with_seed(1);
    let mut spot = || Vec3::new(200.0 + rng.f32() * 500.0, rng.f32(), rng.f32() * 500.0);
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(hills(false)?))?;
    engine.spawn(
        Transform::IDENTITY,
        Collider::new_static().with_shapes((0..500).map(|_| cube().with_position(spot()))),
    )?;
    for prop in 0..PROPS {
        let rock = || {
            ColliderShape::convex_hull([Vec3::X * (1.0 + prop as f32 * 1e-3), Vec3::Y, Vec3::Z, -Vec3::ONE])
        };
        let shape = if prop % 20 == 0 { rock()? } else { cube() };
        engine.spawn(Transform::from_position(spot()), Collider::new_static().with_shape(shape))?;
    }
    let (level, entities) = (Level::new(&engine.snapshot()), engine.entities().collect());
    Ok((engine, level, entities))
}

#[test]
fn each_change_to_the_level_is_carried_at_its_own_cost() -> TestResult {
    type Change = fn(&mut Engine, &[Entity]) -> TestResult;
    let changes: [(&str, usize, Change); 7] = [
        ("nothing", 0, |_, _| Ok(())),
        ("the first rock destroyed", 100, |engine, all| engine.destroy_entity(all[2])),
        ("a prop moved", 100, |engine, all| engine.set_position(all[900], Vec3::ONE)),
        ("a prop replaced", 200, |engine, all| {
            engine.destroy_entity(all[77])?;
            engine.spawn_character(at(0.0, 2.0, 0.0), Character::default()).map(drop)
        }),
        ("a brick taken out", 100, |engine, all| {
            let brick = engine.collider(all[1])?.shapes()[250];
            engine.collider_mut(all[1])?.remove_shape(brick).map(drop)
        }),
        ("a crater", 36 * 12, |engine, all| {
            let field = engine.collider(all[0])?.shapes()[0];
            engine.shape_mut(field)?.set_geometry(hills(true)?.geometry)
        }),
        ("the origin shifted", 20 * PROPS, |engine, _| engine.shift_origin(Vec3::new(300.0, 0.0, 100.0))),
    ];
    let (mut client, clients_level, _) = load_level(lite())?;
    for (name, allowed, change) in changes {
        let (mut server, level, entities) = load_level(lite())?;
        change(&mut server, &entities)?;
        let bytes = server.snapshot().to_bytes_without(&level);
        assert!(bytes.len() <= 200 + allowed, "{name}: {} bytes", bytes.len());
        client.restore(&Snapshot::from_bytes_with(&bytes, &clients_level)?)?;
        assert_eq!(client.state_hash(), server.state_hash(), "{name}");
        assert!(client.snapshot().to_bytes() == server.snapshot().to_bytes(), "{name}");
    }
    Ok(())
}

#[test]
fn a_player_who_joins_stays_in_step() -> TestResult {
    let (mut server, level, entities) = load_level(rapier())?;
    for place in 0..10 {
        server.spawn(at(0.2 * place as f32, 1.0 + 1.1 * place as f32, 0.0), body(cube()))?;
    }
    server.destroy_entity(entities[5])?;
    (0..40).try_for_each(|_| server.step())?;
    let snapshot = server.snapshot();
    snapshot.check_bytes_exact()?;

    // The level does not depend on the backend.
    let (mut client, clients_level) = (rapier(), load_level(lite())?.1);
    assert!(
        client
            .restore(&Snapshot::from_bytes_with(&snapshot.to_bytes_without(&level), &clients_level)?)?
            .is_exact
    );
    for _ in 0..60 {
        server.step()?;
        client.step()?;
        assert_eq!((client.events(), client.state_hash()), (server.events(), server.state_hash()));
    }
    client.validate()
}

#[test]
fn another_level_or_none_is_refused() -> TestResult {
    let (mut engine, level, entities) = load_level(lite())?;
    let (start, bytes) = (engine.snapshot(), engine.snapshot().to_bytes_without(&level));
    let error = Snapshot::from_bytes(&bytes).unwrap_err();
    assert!(matches!(error, PhysicsError::WrongLevel { needed, given: None, .. } if needed == level.id()));
    assert!(error.to_string().contains("from_bytes_with"), "{error}");

    let field = engine.collider(entities[0])?.shapes()[0];
    for is_of_a_mesh in [false, true] {
        engine.restore(&start)?;
        if is_of_a_mesh {
            engine.shape_mut(field)?.set_geometry(hills(true)?.geometry)?;
        } else {
            engine.set_user_data(entities[9], 1)?;
        }
        let other = Level::new(&engine.snapshot());
        let message = Snapshot::from_bytes_with(&bytes, &other).unwrap_err().to_string();
        assert!(
            [&level, &other].iter().all(|it| message.contains(&format!("{:016x}", it.id()))),
            "{message}"
        );
    }

    engine.restore(&start)?;
    engine.physics_mut().set_gravity(Vec3::X)?;
    engine.update(0.1)?;
    assert_eq!(Level::new(&engine.snapshot()).id(), level.id(), "settings and time play no part");
    assert_eq!(Snapshot::from_bytes_with(&start.to_bytes(), &level)?.state_hash(), start.state_hash());
    Ok(())
}

#[test]
fn any_moment_of_a_random_program_can_be_the_level_of_a_later_one() {
    check("levels", 20, program(), |ops: Vec<Op>| {
        let mut engine = lite();
        let mut level = Level::new(&engine.snapshot());
        for (position, op) in ops.iter().enumerate() {
            op.apply(&mut engine);
            let snapshot = engine.snapshot();
            if position % 23 == 0 {
                level = Level::new(&snapshot);
            } else if position % 5 == 0 {
                let reader = SnapshotReader::new().with::<Watchers>().with_level(&level);
                let read = reader
                    .read_bytes(&snapshot.to_bytes_without(&level))
                    .map_err(|error| error.to_string())?;
                if read.to_bytes() != snapshot.to_bytes() {
                    return Err(format!("the snapshots differ after call {position}"));
                }
            }
        }
        Ok(())
    });
}

/// A save game must open in every later release, so the stored form of a level may not change.
#[test]
fn a_save_game_of_version_2_opens() -> TestResult {
    let level = Level::new(&Snapshot::from_json(SCENE_2)?);
    let mut engine = restored(rapier(), &Snapshot::from_json(SCENE_2)?)?;
    let last = engine.create_entity(at(1.0, 2.0, 3.0))?;
    engine.set_name(last, "added")?;
    let bytes = include_bytes!("../golden/version-2-without-level.snapshot");
    if let Ok(path) = std::env::var("NEW_GOLDEN") {
        std::fs::write(
            format!("{path}-without-level.snapshot"),
            engine.snapshot().without_solver_state().to_bytes_without(&level),
        )
        .unwrap();
    }
    assert_eq!(Snapshot::from_bytes_with(bytes, &level)?.to_json(), engine.snapshot().to_json());
    Ok(())
}

#[test]
fn a_forged_difference_is_refused_or_runs() -> TestResult {
    let mut engine = everything()?;
    let level = Level::new(&engine.snapshot());
    engine.step()?;
    let original = engine.snapshot().without_solver_state().to_bytes_without(&level);
    let mut refused = 0;
    for seed in 0..300 {
        let (mut bytes, mut rng) = (original.clone(), Rng::with_seed(seed));
        bytes[rng.usize(20..if seed % 3 == 0 { 120 } else { original.len() - 8 })] = rng.u8(..);
        reseal(&mut bytes);
        match Snapshot::from_bytes_with(&bytes, &level) {
            Ok(snapshot) => restored(rapier(), &snapshot)?.validate()?,
            Err(_) => refused += 1,
        }
    }
    assert!((100..300).contains(&refused), "{refused} were refused");
    Ok(())
}

#[test]
fn bytes_without_a_solver_are_exact_only_if_nothing_is_simulated() -> TestResult {
    let mut engine = rapier();
    engine.spawn(Transform::IDENTITY, Collider::new_kinematic().with_shape(cube()))?;
    engine.snapshot().without_solver_state().check_bytes_exact()?;
    engine.spawn(at(0.0, 3.0, 0.0), body(cube()))?;
    engine.snapshot().check_bytes_exact()?;
    for snapshot in [engine.snapshot().without_solver_state(), through_json(&engine.snapshot())?] {
        let error = snapshot.check_bytes_exact().unwrap_err();
        assert!(error.to_string().contains("no solver state"), "{error}");
        assert!(!rapier().restore(&through_bytes(&snapshot)?)?.is_exact);
    }
    Ok(())
}
