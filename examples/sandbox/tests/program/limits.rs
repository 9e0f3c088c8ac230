//! Files past a limit are refused by a program that has little memory and time.

use physics_core::limits::*;
use serde_json::json;

use super::*;

/// Runs `file` within 600 MB of address space and 60 s of processor time, and expects `message`.
#[track_caller]
fn assert_refused(desk: &Desk, file: &str, message: &str) {
    let script = r#"ulimit -v 600000 && ulimit -t 60 && exec "$0" run "$1""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_physics-sandbox"), file]).current_dir(&desk.0);
    let Output { status, stderr, .. } = shell.output().unwrap();
    fs::remove_file(desk.0.join(file)).unwrap();
    let error = String::from_utf8_lossy(&stderr);
    assert!(status.code() == Some(1) && error.contains(message), "{file}: {status}: {error}");
}

#[track_caller]
fn assert_text_refused(file: &str, text: impl ToString, limit: usize) {
    let desk = Desk::new(file);
    fs::write(desk.0.join(file), text.to_string()).unwrap();
    assert_refused(&desk, file, &limit.to_string());
}

fn empty_objects(count: usize) -> String {
    "{},".repeat(count - 1) + "{}"
}

#[test]
fn a_huge_file_is_not_read() {
    let desk = Desk::new("huge");
    for (file, limit) in [("huge.json", MAX_FILE_SIZE), ("huge.glb", MAX_GLTF_BYTES)] {
        fs::File::create(desk.0.join(file)).unwrap().set_len(limit as u64 + 1).unwrap();
        assert_refused(&desk, file, &limit.to_string());
    }
}

#[test]
fn too_many_objects_are_not_parsed() {
    let entities = empty_objects(MAX_FILE_OBJECTS);
    let scene = format!(r#"{{"format": "physics-scene", "version": 1, "entities": [{entities}]}}"#);
    assert_text_refused("objects.json", scene, MAX_FILE_OBJECTS);
    let level =
        format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}]}}"#, empty_objects(MAX_GLTF_OBJECTS));
    assert_text_refused("objects.gltf", level, MAX_GLTF_OBJECTS);
}

#[test]
fn a_deep_hierarchy_is_refused() {
    let depth = 2 * MAX_DEPTH;
    let entities: Vec<_> = (0..depth).map(|id| json!({"id": id, "parent": id.checked_sub(1)})).collect();
    let scene = json!({"format": "physics-scene", "version": 1, "entities": entities});
    assert_text_refused("deep.json", scene, MAX_DEPTH);

    let mut nodes: Vec<_> = (1..depth).map(|child| json!({"children": [child]})).collect();
    nodes.push(json!({"extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}}));
    assert_text_refused("deep.gltf", json!({"asset": {"version": "2.0"}, "nodes": nodes}), MAX_DEPTH);
}

#[test]
fn a_few_bytes_cannot_ask_for_a_huge_mesh() {
    // An accessor without a buffer view stands for zeros.
    let level = json!({
        "asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3_000_000_000_u64}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"mesh": 0}}}}}],
    });
    assert_text_refused("mesh.gltf", level, MAX_GLTF_VERTICES);
}

#[test]
fn a_vehicle_with_too_many_wheels_is_refused() {
    let wheels = vec![json!({"position": [0, 0, 0], "radius": 0.3}); MAX_WHEELS + 1];
    let car = json!({"collider": {"kind": "dynamic"}, "vehicle": {"wheels": wheels}});
    let scene = json!({"format": "physics-scene", "version": 1, "entities": [car]});
    assert_text_refused("wheels.json", scene, MAX_WHEELS);
}
