//! Joints, with their limits and drives.

use crate::support::*;

/// Node 1 ties the 2 kg box of node 2 to the static box of node 0. Both boxes start at the origin.
fn jointed(description: Value) -> Value {
    let nodes = [
        node(json!({"children": [1]}), json!({"collider": solid(0)})),
        node(json!({"name": "Pivot"}), json!({"joint": {"connectedNode": 2, "joint": 0}})),
        node(json!({}), json!({"motion": {"mass": 2}, "collider": solid(0)})),
    ];
    let mut document = document(nodes, &[]);
    document["extensions"][PHYSICS] = json!({"physicsJoints": [description]});
    document
}

fn lock(key: &str, axes: &[u8]) -> Value {
    json!({key: axes, "min": 0, "max": 0})
}

#[test]
fn a_linear_limit_bounds_an_offset_a_cylinder_or_a_ball() {
    for (axes, min, max, drop) in
        [(vec![1], -1.5, 0.2, 1.5), (vec![0, 1], 0.0, 0.7, 0.7), (vec![2, 0, 1], 0.0, 2.0, 2.0)]
    {
        let level =
            Level::on_rapier(&jointed(json!({"limits": [{"linearAxes": axes, "min": min, "max": max}]})))
                .run(90);
        assert!(level.position(2).distance(Vec3::NEG_Y * drop) < 0.01, "{axes:?}: {}", level.position(2));
        assert!(level.import.joint(GltfNode(1)).is_some());
    }
}

#[test]
fn a_soft_limit_sags_by_weight_over_stiffness() {
    let limit = json!({"linearAxes": [1], "min": -1, "stiffness": 100, "damping": 28});
    near(
        Level::on_rapier(&jointed(json!({"limits": [limit]}))).run(180).position(2).y,
        -1.0 - 2.0 * 9.81 / 100.0,
        0.01,
    );
}

#[test]
fn a_drive_gives_a_force_or_an_acceleration() {
    for (mode, sag) in [("force", 2.0 * 9.81 / 50.0), ("acceleration", 9.81 / 50.0)] {
        let drive = json!({"type": "linear", "mode": mode, "axis": 1, "positionTarget": 3, "stiffness": 50, "damping": 16});
        near(Level::on_rapier(&jointed(json!({"drives": [drive]}))).run(240).position(2).y, 3.0 - sag, 0.01);
    }
}

#[test]
fn an_angular_drive_turns_the_connected_node_up_to_its_limit() {
    let limits = [
        lock("linearAxes", &[0, 1, 2]),
        lock("angularAxes", &[0, 1]),
        json!({"angularAxes": [2], "min": -0.1, "max": 0.8}),
    ];
    let drive = json!({"type": "angular", "mode": "force", "axis": 2, "velocityTarget": 2, "damping": 5, "maxForce": 3});
    let level = Level::on_rapier(&jointed(json!({"limits": limits, "drives": [drive]}))).run(90);
    let turn = level.engine.world_transform(level.entity(2)).unwrap().rotation.to_scaled_axis();
    assert!(turn.distance(Vec3::Z * 0.8) < 0.02, "{turn}");
}

#[test]
fn a_body_can_be_tied_to_a_bare_node_and_its_frame_scales() {
    let nodes = [
        json!({"translation": [0, 5, 0]}),
        node(
            json!({"children": [2], "scale": [0.01, 0.01, 0.01], "translation": [0, 3.9, 0]}),
            json!({"motion": {}}),
        ),
        node(json!({"translation": [0, 100, 0]}), json!({"joint": {"connectedNode": 0, "joint": 0}})),
    ];
    let description = json!({"limits": [lock("linearAxes", &[0, 1, 2])]});
    let level = Level::on_rapier(&with(&jointed(description), "/nodes", json!(nodes))).run(60);
    near(level.position(1).y, 4.0, 0.01);
}

#[test]
fn what_cannot_be_represented_warns_and_what_is_wrong_is_refused() {
    let warnings = |document: &Value| Level::on_rapier(document).warnings();
    let drive = json!({"type": "screw", "mode": "force", "axis": 0});
    mentions(
        warnings(&jointed(json!({"drives": [drive]}))),
        "node 1 \"Pivot\": a drive of its joint is left out",
    );
    let pointer = format!("/nodes/1/extensions/{PHYSICS}/joint/connectedNode");
    mentions(
        warnings(&with(&jointed(json!({})), &pointer, json!(0))),
        "node 1 \"Pivot\": its joint is left out",
    );

    refused(&jointed(json!({"limits": [{"linearAxes": [0], "stiffness": -1}]})), "stiffness is -1.0");
    refused(&jointed(json!({"limits": [lock("angularAxes", &[3])]})), "the axis 3");
}
