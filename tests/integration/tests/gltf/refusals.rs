//! Broken files, and small files that ask for too much. Each is refused with its cause, and changes nothing.

use physics_core::limits::{MAX_DEPTH, MAX_GLTF_NODES, MAX_GLTF_OBJECTS};

use crate::support::*;

#[test]
fn broken_indices_counts_and_types_name_their_place() {
    for (pointer, value, message) in [
        ("/asset/version", json!("1.0"), "only version 2"),
        ("/nodes/0/mesh", json!(7), "node 0: there is no mesh 7"),
        ("/nodes/0/mesh", json!("floor"), "nodes[0].mesh: invalid type"),
        ("/nodes/0/children", json!([7]), "there is no node 7"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "rotation [0.0, 0.0, 0.0, 0.0] is zero"),
        ("/nodes/0/translation", json!([1e39, 0, 0]), "nodes[0].translation[0]: number out of range"),
        ("/accessors/0/bufferView", Value::Null, "accessor 0, have no data"),
        ("/nodes/0/translation", json!([1e9, 0, 0]), "node 0: position is"),
        ("/accessors/0/count", json!(5), "it ends at byte 60, but buffer view 0 has 48"),
        ("/accessors/0/count", json!(3), "it has the index 3, but only 3 vertices"),
        ("/accessors/0/count", json!(u64::MAX), "too many vertices"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "it ends at byte"),
        ("/accessors/0/type", json!("VEC2"), "must have 3 components"),
        ("/accessors/1/componentType", json!(1), "componentType is unknown"),
        ("/bufferViews/0/byteStride", json!(4), "their stride is 4"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 ends at byte"),
        ("/buffers/0/uri", json!("data:;base64,*"), "not base64"),
    ] {
        refused(&with(&square_floor(), pointer, value), message);
    }
}

#[test]
fn a_failure_late_in_the_import_takes_back_what_came_before() {
    let body =
        |mass: i32| node(json!({"name": "Crate"}), json!({"motion": {"mass": mass}, "collider": solid(0)}));
    let document = document([body(1), body(-1)], &[]);
    refused(&document, "node 1 \"Crate\": mass is -1.0");

    let mut engine = Engine::new(RapierPhysics::new()).unwrap();
    let import_in_callback = |engine: &mut Engine| {
        assert!(engine.import_gltf_bytes(document.to_string().as_bytes(), &GltfOptions::default()).is_err());
        Ok(())
    };
    assert_eq!(engine.update_with(0.02, import_in_callback).unwrap().steps, 1);
    assert_eq!(engine.entity_count(), 0);
}

#[test]
fn a_degenerate_implicit_shape_is_refused() {
    let document =
        document([node(json!({}), json!({"collider": solid(1)}))], &[json!({"sphere": {"radius": -2}})]);
    refused(&document, "node 0: shape 1: its radius is -2.0");
}

fn chain(length: usize) -> Vec<Value> {
    (1..=length).map(|next| if next < length { json!({"children": [next]}) } else { json!({}) }).collect()
}

#[test]
fn cycles_and_shared_children_are_refused() {
    refused(&document([json!({"children": [0]})], &[]), "node 0: it is its own ancestor");
    refused(&with(&document(chain(50_000), &[]), "/nodes/49999/children", json!([0])), "cycle");
    refused(&document([json!({"children": [1, 1]}), json!({})], &[]), "already a child");
}

#[test]
fn the_deepest_hierarchy_loads_on_a_small_stack_and_a_deeper_one_is_refused() {
    let deepest = document(chain(MAX_DEPTH + 1), &[]);
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    let count =
        thread.spawn(move || Level::on_lite(&deepest).run(1).engine.entity_count()).unwrap().join().unwrap();
    assert_eq!(count, MAX_DEPTH + 1);
    refused(&document(chain(MAX_DEPTH + 2), &[]), "too many ancestors");
}

#[test]
fn too_many_nodes_or_objects_are_refused() {
    for (count, message) in [(MAX_GLTF_NODES, "too many nodes"), (MAX_GLTF_OBJECTS, "too many JSON objects")]
    {
        let text = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}]}}"#, "{},".repeat(count));
        mentions(
            Level::read(LitePhysics::new(), text.as_bytes(), &GltfOptions::default()).unwrap_err(),
            message,
        );
    }
}

#[test]
fn instancing_is_counted_before_it_is_done() {
    // A thousand uses of a million vertices, which take no bytes of the file because they are all zero.
    let mut nodes = vec![node(
        json!({"children": Vec::from_iter(1..=1000)}),
        json!({"collider": {"geometry": {"node": 0}}}),
    )];
    nodes.resize(1001, json!({"mesh": 0}));
    let mut document = with_square(document(nodes, &[]));
    document["accessors"][0] = json!({"componentType": 5126, "count": 1_000_000, "type": "VEC3"});
    refused(&document, "too many vertices in colliders");
}
