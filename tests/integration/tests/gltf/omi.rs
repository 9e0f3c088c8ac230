//! OMI's extensions in each revision, and the shapes of the glTF 2.1 draft.

use crate::support::*;

fn body(mut fields: Value, body: Value) -> Value {
    fields["extensions"] = json!({"OMI_physics_body": body});
    fields
}

/// Shape 0 is a unit box.
fn omi(nodes: impl Into<Value>, shapes: &[Value]) -> Value {
    let shapes = [&[json!({"type": "box"})], shapes].concat();
    json!({"asset": {"version": "2.0"}, "nodes": nodes.into(), "extensions": {"OMI_physics_shape": {"shapes": shapes}}})
}

#[test]
fn shapes_have_omis_sizes_and_defaults() {
    for (shape, top, side) in [
        (json!({"type": "box", "box": {"size": [4, 2, 1]}}), 1.0, 2.0),
        (json!({"type": "sphere"}), 0.5, 0.5),
        (json!({"type": "capsule"}), 1.0, 0.5),
        (json!({"type": "cylinder"}), 1.0, 0.5),
        (json!({"type": "capsule", "capsule": {"radius": 0.25, "height": 3}}), 1.5, 0.25),
        (json!({"type": "capsule", "capsule": {"radius": 0.25, "height": 0.5}}), 0.25, 0.25),
        (
            json!({"type": "capsule", "capsule": {"radiusTop": 0.25, "radiusBottom": 0.25, "height": 3}}),
            1.75,
            0.25,
        ),
        (json!({"type": "capsule", "height": 3}), 1.5, 0.5),
        (json!({"type": "cylinder", "cylinder": {"radius": 2, "height": 3}}), 1.5, 2.0),
    ] {
        let level = Level::on_lite(&omi([body(json!({}), json!({"collider": {"shape": 1}}))], &[shape]));
        near(level.top(0.0, 0.0), top, 1e-4);
        near(level.side(0.0), side, 1e-4);
        assert_eq!(level.warnings(), "");
    }
    for kind in ["convex", "trimesh"] {
        let shape = json!({"type": kind, kind: {"mesh": 0}});
        let level =
            Level::on_lite(&with_square(omi([body(json!({}), json!({"collider": {"shape": 1}}))], &[shape])));
        near(level.top(0.9, 0.9), 0.0, 1e-5);
    }
}

#[test]
fn the_drafts_shapes_have_its_defaults() {
    for kind in ["capsule", "cylinder"] {
        let nodes = [node(json!({}), json!({"collider": solid(0)}))];
        let level =
            Level::on_lite(&json!({"asset": {"version": "2.1"}, "nodes": nodes, "shapes": [{"type": kind}]}));
        near(level.top(0.0, 0.0), 1.0, 1e-4);
        near(level.side(0.0), 0.5, 1e-4);
    }
}

#[test]
fn a_motion_is_static_kinematic_or_dynamic_with_one_kilogram_and_automatic_inertia() {
    for (motion, kind) in [
        (json!({"type": "static"}), ColliderKind::Static),
        (json!({"type": "kinematic"}), ColliderKind::Kinematic),
        (json!({"type": "dynamic", "inertiaDiagonal": [0, 0, 0]}), ColliderKind::Dynamic),
        (json!({}), ColliderKind::Dynamic),
    ] {
        let shape = json!({"collider": {"shape": 0, "physicsMaterial": -1, "collisionFilter": -1}});
        let nodes = [body(json!({"children": [1]}), json!({"motion": motion})), body(json!({}), shape)];
        let level = Level::on_rapier(&omi(nodes, &[]));
        let collider = level.engine.collider(level.entity(0)).unwrap().definition();
        assert_eq!((collider.kind, collider.shapes.len(), level.warnings()), (kind, 1, String::new()));
        if kind == ColliderKind::Dynamic {
            assert_eq!((collider.mass.mass, collider.mass.inertia), (Some(1.0), None));
            assert!(!collider.mass.is_inertia_infinite.any());
        }
    }
}

#[test]
fn a_trigger_without_a_shape_gathers_its_children() {
    for whole in [json!({"nodes": [1, 2]}), json!({"shape": -1})] {
        let part = body(json!({}), json!({"trigger": {"shape": 0}}));
        let nodes = [body(json!({"children": [1, 2]}), json!({"trigger": whole})), part.clone(), part];
        let level = Level::on_lite(&omi(nodes, &[]));
        let compounds: Vec<_> =
            level.import.shapes().map(|(shape, _)| level.import.compound_node(shape)).collect();
        assert_eq!(compounds, [Some(GltfNode(0)); 2]);
    }
}

#[test]
fn omi_collider_loads_with_the_bodies_of_its_time() {
    let shape = |index: u8, y: f32| json!({"translation": [0, y, 0], "extensions": {"OMI_collider": {"collider": index}}});
    let nodes = [
        shape(0, -0.5),
        body(json!({"children": [2], "translation": [0, 3, 0]}), json!({"type": "rigid", "mass": 2})),
        shape(1, 0.0),
        shape(2, 1.0),
        body(json!({"children": [5]}), json!({"type": "trigger"})),
        shape(0, 1.0),
    ];
    let colliders = json!([
        {"type": "box", "size": [9, 1, 9]}, {"type": "sphere", "radius": 0.25}, {"type": "box", "isTrigger": true},
    ]);
    let document = json!({"asset": {"version": "2.0"}, "nodes": nodes, "extensions": {"OMI_collider": {"colliders": colliders}}});
    let level = Level::on_rapier(&document).run(120);
    near(level.position(1).y, 0.25, 0.01);
    assert!(level.shape(3).is_trigger && level.shape(5).is_trigger);
    refused(
        &with(&document, "/nodes/0/extensions/OMI_collider/collider", json!(3)),
        "node 0: there is no shape 3",
    );
}

/// A static post at the origin, and a box of 1 kg at x = 2, which is scaled and turned. Node 2 is between them.
fn pendulum(joint: Value, tables: Value) -> Value {
    let turn = Quat::from_rotation_y(1.0).to_array();
    let nodes = [
        body(json!({"children": [2]}), json!({"motion": {"type": "static"}, "collider": {"shape": 0}})),
        body(
            json!({"translation": [2, 0, 0], "rotation": turn, "scale": [0.5, 0.5, 0.5], "children": [3]}),
            json!({"motion": {}, "collider": {"shape": 0}}),
        ),
        json!({"translation": [1, 0, 0], "extensions": {"OMI_physics_joint": joint}}),
        json!({"translation": (Quat::from_rotation_y(-1.0) * Vec3::NEG_X * 2.0).to_array()}),
    ];
    with(&omi(nodes, &[]), "/extensions/OMI_physics_joint", tables)
}

#[test]
fn an_earlier_joint_holds_both_bodies_at_its_own_node() {
    // A weld, whose turn about Z a later constraint opens up to 0.5 rad.
    let constraints = json!([
        {"linearAxes": [0, 1, 2], "angularAxes": [0, 1, 2]},
        {"angularAxes": [2], "lowerLimit": -0.5, "upperLimit": 0.5},
    ]);
    for ends in [[0, 1], [1, 0], [1, -1]] {
        let joint = json!({"constraints": [0, 1], "nodeA": ends[0], "nodeB": ends[1]});
        let level = Level::on_rapier(&pendulum(joint, json!({"constraints": constraints}))).run(120);
        let expected = Vec3::new(1.0 + 0.5_f32.cos(), -0.5_f32.sin(), 0.0);
        assert!(level.position(1).distance(expected) < 0.03, "{ends:?}: {}", level.position(1));
    }
}

#[test]
fn a_pin_holds_with_no_stiffness_or_with_godots_bias() {
    for (generator, stiffness) in [("", -1.0), ("Godot Engine v4.4", 0.3)] {
        let limit =
            json!({"linearAxes": [0, 1, 2], "min": 0, "max": 0, "stiffness": stiffness, "damping": 1});
        let document = pendulum(
            json!({"connectedNode": 3, "joint": 0}),
            json!({"physicsJoints": [{"limits": [limit]}]}),
        );
        let level = Level::on_rapier(&with(&document, "/asset/generator", json!(generator))).run(30);
        near(level.position(1).distance(Vec3::X), 1.0, 0.01);
        assert!(level.position(1).y < -0.5);
        assert_eq!(level.warnings().contains("node 2: its joint is rigid"), stiffness > 0.0);
    }
}
