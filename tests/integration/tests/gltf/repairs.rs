//! Odd objects, which are repaired or left out with a warning, and exports that have lost their meaning.

use std::f32::consts::PI;

use crate::models::*;
use crate::support::*;

fn odd(geometry: Value, shapes: &[Value]) -> Value {
    document([node(json!({"name": "Odd"}), json!({"collider": {"geometry": geometry}}))], shapes)
}

#[track_caller]
fn advises(level: &Level, expected: &str) {
    let warning = level.import.warnings().iter().find(|warning| warning.message.contains(expected));
    let warning = warning.unwrap_or_else(|| panic!("{:?} lacks {expected:?}", level.warnings()));
    assert!(
        warning.node.is_some() && warning.message.contains("\"Odd\"") && warning.message.contains("Blender")
    );
}

#[test]
fn what_is_flat_grows_downwards_however_large_and_however_turned() {
    for width in [1.0_f32, 20.0, 1000.0] {
        let square = SQUARE.map(|corner| Vec3::from(corner) * width);
        let mut hull = odd(json!({"mesh": 0, "convexHull": true}), &[]);
        let mesh = model(json!([]), &[[0, 1, 2, 0, 2, 3].map(|corner| square[corner]).into()]);
        ["meshes", "accessors", "bufferViews", "buffers"]
            .iter()
            .for_each(|&key| hull[key] = mesh[key].clone());
        let slab = odd(json!({"shape": 1}), &[json!({"box": {"size": [2.0 * width, 0, 2.0 * width]}})]);
        let disc = odd(json!({"shape": 1}), &[json!({"cylinder": {"radius": width, "height": 0}})]);
        advises(&Level::on_lite(&slab), "its box has no thickness");
        advises(&Level::on_lite(&disc), "its cylinder has no thickness");
        for document in [hull, slab, disc] {
            for (key, value) in [
                ("scale", json!([1, 1, 1])),
                ("scale", json!([30, 30, 30])),
                ("scale", json!([1, -30, 1])),
                ("rotation", json!(Quat::from_rotation_x(PI).to_array())),
            ] {
                let mut document = with(&document, &format!("/nodes/0/{key}"), value);
                let crate_ =
                    node(json!({"translation": [0, 2, 0]}), json!({"motion": {}, "collider": solid(0)}));
                near(Level::on_lite(&document).top(0.3, 0.3), 0.0, 2e-4);
                if key == "rotation" {
                    push(&mut document, "nodes", crate_);
                    near(Level::on_rapier(&document).run(90).position(1).y, 0.5, 0.01);
                }
            }
        }
    }
}

#[test]
fn a_capsule_that_is_wider_than_long_is_a_sphere() {
    let capsule =
        |height: f32| odd(json!({"shape": 1}), &[json!({"capsule": {"radius": 0.5, "height": height}})]);
    let level = Level::on_lite(&capsule(-0.2));
    near(level.top(0.0, 0.0), 0.5, 1e-4);
    advises(&level, "wider than it is long");
    refused(&capsule(-5.0), "its height is -5.0");
}

#[test]
fn what_has_no_faces_or_no_size_is_left_out_and_the_rest_loads() {
    let lines = with(&with_square(odd(json!({"mesh": 0}), &[])), "/meshes/0/primitives/0/mode", json!(1));
    let line =
        with(&with_square(odd(json!({"mesh": 0, "convexHull": true}), &[])), "/accessors/1/count", json!(2));
    for mut document in [
        odd(json!({"convexHull": true}), &[]),
        odd(json!({"node": 0}), &[]),
        with(&with_square(odd(json!({"mesh": 0}), &[])), "/accessors/1/count", json!(0)),
        with(&odd(json!({"mesh": 0, "convexHull": true}), &[]), "/meshes", json!([{"primitives": []}])),
        lines,
        line,
        odd(json!({"shape": 1}), &[json!({"box": {"size": [0, 0, 1]}})]),
        odd(json!({"shape": 1}), &[json!({"sphere": {"radius": 0}})]),
        odd(json!({"shape": 1}), &[json!({"capsule": {"radius": 0}})]),
    ] {
        push(&mut document, "nodes", node(json!({}), json!({"collider": solid(0)})));
        let level = Level::on_lite(&document);
        assert_eq!(level.kinds().len(), 1, "{document}");
        advises(&level, "its shape is left out");
    }
}

#[test]
fn a_material_index_of_minus_one_is_no_material() {
    let mut document = with(&square_floor(), "/meshes/0/primitives/0/material", json!(-1));
    document["nodes"][0]["name"] = json!("Odd");
    document["nodes"][0]["extensions"][PHYSICS]["collider"]["physicsMaterial"] = json!(-1);
    let level = Level::on_lite(&document);
    near(level.top(0.0, 0.0), 0.0, 1e-4);
    advises(&level, "a negative material index");
    mentions(level.warnings(), "it has the default physics material");
}

#[test]
fn a_free_axis_is_free_and_an_empty_joint_warns() {
    let jointed = |description: Value| {
        let nodes = [
            node(json!({"name": "Odd"}), json!({"joint": {"connectedNode": 1, "joint": 0}})),
            node(json!({}), json!({"motion": {"linearVelocity": [3, 0, 0]}, "collider": solid(0)})),
        ];
        let tables = json!({"physicsJoints": [description]});
        Level::on_rapier(&with(&document(nodes, &[]), &format!("/extensions/{PHYSICS}"), tables))
    };
    let limits = json!([{"linearAxes": [0], "min": 1, "max": -1}, {"linearAxes": [1], "min": 0, "max": 0}]);
    let level = jointed(json!({"limits": limits})).run(60);
    assert!(level.position(1).distance(Vec3::X * 3.0) < 0.02, "{}", level.position(1));
    advises(&level, "an axis of its joint is free");
    advises(&jointed(json!({})), "its joint holds nothing");
}

#[test]
fn a_mesh_trigger_warns_that_it_has_no_inside() {
    let zone = |is_hull: bool| {
        let trigger = json!({"trigger": {"geometry": {"mesh": 0, "convexHull": is_hull}}});
        Level::on_lite(&model([node(json!({"name": "Odd"}), trigger)], &[steps()]))
    };
    advises(&zone(false), "has no inside");
    assert_eq!(zone(true).warnings(), "");
}
