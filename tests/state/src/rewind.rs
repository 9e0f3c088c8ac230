//! A restore copies only what differs, and the hash reads only what changed. Neither may miss anything, whatever the
//! order of the jumps.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use physics_core::{Feature, Geometry};
use physics_differential::check;
use physics_differential::program::{Op, program};

use crate::replay::poke;
use crate::scenes::{at, body, cube, everything};
use crate::support::*;

/// Plays `count` turns, and then jumps to and fro among them. `turn` describes all that it saw.
fn jump_about(engine: &mut Engine, count: usize, turn: impl Fn(&mut Engine, usize) -> String) -> TestResult {
    let mut run = Vec::new();
    for position in 0..count {
        let before = engine.snapshot();
        run.push((before.to_json(), before, turn(engine, position), engine.state_hash()));
    }
    let mut rng = Rng::with_seed(count as u64);
    for _ in 0..count.min(25) {
        let start = rng.usize(..count);
        let (text, snapshot, ..) = &run[start];
        assert!(engine.restore(snapshot)?.is_exact);
        engine.validate()?;
        assert_eq!(engine.snapshot().to_json(), *text, "at turn {start}");
        // A copy through bytes has no hash of any object yet.
        assert_eq!(engine.state_hash(), through_bytes(snapshot)?.state_hash(), "at turn {start}");
        for (position, (.., seen, hash)) in run.iter().enumerate().skip(start).take(rng.usize(..8)) {
            assert_eq!(turn(engine, position), *seen, "turn {position}, from {start}");
            assert_eq!(engine.state_hash(), *hash, "turn {position}, from {start}");
        }
        engine.validate()?;
    }
    Ok(())
}

#[test]
fn random_programs_replay_from_any_of_their_snapshots_in_any_order() {
    for start in [lite, rapier] {
        check("jumps", 6, program(), |ops: Vec<Op>| {
            let turn = |engine: &mut Engine, position: usize| format!("{:?}", ops[position].apply(engine));
            jump_about(&mut start(), ops.len(), turn).map_err(|error| error.to_string())
        });
    }
}

#[test]
fn dynamics_replay_from_any_of_their_snapshots_in_any_order() -> TestResult {
    for seed in 0..3 {
        let mut engine = everything()?;
        for index in 0..40 {
            let prop = if index % 3 == 0 { Collider::new_kinematic() } else { Collider::new_static() };
            engine.spawn(
                at((index % 8) as f32 * 3.0 - 9.0, 0.2, (index / 8) as f32 * 3.0 - 6.0),
                prop.with_shape(cube()),
            )?;
        }
        jump_about(&mut engine, 40, |engine, position| {
            let mut rng = Rng::with_seed(1000 * seed + position as u64);
            let outcomes = (poke(engine, &mut rng), engine.update(0.023), poke(engine, &mut rng));
            format!("{outcomes:?} {:?} {:?}", engine.events(), engine.body_events())
        })?;
    }
    Ok(())
}

#[test]
fn two_states_have_one_hash_only_if_they_have_one_file() {
    check("hashes", 12, program(), |ops: Vec<Op>| {
        let (mut engine, mut files) = (lite(), HashMap::new());
        for (position, op) in ops.iter().enumerate() {
            op.apply(&mut engine);
            // The hash leaves out the leftover time.
            let mut file: serde_json::Value = serde_json::from_str(&engine.snapshot().to_json()).unwrap();
            file["run"]["leftover_time"] = 0.into();
            let text = file.to_string();
            if *files.entry(engine.state_hash()).or_insert_with(|| text.clone()) != text {
                return Err(format!("call {position} changed the file and not the hash"));
            }
        }
        Ok(())
    });
}

#[test]
fn a_restore_brings_back_the_layer_matrix_and_the_origin() -> TestResult {
    let edits: [fn(&mut Engine) -> TestResult; 2] = [
        |engine| {
            engine.physics_mut().set_layers_meet(Layers::ALL, Layers::ALL, false);
            Ok(())
        },
        |engine| engine.shift_origin(Vec3::splat(64.0)),
    ];
    for edit in edits {
        let mut engine = everything()?;
        steps(&mut engine, 5)?;
        let snapshot = engine.snapshot();
        let unbroken = (steps(&mut engine, 30)?, engine.state_hash());
        edit(&mut engine)?;
        steps(&mut engine, 3)?;
        assert!(engine.restore(&snapshot)?.is_exact);
        assert_eq!((steps(&mut engine, 30)?, engine.state_hash()), unbroken);
    }
    Ok(())
}

#[test]
fn the_solver_holds_only_the_level_near_its_bodies() -> TestResult {
    let solver_bytes = |engine: &Engine| {
        let snapshot = engine.snapshot();
        snapshot.to_bytes().len() - snapshot.without_solver_state().to_bytes().len()
    };
    for floor in [Collider::new_static(), Collider::new_kinematic()] {
        let mut engine = rapier();
        let ice = Material::new(0.0, 0.0);
        for index in 0..1000 {
            engine.spawn(at(index as f32, -0.5, 0.0), floor.clone().with_shape(cube().with_material(ice)))?;
        }
        let puck = body(cube().with_material(ice)).with_linear_velocity(Vec3::X * 30.0);
        let puck = engine.spawn(at(0.0, 0.5, 0.0), puck)?;
        let mut sizes = Vec::new();
        for _ in 0..18 {
            (0..100).try_for_each(|_| engine.step())?;
            sizes.push(solver_bytes(&engine));
        }
        let position = engine.world_transform(puck)?.position;
        assert!(position.abs_diff_eq(Vec3::new(900.0, 0.5, 0.0), 0.5), "{position}");
        // A tile takes rapier about 600 bytes.
        assert!(sizes.iter().all(|&size| size < 50 * 600), "{sizes:?}");
    }
    Ok(())
}

#[test]
fn only_a_kept_snapshot_keeps_the_mesh_of_a_removed_shape() -> TestResult {
    for (start, hashes_every_step) in
        [(lite as fn() -> Engine, false), (lite, true), (rapier, false), (rapier, true)]
    {
        let mut engine = start();
        for index in 0..200 {
            engine.spawn(at(index as f32, -9.0, 0.0), Collider::new_static().with_shape(cube()))?;
        }
        let sheet = ColliderShape::triangle_mesh(vec![Vec3::NEG_X, Vec3::X, Vec3::Z], vec![[0, 1, 2]])?;
        let Geometry::TriangleMesh { mesh, .. } = &sheet.geometry else { unreachable!() };
        let watcher = Arc::downgrade(mesh);
        let chunk = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(sheet))?;
        if engine.physics().supports(Feature::Dynamics) {
            engine.spawn(at(0.0, 0.5, 0.3), body(cube()))?;
        }
        steps(&mut engine, 3)?;
        let snapshot = engine.snapshot();

        engine.destroy_entity(chunk)?;
        if hashes_every_step {
            assert_ne!(engine.state_hash(), snapshot.state_hash());
        }
        engine.step()?;
        assert!(watcher.upgrade().is_some());
        drop(snapshot);
        assert!(watcher.upgrade().is_none());
    }
    Ok(())
}
