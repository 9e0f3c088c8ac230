//! Meshes and hulls, in each of the ways that files store them.

use std::sync::Arc;

use physics_core::Geometry;

use crate::support::*;

/// The collider is [`SQUARE`], lifted to `height`.
#[track_caller]
fn is_square(document: &Value, height: f32) {
    let level = Level::on_lite(document);
    for (x, z) in [(0.9, 0.0), (-0.9, 0.0), (0.0, 0.9), (0.0, -0.9)] {
        near(level.top(x, z), height, 1e-3);
        assert_eq!(level.top(1.2 * x, 1.2 * z), None);
    }
}

#[test]
fn strips_and_fans_become_triangles() {
    for (mode, order) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut document = square_floor();
        let positions = floats(&mut document, &order.map(|corner| SQUARE[corner]));
        document["meshes"][0]["primitives"][0] = json!({"attributes": {"POSITION": positions}, "mode": mode});
        is_square(&document, 0.0);
    }
}

#[test]
fn interleaved_vertices_skip_what_lies_between() {
    let mut document = square_floor();
    let view = view(&mut document, &float_bytes(&SQUARE.map(|[x, y, z]| [9.0, x, y + 2.0, z, 9.0])));
    document["bufferViews"][view]["byteStride"] = json!(20);
    document["accessors"][0]["bufferView"] = json!(view);
    is_square(&with(&document, "/accessors/0/byteOffset", json!(4)), 2.0);
}

#[test]
fn quantised_vertices_are_scaled_only_if_normalised() {
    for (unit, is_normalized) in [(32767.0, true), (1.0, false)] {
        let mut document = square_floor();
        let shorts = SQUARE.as_flattened().iter().flat_map(|value| ((value * unit) as i16).to_le_bytes());
        let view = view(&mut document, &shorts.collect::<Vec<_>>());
        document["accessors"][0] = json!({"bufferView": view, "componentType": 5122, "normalized": is_normalized, "count": 4, "type": "VEC3"});
        is_square(&document, 0.0);
    }
}

#[test]
fn sparse_values_replace_a_base_or_zeros() {
    let mut document = square_floor();
    let indices = view(&mut document, &[0, 1, 2, 3]);
    let values = view(&mut document, &float_bytes(&SQUARE.map(|[x, _, z]| [x, 3.0, z])));
    document["accessors"][0]["sparse"] = json!({"count": 4, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    is_square(&document, 3.0);
    is_square(&with(&document, "/accessors/0/bufferView", Value::Null), 3.0);
}

#[test]
fn morph_weights_and_skins_move_the_vertices() {
    let mut document = square_floor();
    let lift = floats(&mut document, &[[0.0, 4.0, 0.0]; 4]);
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": lift}]);
    document["meshes"][0]["weights"] = json!([0.25]);
    is_square(&document, 1.0);
    is_square(&with(&document, "/nodes/0/weights", json!([0.5])), 2.0);

    // Bound at y = 2, the bone is now at y = 7. The skinned node's own transform does not count.
    let bone = push(&mut document, "nodes", json!({"translation": [0, 7, 0]}));
    let unbind = floats(&mut document, &[Transform::from_xyz(0.0, -2.0, 0.0).to_matrix().to_cols_array()]);
    let attributes = json!({
        "POSITION": 0,
        "JOINTS_0": bytes(&mut document, "VEC4", 4, &[0; 16]),
        "WEIGHTS_0": floats(&mut document, &[[1.0, 0.0, 0.0, 0.0]; 4]),
    });
    document["meshes"][0]["primitives"][0]["attributes"] = attributes;
    document["skins"] = json!([{"joints": [bone], "inverseBindMatrices": unbind}]);
    document["nodes"][0]["skin"] = json!(0);
    is_square(&with(&document, "/nodes/0/translation", json!([3, 3, 3])), 6.0);
}

#[test]
fn a_geometry_node_outside_the_scene_brings_its_children() {
    let user = node(json!({"translation": [0, 1, 0]}), json!({"collider": {"geometry": {"node": 1}}}));
    let nodes = [user, json!({"mesh": 0, "children": [2]}), json!({"mesh": 0, "translation": [5, 2, 0]})];
    let level = Level::on_lite(&with(&with_square(document(nodes, &[])), "/scenes", json!([{"nodes": [0]}])));
    near(level.top(0.0, 0.0), 1.0, 1e-4);
    near(level.top(5.0, 0.0), 3.0, 1e-4);
    assert_eq!((level.engine.entity_count(), level.import.entity(GltfNode(1))), (1, None));
}

#[test]
fn uses_of_one_mesh_share_it_whatever_their_scale() {
    let user = |index: u32| {
        node(
            json!({"mesh": 0, "scale": [1 + index, 1, 1]}),
            json!({"collider": {"geometry": {"node": index}}}),
        )
    };
    let level = Level::on_lite(&with_square(document([user(0), user(1)], &[])));
    let [Geometry::TriangleMesh { mesh: a, .. }, Geometry::TriangleMesh { mesh: b, .. }] =
        [0, 1].map(|node| level.shape(node).geometry)
    else {
        panic!("not meshes")
    };
    assert!(Arc::ptr_eq(&a, &b));
    assert!(level.top(1.9, 0.0).is_some());
}

#[test]
fn a_sheared_mesh_lies_where_a_renderer_draws_it() {
    // The square, turned by 45 degrees about Y and then stretched along X, is a diamond with corners at 4.24 and 1.41.
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_4).to_array();
    let child = node(json!({"mesh": 0, "rotation": turn}), json!({"collider": {"geometry": {"node": 1}}}));
    let level =
        Level::on_lite(&with_square(document([json!({"scale": [3, 1, 1], "children": [1]}), child], &[])));
    assert!(level.top(4.1, 0.0).is_some() && level.top(0.0, 1.3).is_some() && level.top(0.0, 1.5).is_none());
    assert_eq!(level.warnings(), "");
}

#[test]
fn a_flat_hull_carries_a_body() {
    let pointer = format!("/nodes/0/extensions/{PHYSICS}/collider/geometry/convexHull");
    let mut document = with(&square_floor(), &pointer, json!(true));
    is_square(&document, 0.0);
    push(
        &mut document,
        "nodes",
        node(json!({"translation": [0, 1, 0]}), json!({"motion": {}, "collider": solid(0)})),
    );
    near(Level::on_rapier(&document).run(90).position(1).y, 0.5, 0.01);
}
