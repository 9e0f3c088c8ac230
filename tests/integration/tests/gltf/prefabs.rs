//! A file that is read once, and placed many times.

use physics_core::Prefab;

use crate::support::*;

#[test]
fn each_copy_of_a_file_has_its_own_nodes() {
    let floor = node(json!({"mesh": 0}), json!({"collider": {"geometry": {"node": 0}}}));
    let block = node(json!({"translation": [0.3, 2, 0]}), json!({"motion": {}, "collider": solid(0)}));
    let file = with_square(document([floor, block], &[])).to_string();
    let mut engine = Engine::new(RapierPhysics::new()).unwrap();
    let (prefab, nodes) = Prefab::from_gltf_bytes(&engine, file.as_bytes(), &GltfOptions::default()).unwrap();
    assert_eq!(engine.entity_count(), 0);

    let poses = [0.0, 1.0, 2.0].map(|at| Pose::new(Vec3::new(9.0, 3.0, 0.0) * at, Quat::from_rotation_y(at)));
    let copies = poses.map(|pose| nodes.of_instance(&engine.instantiate(&prefab, pose).unwrap()));
    (0..120).for_each(|_| engine.step().unwrap());
    for (copy, pose) in copies.iter().zip(poses) {
        let block = engine.world_transform(copy.entity(GltfNode(1)).unwrap()).unwrap().position;
        near(block.distance(pose.transform_point(Vec3::new(0.3, 0.5, 0.0))), 0.0, 0.01);
        let down = Ray::new(pose.transform_point(Vec3::new(-0.8, 1.0, 0.0)), Vec3::NEG_Y);
        let hit = engine.physics().raycast(down, 2.0, &QueryFilter::default()).unwrap().unwrap();
        assert_eq!(copy.shape_node(hit.shape), Some(GltfNode(0)));
    }

    let lite = Engine::new(LitePhysics::new()).unwrap();
    mentions(
        Prefab::from_gltf_bytes(&lite, file.as_bytes(), &GltfOptions::default()).unwrap_err(),
        "dynamics",
    );
    mentions(
        Prefab::from_gltf(&lite, "no-such-house.glb", &GltfOptions::default()).unwrap_err(),
        "no-such-house.glb",
    );
}
