//! Files of version 1 open whole. The test rearranges their JSON by the rules of `docs/scene-format.md`, without the
//! engine's help, and expects the engine to write exactly that.

use serde_json::{Value, json};

use crate::golden::{RARE_1, RARE_SNAPSHOT_1, SCENE_1, SNAPSHOT_1};
use crate::support::*;

fn take(object: &mut Value, name: &str) -> Option<Value> {
    object.as_object_mut()?.remove(name)
}

fn items<'a>(object: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

fn rearranged(text: &str) -> Value {
    let mut scene: Value = serde_json::from_str(text).unwrap();
    let entities = scene["entities"].as_array().unwrap().clone();
    let with_generation = |id: &mut Value| {
        let entity = entities.iter().find(|entity| entity["id"] == *id).unwrap();
        *id = json!([id, entity.get("generation").unwrap_or(&json!(0))]);
    };
    let mut sections = json!({});
    for entity in items(&mut scene, "entities") {
        let moves = [
            ("character", "characters"),
            ("vehicle", "vehicles"),
            ("soft_body", "soft_bodies"),
            ("ragdoll", "ragdolls"),
            ("grab", "grabs"),
            ("destructible", "destruction"),
        ];
        for (field, section) in moves {
            let Some(mut entry) = take(entity, field) else { continue };
            entry["entity"] = entity["id"].clone();
            with_generation(&mut entry["entity"]);
            items(&mut entry, "anchors")
                .filter_map(|anchor| anchor.get_mut("collider"))
                .for_each(with_generation);
            let list = &mut sections[section]["list"];
            *list = list.as_array().into_iter().flatten().cloned().chain([entry]).collect();
        }
        if let Some(collider) = entity.get_mut("collider").filter(|it| it.get("max_angular_speed").is_none())
        {
            collider["max_angular_speed"] = json!(200.0);
        }
        let shapes = entity.get_mut("collider").into_iter().flat_map(|collider| items(collider, "shapes"));
        shapes.filter_map(|shape| shape.get_mut("material")).for_each(join_ranks);
    }
    for joint in items(&mut scene, "joints") {
        with_generation(&mut joint["entity"]);
        joint.get_mut("connected").map(with_generation);
    }
    items(&mut scene, "ignored_pairs")
        .flat_map(|pair| pair.as_array_mut().unwrap())
        .for_each(with_generation);
    sections["joints"]["list"] = take(&mut scene, "joints").unwrap();

    let run = &mut scene["run"];
    take(run, "next_joints").into_iter().for_each(|ids| sections["joints"]["next_ids"] = ids);
    take(run, "pending_events")
        .into_iter()
        .for_each(|events| sections["destruction"]["pending_events"] = events);
    items(run, "touching").for_each(join_sides);
    items(run, "placements").for_each(|placement| with_generation(&mut placement["entity"]));
    for (old, new) in [("trails", "previous_poses"), ("pending_trails", "immediate_moves")] {
        for previous in items(run, old) {
            with_generation(&mut previous["entity"]);
            take(previous, "carried").into_iter().for_each(|_| previous["own"] = json!(false));
        }
        take(run, old).into_iter().for_each(|list| run[new] = list);
    }
    (scene["subsystems"], scene["version"]) = (sections, json!(2));
    scene
}

fn join_ranks(material: &mut Value) {
    for (combine, rank) in
        [("friction_combine", "friction_rank"), ("restitution_combine", "restitution_rank")]
    {
        if let Some(rank) = take(material, rank) {
            material[combine] =
                json!({"mode": take(material, combine).unwrap_or(json!("average")), "rank": rank});
        }
    }
}

fn join_sides(pair: &mut Value) {
    pair["sides"] = json!([take(pair, "first"), take(pair, "second")]);
    take(pair, "trigger").into_iter().for_each(|_| pair["class"] = json!("overlap"));
    take(pair, "muted").into_iter().for_each(|_| pair["reported"] = json!(false));
    if let Some(impulse @ Value::Null) = pair.pointer_mut("/impact/impulse") {
        *impulse = json!("inf");
    }
}

#[test]
fn every_field_of_version_1_is_kept() -> TestResult {
    for (text, bytes) in [(SCENE_1, SNAPSHOT_1), (RARE_1, RARE_SNAPSHOT_1)] {
        // Version 2 writes this one number in full.
        let expected =
            rearranged(&text.replace("7.038531e-26", &format!("{:e}", f64::from(7.038531e-26_f32))));
        for snapshot in [Snapshot::from_json(text)?, Snapshot::from_bytes(bytes)?] {
            let written: Value = serde_json::from_str(&snapshot.to_json()).unwrap();
            for (name, part) in expected.as_object().unwrap() {
                assert_eq!(written[name], *part, "{name}");
            }
            assert_eq!(written, expected);
            assert_eq!(through_json(&snapshot)?.state_hash(), snapshot.state_hash());
            assert_eq!(through_bytes(&snapshot)?.state_hash(), snapshot.state_hash());
            let mut engine = restored(rapier(), &snapshot)?;
            steps(&mut engine, 2)?;
        }
    }
    Ok(())
}

#[test]
fn a_feature_stays_on_its_entity_when_ids_are_left_out() -> TestResult {
    let text = r#"{"format": "physics-scene", "version": 1, "run": {"next_entities": [[1, 4]]},
        "entities": [{"name": "a"}, {"id": 2}, {"name": "hero", "generation": 7, "character": {}}]}"#;
    let engine = restored(lite(), &Snapshot::from_json(text)?)?;
    assert!(engine.characters().eq(engine.find_entity("hero")));
    Ok(())
}
