//! Drawn meshes as colliders: solid meshes, GPU instances, and a game's own choices.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use physics_core::{Geometry, GltfCollider, ShapeKind};

use crate::models::*;
use crate::support::*;

fn choosing(choice: GltfCollider) -> GltfOptions {
    GltfOptions::default().with_chooser(move |_| Some(choice))
}

fn share_one_mesh(level: &Level) -> bool {
    let geometry = |(shape, _)| level.engine.shape(shape).unwrap().definition().geometry;
    let mesh =
        |geometry| if let Geometry::TriangleMesh { mesh, .. } = geometry { mesh } else { panic!("no mesh") };
    let meshes: Vec<_> = level.import.shapes().map(geometry).map(mesh).collect();
    meshes.iter().all(|mesh| Arc::ptr_eq(mesh, &meshes[0]))
}

#[test]
fn a_model_without_physics_names_the_option_that_makes_it_solid() {
    let nodes = [json!({"mesh": 0}), json!({"mesh": 0, "translation": [9, 1, 0], "scale": [2, 3, -1]})];
    let document = model(nodes, &[steps()]);
    mentions(Level::on_lite(&document).warnings(), "`GltfOptions::with_solid_meshes`, or `--solid-meshes`");
    for level in Level::on_both(&document, &solid_meshes()) {
        near(level.top(0.5, 0.0), 1.0, 1e-4);
        near(level.top(9.0 - 1.5, 0.0), 1.0 + 3.0 * 2.0, 1e-4);
        assert!(share_one_mesh(&level));
        assert_eq!(level.warnings(), "");
    }
}

#[test]
fn gpu_instances_lie_in_their_nodes_frame_and_share_one_mesh() {
    let mut document = model([json!({"mesh": 0, "translation": [0, 1, 0], "scale": [2, 2, 2]})], &[steps()]);
    let half_turn = bytes(&mut document, "VEC4", 3, &[0, 0, 0, 127, 0, 127, 0, 0, 0, 0, 0, 127]);
    (document["accessors"][half_turn]["componentType"], document["accessors"][half_turn]["normalized"]) =
        (json!(5120), json!(true));
    let attributes = json!({
        "TRANSLATION": floats(&mut document, &[[5.0, 0.0, 0.0], [10.0, 1.0, 0.0], [15.0, 0.0, 0.0]]),
        "ROTATION": half_turn,
        "SCALE": floats(&mut document, &[[1.0; 3], [1.0; 3], [1.0, 0.25, 1.0]]),
    });
    document["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    for level in Level::on_both(&document, &solid_meshes()) {
        assert_eq!(level.top(0.5, 0.0), None, "the node itself is not drawn");
        for (x, height) in [(9.0, 5.0), (11.0, 3.0), (19.0, 5.0), (21.0, 7.0), (29.0, 2.0)] {
            near(level.top(x, 0.0), height, 1e-4);
        }
        assert!(share_one_mesh(&level) && level.import.shapes().count() == 3);
        assert_eq!(level.warnings(), "");
    }
    let refusal = |document: &Value| Level::try_with(document, &solid_meshes()).unwrap_err();
    mentions(
        refusal(&with(&document, &format!("/accessors/{half_turn}/count"), json!(2))),
        "there are 2, but",
    );
    mentions(
        refusal(&with(&document, &format!("/accessors/{half_turn}/count"), json!(1 << 21))),
        "too many shapes",
    );
}

#[test]
fn solid_meshes_leave_alone_what_shows_a_body_or_a_shape_and_what_is_hidden() {
    let nodes = [
        node(json!({"children": [1]}), json!({"motion": {"isKinematic": true}})),
        json!({"mesh": 0}),
        node(json!({"children": [3]}), json!({"trigger": solid(0)})),
        json!({"mesh": 0}),
        node(json!({"mesh": 0, "children": [5]}), json!({"collider": solid(0)})),
        json!({"mesh": 0}),
        json!({"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}),
    ];
    let level = Level::with(&model(nodes, &[steps()]), &solid_meshes());
    assert_eq!(level.kinds(), [(2, ShapeKind::Cuboid), (4, ShapeKind::Cuboid), (5, ShapeKind::TriangleMesh)]);
}

#[test]
fn a_mesh_that_is_scaled_flat_is_still_a_floor() {
    let document = model([json!({"mesh": 0, "translation": [0, 2, 0], "scale": [10, 0, 10]})], &[steps()]);
    near(Level::with(&document, &solid_meshes()).top(-9.0, 4.0), 2.0, 1e-4);
}

#[test]
fn each_choice_wraps_a_mesh_in_its_own_way() {
    let document = model([json!({"mesh": 0})], &[steps()]);
    // Over the middle of the low step. The hull slopes from the high step's edge to the low one's.
    let ball = 1.0 + (2.25_f32 - 0.25).sqrt();
    for (choice, height) in [
        (GltfCollider::Mesh, 1.0),
        (GltfCollider::Hull, 1.5),
        (GltfCollider::Box, 2.0),
        (GltfCollider::Sphere, ball),
    ] {
        near(Level::with(&document, &choosing(choice)).top(0.5, 0.0), height, 1e-4);
    }
    assert_eq!(Level::with(&document, &choosing(GltfCollider::Nothing).with_solid_meshes(true)).kinds(), []);
    let zone = Level::with(&document, &choosing(GltfCollider::Trigger)).shape(0);
    assert!(zone.is_trigger && zone.geometry.kind() == ShapeKind::ConvexHull);

    let [lite, rapier] = Level::on_both(&document, &choosing(GltfCollider::ConvexParts));
    near(lite.top(0.5, 0.0), 1.0, 1e-4);
    mentions(lite.warnings(), "node 0: it stays a mesh");
    near(rapier.top(0.5, 0.0), 1.0, 0.07);
    assert!(rapier.kinds().len() > 1 && rapier.kinds().iter().all(|it| *it == (0, ShapeKind::ConvexHull)));
}

#[test]
fn a_chooser_reads_names_and_extras_and_a_groups_choice_passes_down() {
    let nodes = [
        json!({"name": "Grass", "children": [1, 2]}),
        json!({"mesh": 0, "name": "Tuft"}),
        json!({"mesh": 0, "name": "Stone", "extras": {"collider": "Hull"}}),
        json!({"mesh": 1, "name": "Wall-col"}),
        json!({"mesh": 0, "extras": {"secret": true}, "rotation": Quat::from_rotation_x(FRAC_PI_2).to_array()}),
        json!({"mesh": 0, "extras": [1, 2]}),
    ];
    let mut document = model(nodes, &[steps(), steps()]);
    document["meshes"][1]["extras"] = json!({"collider": "box"});
    let options = solid_meshes().with_chooser(|node| {
        if node.name() == "Grass" || node.extra("secret").as_deref() == Some("true") {
            return Some(GltfCollider::Nothing);
        }
        GltfCollider::from_name(&node.extra("collider")?)
    });
    assert_eq!(options, options.clone());
    assert_eq!(
        Level::with(&document, &options).kinds(),
        [(2, ShapeKind::ConvexHull), (3, ShapeKind::Cuboid), (5, ShapeKind::TriangleMesh)]
    );
}

#[test]
fn an_option_makes_bodies_continuous() {
    let document = document([node(json!({}), json!({"motion": {}, "collider": solid(0)}))], &[]);
    for is_continuous in [false, true] {
        let level = Level::with(&document, &GltfOptions::default().with_continuous(is_continuous));
        assert_eq!(level.engine.collider(level.entity(0)).unwrap().definition().is_continuous, is_continuous);
    }
}
