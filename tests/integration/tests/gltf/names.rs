//! The naming conventions of Godot and Unreal, and `_collider`.

use physics_core::GltfNaming;
use physics_core::ShapeKind::{Capsule, ConvexHull, Cuboid, Sphere, TriangleMesh};

use crate::models::*;
use crate::support::*;

fn named(name: &str, mesh: Model) -> Value {
    model([json!({"name": name, "mesh": 0})], &[mesh])
}

#[test]
fn a_name_chooses_the_shape() {
    let meshes = "a-col|a_COL|a$col|a$col b|a-col.001|a-col2|a_col_003|a-colonly|é_collider|a_Collider.002";
    let hulls = "a-convcol|a_convcolonly.004|a$convcol|UCX_a|ucx_a_01|UCX_a-col";
    let others = "col|protocol|a-column|a-col-b|a.col|a_colliders|collider|UCX|aUCX_b|a-navmesh|éé_é|";
    for (names, kind) in [(meshes, Some(TriangleMesh)), (hulls, Some(ConvexHull)), (others, None)] {
        for name in names.split('|') {
            let level = Level::on_lite(&named(name, steps()));
            assert_eq!(level.kinds(), Vec::from_iter(kind.map(|kind| (0, kind))), "{name}");
            assert_eq!(level.engine.name(level.entity(0)).unwrap(), name);
        }
    }
}

#[test]
fn names_count_unless_the_file_has_an_extension_or_they_are_turned_off() {
    let plain = named("Wall-col", steps());
    let mut extended = plain.clone();
    push(&mut extended, "nodes", node(json!({}), json!({"collider": solid(0)})));
    for (document, naming, is_solid) in [
        (&plain, GltfNaming::Automatic, true),
        (&plain, GltfNaming::Off, false),
        (&extended, GltfNaming::Automatic, false),
        (&extended, GltfNaming::On, true),
    ] {
        let level = Level::with(document, &GltfOptions::default().with_naming(naming));
        assert_eq!(level.kinds().contains(&(0, TriangleMesh)), is_solid, "{naming:?}");
    }
}

#[test]
fn the_name_may_be_on_the_mesh_or_on_the_parent_of_an_unnamed_node_but_not_on_an_empty() {
    let nodes = [
        json!({"name": "Wall", "mesh": 1}),
        json!({"name": "Rock-convcol", "children": [2]}),
        json!({"mesh": 0}),
        json!({"name": "Fence_collider", "children": [4]}),
        json!({"name": "Post", "mesh": 0}),
        json!({"name": "Empty-colonly"}),
    ];
    let level =
        Level::on_lite(&with(&model(nodes, &[steps(), steps()]), "/meshes/1/name", json!("Cube-col")));
    assert_eq!(level.kinds(), [(0, TriangleMesh), (2, ConvexHull), (4, TriangleMesh)]);
    assert_eq!(level.import.warnings().len(), 1);
    mentions(level.warnings(), "node 5 \"Empty-colonly\": its name asks for a collider, but it has no mesh");
}

#[test]
fn noimp_takes_out_a_branch_and_rigid_makes_a_body_of_one_kilogram() {
    let nodes = [
        json!({"name": "Sketch-noimp", "children": [1]}),
        json!({"name": "Wall-col", "mesh": 0, "translation": [0, 2, 0]}),
        json!({"name": "Floor-colonly", "mesh": 0, "scale": [9, 1, 9], "translation": [0, -1, 0]}),
        json!({"name": "Crate-rigid.001", "mesh": 0, "translation": [0, 5, 0]}),
    ];
    let level = Level::with(&model(nodes, &[block(Vec3::NEG_ONE, Vec3::ONE)]), &solid_meshes()).run(120);
    assert_eq!((level.engine.entity_count(), level.kinds()), (2, vec![(2, TriangleMesh), (3, ConvexHull)]));
    near(level.position(3).y, 1.0, 0.01);
    near(level.engine.collider(level.entity(3)).unwrap().definition().mass.mass, 1.0, 0.0);
}

#[test]
fn a_collision_mesh_stands_in_for_the_drawn_one() {
    let names = ["Tree_01", "UCX_Tree_01_00", "Door", "Door_collider", "Rock", "Path-navmesh"];
    let nodes = names.map(|name| json!({"name": name, "mesh": 0}));
    let level = Level::with(&model(nodes, &[steps()]), &solid_meshes());
    assert_eq!(level.kinds(), [(1, ConvexHull), (3, TriangleMesh), (4, TriangleMesh)]);
}

#[test]
fn unreals_primitives_are_fitted_wherever_their_vertices_lie() {
    let center = Vec3::new(3.0, 1.0, -2.0);
    for turn in
        [Quat::IDENTITY, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), Quat::from_rotation_z(0.7)]
    {
        let reach = |name: &str, mesh: Model, kinds: &[_], way: Vec3| {
            let mut document = named(name, mesh.into_iter().map(|point| center + turn * point).collect());
            document["nodes"][0]["scale"] = json!([2, 2, 2]);
            let level = Level::on_lite(&document);
            assert!(kinds.contains(&level.kinds()[0].1) && level.warnings().is_empty(), "{name}");
            (20.0 - level.cast(2.0 * center + turn * way * 20.0, turn * -way).unwrap().distance) / 2.0
        };
        let half = Vec3::new(0.5, 2.0, 1.0);
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z] {
            near(reach("UBX_a", block(-half, half), &[Cuboid, ConvexHull], way), half.dot(way).abs(), 1e-3);
            near(reach("USP_a", pill(0.7, 0.0), &[Sphere], way), 0.7, 1e-3);
            near(reach("UCP_a", pill(0.5, 3.0), &[Capsule], way), 0.5 + 1.5 * way.y, 1e-3);
        }
    }
}
