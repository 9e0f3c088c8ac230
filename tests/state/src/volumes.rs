//! Water, gravity zones and wind: rolling back, files, other backends and another origin.

use physics_core::glam::Vec2;
use physics_core::{GravityZone, Water, Wave, Wind};

use crate::scenes::{at, body, cube};
use crate::support::*;

fn trigger(engine: &mut Engine, place: Transform, size: f32) -> TestResult<Entity> {
    let shape = ColliderShape::cuboid(Vec3::splat(size)).with_trigger(true);
    engine.spawn(place, Collider::new_static().with_shape(shape))
}

/// A sea, a pond in which things fall asleep, and a zone with a wind. Returns those three.
fn harbour(engine: &mut Engine) -> TestResult<[Entity; 3]> {
    let [sea, pond, zone] = [0.0, 30.0, 60.0].map(|x| trigger(engine, at(x, -10.0, 0.0), 20.0).unwrap());
    let swell = Wave::new(Vec2::new(1.0, 0.3), 0.3, 9.0).with_phase(1.0);
    engine.set_water(sea, Water::default().with_wave(swell).with_current(Vec3::Z * 0.3))?;
    engine.set_water(pond, Water::default().with_density(1200.0).with_drag(3.0, 3.0))?;
    engine.set_gravity_zone(zone, GravityZone::towards(Vec3::Y, 2.0).with_falloff(3.0).with_priority(-2))?;
    engine.set_wind(zone, Wind::new(Vec3::X * 4.0).with_drag(0.5))?;
    Ok([sea, pond, zone])
}

fn launch(engine: &mut Engine) -> TestResult {
    let raft = ColliderShape::cuboid(Vec3::new(2.0, 0.5, 2.0));
    for (place, shape) in [
        (at(0.0, 1.0, 0.0), ColliderShape::cone(0.5, 1.0)),
        (at(3.0, 0.0, 0.0), raft.clone()),
        (at(3.0, 1.0, 0.0), cube().with_density(100.0)),
        (at(30.0, 0.0, 0.0), raft),
        (at(62.0, -5.0, 0.0), cube()),
    ] {
        let density = shape.density.min(600.0);
        engine.spawn(place, body(shape.with_density(density)))?;
    }
    Ok(())
}

/// Makes the edits that are due before the next step.
fn play(engine: &mut Engine, [sea, pond, zone]: [Entity; 3]) -> TestResult {
    match engine.step_count() {
        50 => {
            engine.spawn(at(34.0, 0.0, 0.0), body(cube().with_density(600.0)).with_sleeping(true)).map(drop)
        }
        55 => engine.spawn(at(30.0, 1.0, 0.0), body(cube().with_density(50.0))).map(drop),
        70 => engine.set_position(pond, Vec3::new(30.0, -9.7, 0.0)),
        80 => engine.set_water(sea, None),
        90 => engine.destroy_entity(zone),
        100 => engine.remove_collider(pond).map(drop),
        _ => Ok(()),
    }
}

#[test]
fn a_replay_is_exact_from_memory_and_from_bytes_with_edits_pending() -> TestResult {
    let mut engine = rapier();
    let volumes = harbour(&mut engine)?;
    launch(&mut engine)?;
    let (mut snapshots, mut hashes) = (Vec::new(), Vec::new());
    for _ in 0..120 {
        play(&mut engine, volumes)?;
        snapshots.push(engine.snapshot());
        steps(&mut engine, 1)?;
        hashes.push(engine.state_hash());
    }
    for start in [100, 0, 45, 50, 70, 80, 90, 101] {
        let mut copy = rapier();
        assert!(copy.restore(&through_bytes(&snapshots[start])?)?.is_exact);
        assert!(engine.restore(&snapshots[start])?.is_exact);
        for engine in [&mut engine, &mut copy] {
            for hash in hashes.iter().skip(start).take(30) {
                steps(engine, 1)?;
                assert_eq!(engine.state_hash(), *hash, "from {start}, at {}", engine.step_count());
                play(engine, volumes)?;
            }
        }
    }
    assert!(!engine.snapshot().to_json().contains("volumes"));
    Ok(())
}

#[test]
fn a_scene_file_holds_them_and_a_new_origin_changes_nothing() -> TestResult {
    let mut engine = rapier();
    let [sea, pond, zone] = harbour(&mut engine)?;
    launch(&mut engine)?;
    steps(&mut engine, 100)?;
    let mut loaded = restored(rapier(), &through_json(&engine.snapshot())?)?;
    assert_eq!(loaded.state_hash(), engine.state_hash());
    assert_eq!((loaded.water(sea), loaded.water(pond)), (engine.water(sea), engine.water(pond)));
    assert_eq!(
        (loaded.gravity_zone(zone), loaded.wind(zone)),
        (engine.gravity_zone(zone), engine.wind(zone))
    );
    let origin = Vec3::new(17.0, 3.0, -5.0);
    loaded.shift_origin(origin)?;
    steps(&mut engine, 60)?;
    steps(&mut loaded, 60)?;
    for entity in engine.entities() {
        let gap =
            loaded.world_transform(entity)?.position + origin - engine.world_transform(entity)?.position;
        assert!(gap.length() < 5e-3, "{entity:?} is off by {gap}");
        assert_eq!(loaded.collider(entity)?.is_sleeping(), engine.collider(entity)?.is_sleeping());
    }
    Ok(())
}

#[test]
fn both_backends_give_the_same_hash_and_answers_and_can_be_switched() -> TestResult {
    let mut engines = [lite(), rapier(), lite()];
    for engine in &mut engines {
        harbour(engine)?;
        steps(engine, 5)?;
    }
    engines[2].switch_backend(RapierPhysics::new())?;
    let [first, rest @ ..] = engines.map(|mut engine| {
        steps(&mut engine, 5).unwrap();
        let answers = [0.0, 30.0, 62.0].map(|x| {
            let (physics, point) = (engine.physics(), Vec3::new(x, -1.0, 0.5));
            (physics.water_at(point), physics.gravity_at(point), physics.wind_at(point))
        });
        (engine.state_hash(), answers)
    });
    assert!(first.1[0].0.as_ref().is_ok_and(Option::is_some));
    assert_eq!(rest, [first.clone(), first]);
    Ok(())
}

#[test]
fn a_file_with_a_bad_value_is_refused_by_its_place() -> TestResult {
    let mut engine = lite();
    harbour(&mut engine)?;
    let text = engine.snapshot().to_json().replace("1200", "-1200");
    let error = Snapshot::from_json(text).unwrap_err().to_string();
    assert!(error.contains("volumes.list[1].water") && error.contains("density"), "{error}");
    Ok(())
}
