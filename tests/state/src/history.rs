//! The history of poses in snapshots, files and the hash.

use crate::scenes::{at, body, cube};
use crate::support::*;

/// A tumbling box with a rock on it, which goes at step 30.
fn tumbling() -> TestResult<(Engine, [Entity; 2])> {
    let mut engine = rapier();
    let tumbler = body(cube()).with_gravity_scale(0.0).with_angular_velocity(Vec3::new(3.0, 2.0, 1.0));
    let tumbler = engine.spawn(Transform::IDENTITY, tumbler)?;
    let rock = ColliderShape::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE])?;
    let rock = engine.spawn(at(0.0, 2.0, 0.0), Collider::new_kinematic().with_shape(rock))?;
    engine.set_parent(rock, Some(tumbler))?;
    engine.track_history(tumbler)?;
    engine.set_history_length(40)?;
    steps(&mut engine, 30)?;
    engine.destroy_entity(rock)?;
    steps(&mut engine, 20)?;
    Ok((engine, [tumbler, rock]))
}

fn answers(engine: &Engine) -> TestResult<Vec<Vec<Hit>>> {
    let (physics, net, all) = (engine.physics(), ColliderShape::sphere(3.0), QueryFilter::default());
    let ask = |step| {
        physics.between_steps(step, 0.25)?.cast_shape_all(&net, Vec3::Y * 9.0, Vec3::NEG_Y, 20.0, &all)
    };
    let steps = physics.history_steps().unwrap();
    (*steps.start()..*steps.end()).map(ask).collect()
}

#[test]
fn bytes_and_files_give_the_same_past_and_the_same_future() -> TestResult {
    let (mut engine, [_, rock]) = tumbling()?;
    let (snapshot, past) = (engine.snapshot(), answers(&engine)?);
    assert!(past.iter().flatten().any(|hit| hit.entity == rock));
    for loaded in [through_bytes(&snapshot)?, through_json(&snapshot)?] {
        let copy = restored(rapier(), &loaded)?;
        assert_eq!((answers(&copy)?, copy.state_hash()), (past.clone(), engine.state_hash()));
    }
    assert_eq!(answers(&restored(lite(), &snapshot.without_dynamics()?)?)?, past);

    let mut copy = restored(rapier(), &through_bytes(&snapshot)?)?;
    for _ in 0..70 {
        engine.step()?;
        copy.step()?;
        assert_eq!(copy.state_hash(), engine.state_hash());
    }
    Ok(())
}

#[test]
fn the_hash_covers_every_step_that_is_kept_and_no_other() -> TestResult {
    let [mut straight, mut strayed] = [lite(), lite()];
    for (engine, x) in [(&mut straight, 0.0), (&mut strayed, 1.0)] {
        let entity = engine.create_entity(at(x, 0.0, 0.0))?;
        engine.track_history(entity)?;
        engine.step()?;
        engine.set_position(entity, Vec3::ZERO)?;
    }
    for step in 1..100 {
        assert_eq!(straight.state_hash() == strayed.state_hash(), step > 60, "at step {step}");
        straight.step()?;
        strayed.step()?;
    }
    let mut plain = lite();
    plain.create_entity(Transform::IDENTITY)?;
    steps(&mut plain, 100)?;
    straight.clear_history();
    assert_eq!(straight.state_hash(), plain.state_hash());
    Ok(())
}

#[test]
fn a_broken_history_is_refused_with_its_place() {
    let entry = |entity, form: &str| format!(r#"{{"entity": [{entity}, 0], "form": {{{form}}}}}"#);
    let cycle = format!("[[{}, {}]]", entry(0, r#""parent": [1, 0]"#), entry(1, r#""parent": [0, 0]"#));
    let cases = [
        (r#""tracked": [7]"#.to_owned(), "history.tracked[0]"),
        (r#""length": 0"#.to_owned(), "history.length"),
        (r#""steps": [[], []], "last_step": 1"#.to_owned(), "more than"),
        (r#""steps": [[{"entity": 0}]], "last_step": 1"#.to_owned(), "steps[0][0]: missing field `form`"),
        (format!(r#""steps": [[{0}, {0}]], "last_step": 1"#, entry(0, "")), "each once"),
        (format!(r#""steps": {cycle}, "last_step": 1"#), "no deeper than its parent"),
    ];
    for (section, expected) in cases {
        let text = format!(
            r#"{{"format": "physics-scene", "version": 2, "entities": [{{}}], "subsystems": {{"history": {{{section}}}}}}}"#
        );
        let error = Snapshot::from_json(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
