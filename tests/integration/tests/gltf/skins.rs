//! Ragdolls from skins.

use std::f32::consts::{PI, TAU};

use physics_core::glam::Mat4;
use physics_core::{Bone, GltfRagdoll, GltfRagdollOptions, RagdollMode};

use crate::support::*;

/// The name, the parent, the head, the end and the radius of each joint. Its flesh is a tube, unless the radius is 0.
type Limb = (&'static str, Option<usize>, [f32; 3], [f32; 3], f32);

const FIGURE: [Limb; 8] = [
    ("root", None, [0.0, 0.0, 0.0], [0.0, 1.0, 0.0], 0.0),
    ("trunk", Some(0), [0.0, 1.0, 0.0], [0.0, 1.6, 0.0], 0.15),
    ("arm", Some(1), [0.2, 1.5, 0.0], [0.5, 1.5, 0.0], 0.05),
    ("forearm", Some(2), [0.5, 1.5, 0.0], [0.8, 1.5, 0.0], 0.04),
    ("finger", Some(3), [0.8, 1.5, 0.0], [0.86, 1.5, 0.0], 0.01),
    ("thigh", Some(1), [0.0, 0.95, 0.0], [0.0, 0.5, 0.1], 0.08),
    ("shin", Some(5), [0.0, 0.5, 0.1], [0.0, 0.0, 0.0], 0.06),
    ("toe_end", Some(6), [0.0, 0.0, 0.0], [0.0, 0.0, 0.1], 0.0),
];

/// In the scene, with Y along the limb, as exporters have it.
fn rest_of(joint: usize) -> Pose {
    let (.., head, end, _) = FIGURE[joint];
    Pose::new(head.into(), Quat::from_rotation_arc(Vec3::Y, (Vec3::from(end) - Vec3::from(head)).normalize()))
}

/// The joints are nodes 0 to 7, below an armature that scales them by `unit`. The mesh is bound 3 m to the side.
fn figure(unit: f32) -> Value {
    let mut nodes: Vec<Value> = Vec::new();
    let (mut positions, mut joints, mut unbind) = (Vec::new(), Vec::new(), Vec::new());
    for (joint, (name, parent, head, end, radius)) in FIGURE.into_iter().enumerate() {
        let (rest, local) =
            (rest_of(joint), rest_of(joint).relative_to(parent.map_or(Pose::IDENTITY, rest_of)));
        let children: Vec<usize> =
            (0..FIGURE.len()).filter(|&child| FIGURE[child].1 == Some(joint)).collect();
        let (translation, rotation) = ((local.position / unit).to_array(), local.rotation.to_array());
        nodes.push(
            json!({"name": name, "translation": translation, "rotation": rotation, "children": children}),
        );
        let bound = Mat4::from_scale_rotation_translation(
            Vec3::splat(unit),
            rest.rotation,
            rest.position + Vec3::X * 3.0,
        );
        unbind.push(bound.inverse().to_cols_array());
        for at in (0..24_u8).filter(|_| radius > 0.0) {
            let around = Quat::from_rotation_y(TAU * f32::from(at) / 8.0) * Vec3::X * radius;
            let along = Vec3::from(end).distance(head.into()) * f32::from(at / 8) / 2.0;
            positions.push((rest.transform_point(around + Vec3::Y * along) + Vec3::X * 3.0).to_array());
            joints.extend([parent.unwrap_or(0) as u8, joint as u8, 0, 0]);
        }
    }
    nodes.extend([
        json!({"scale": [unit, unit, unit], "children": [0]}),
        json!({"mesh": 0, "skin": 0, "translation": [9, 9, 9]}),
    ]);
    let mut file = document(nodes, &[]);
    let attributes = json!({
        "POSITION": floats(&mut file, &positions),
        "JOINTS_0": bytes(&mut file, "VEC4", positions.len(), &joints),
        "WEIGHTS_0": floats(&mut file, &vec![[0.3, 0.7, 0.0, 0.0]; positions.len()]),
    });
    push(&mut file, "meshes", json!({"primitives": [{"attributes": attributes}]}));
    let skin = json!({"joints": [0, 1, 2, 3, 4, 5, 6, 7], "inverseBindMatrices": floats(&mut file, &unbind)});
    push(&mut file, "skins", skin);
    file
}

fn read(file: &Value, options: GltfRagdollOptions) -> Result<GltfRagdoll, GltfError> {
    GltfRagdoll::read_bytes(file.to_string().as_bytes(), &options)
}

fn family(fitted: &GltfRagdoll) -> Vec<String> {
    let line = |bone: &Bone| format!("{}/{}", bone.parent.as_deref().unwrap_or_default(), bone.name);
    fitted.ragdoll.bones.iter().map(line).collect()
}

#[test]
fn each_capsule_fills_the_flesh_of_its_joint() {
    for unit in [1.0, 0.01] {
        let fitted = read(&figure(unit), GltfRagdollOptions::default()).unwrap();
        assert_eq!(family(&fitted), ["/trunk", "trunk/arm", "arm/forearm", "trunk/thigh", "thigh/shin"]);
        for (bone, GltfNode(node)) in fitted.ragdoll.bones.iter().zip(fitted.nodes()) {
            let (name, _, head, end, radius) = FIGURE[node as usize];
            // The finger is part of the forearm.
            let end = Vec3::from(if name == "forearm" { FIGURE[4].3 } else { end });
            let (axis, length) = (end - Vec3::from(head)).normalize_and_length();
            near(bone.head.distance(head.into()), 0.0, 1e-4);
            near(bone.tail.distance(end - axis * radius), 0.0, 1e-3);
            near(bone.radius, radius, 1e-4);
            near(bone.mass, 1000.0 * PI * radius * radius * (length + radius / 3.0), 0.02);
        }
    }
}

#[test]
fn bones_can_be_named_and_weighed() {
    let options = GltfRagdollOptions::default().with_bones(["shin", "trunk", "arm"]).with_mass(60.0);
    let fitted = read(&figure(1.0), options).unwrap();
    assert_eq!(family(&fitted), ["/trunk", "trunk/arm", "trunk/shin"]);
    near(fitted.ragdoll.bones.iter().map(|bone| bone.mass).sum::<f32>(), 60.0, 1e-3);
    near(fitted.ragdoll.bones[1].tail.x + fitted.ragdoll.bones[1].radius, 0.86, 1e-3);

    let twins = with(&with(&figure(1.0), "/nodes/3/name", json!("arm")), "/nodes/5/name", Value::Null);
    let fitted = read(&twins, GltfRagdollOptions::default().with_min_share(0.0)).unwrap();
    assert_eq!(family(&fitted), ["/trunk", "trunk/arm", "arm/arm#3", "arm#3/finger", "trunk/#5", "#5/shin"]);
}

#[test]
fn a_skeleton_without_a_mesh_gets_bones_from_joint_to_joint() {
    let fitted =
        read(&with(&figure(1.0), "/nodes/9/mesh", json!(-1)), GltfRagdollOptions::default()).unwrap();
    let shin = fitted.ragdoll.bones.iter().find(|bone| bone.name == "shin").unwrap();
    near(shin.tail.length(), shin.radius, 1e-4);
    near(shin.radius, 0.2 * shin.head.length(), 1e-4);
}

#[test]
fn the_ragdoll_follows_the_animation_of_its_nodes_and_falls_in_one_piece() {
    let fitted = read(&figure(0.01), GltfRagdollOptions::default()).unwrap();
    let mut engine = Engine::new(RapierPhysics::new()).unwrap();
    engine
        .spawn(Transform::from_xyz(0.0, -0.1, 0.0), Collider::new_static().with_shape(ColliderShape::plane()))
        .unwrap();
    let root = engine
        .spawn_ragdoll(Transform::IDENTITY, fitted.ragdoll.clone().with_mode(RagdollMode::Animated))
        .unwrap();

    // The forearm is bent up by 30 degrees, about its own Z, which is the scene's.
    let bend = |GltfNode(node)| Quat::from_rotation_z(if node == 3 { PI / 6.0 } else { 0.0 });
    let animated = |node: GltfNode| rest_of(node.0 as usize) * Pose::new(Vec3::ZERO, bend(node));
    engine.ragdoll_mut(root).unwrap().set_target_pose(&fitted.target_pose(animated)).unwrap();
    (0..2).for_each(|_| engine.step().unwrap());
    let shot = Ray::new(Vec3::new(0.5 + 0.3 * (PI / 6.0).cos(), 1.65, 1.0), Vec3::NEG_Z);
    near(
        engine.physics().raycast(shot, 2.0, &QueryFilter::default()).unwrap().map(|hit| hit.distance),
        0.96,
        1e-3,
    );
    for (node, pose) in fitted.node_poses(&engine.ragdoll(root).unwrap().pose()).unwrap() {
        near(pose.transform_point(Vec3::ONE).distance(animated(node).transform_point(Vec3::ONE)), 0.0, 1e-3);
    }
    assert!(fitted.node_poses(&[]).is_err());

    engine.ragdoll_mut(root).unwrap().set_mode(RagdollMode::Simulated).unwrap();
    (0..480).for_each(|_| engine.step().unwrap());
    assert!(engine.ragdoll(root).unwrap().is_sleeping());
    assert!(engine.ragdoll(root).unwrap().pose().iter().all(|bone| (-0.1..0.4).contains(&bone.position.y)));
    engine.joints().for_each(|joint| near(engine.joint(joint).unwrap().distance(), 0.0, 0.01));
}

#[test]
fn what_is_wrong_is_named() {
    let (file, plain) = (figure(1.0), GltfRagdollOptions::default);
    for (options, words) in [
        (
            plain().with_bones(["trunk", "Tail"]),
            "the bone is \"Tail\", but must be one of the skin's joints: [\"root\"",
        ),
        (plain().with_skin(1), "there is no skin 1"),
        (plain().with_mass(-2.0), "mass is -2"),
        (plain().with_min_share(f32::NAN), "min_share is NaN"),
    ] {
        mentions(read(&file, options).unwrap_err(), words);
    }
    for (pointer, value, words) in [
        ("/skins/0/joints", json!([]), "skin 0: it has no joints"),
        ("/skins/0/joints", json!([0, 99]), "there is no node 99"),
        ("/skins/0/joints", json!([0, 1]), "mesh 0: there is no skin joint 2"),
        ("/accessors/3/count", json!(3), "there is no inverse bind matrix 3"),
        ("/accessors/2/count", json!(5), "but 5 sets of weights"),
        ("/accessors/0/count", json!(1_u64 << 40), "too many vertices"),
        ("/nodes/8/scale", json!([0, 0, 0]), "one point"),
        ("/nodes/8/scale", json!([1e30, 1, 1]), "a vertex is"),
    ] {
        mentions(read(&with(&file, pointer, value), plain()).unwrap_err(), words);
    }
    let rootless = with(&file, "/nodes/0/children", json!([]));
    mentions(read(&rootless, plain().with_min_share(1.0)).unwrap_err(), "lower min_share");
    mentions(GltfRagdoll::read("no-such-guard.glb", &plain()).unwrap_err(), "no-such-guard.glb");
}

/// The pointer of every number, string and list in `value`.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, format!("{at}/{key}"), all))
        }
        Value::Array(items) => {
            (items.iter().enumerate()).for_each(|(n, item)| pointers(item, format!("{at}/{n}"), all))
        }
        _ => {}
    }
    if !value.is_object() {
        all.push(at);
    }
}

#[test]
fn a_file_with_one_odd_value_is_refused_or_gives_a_ragdoll_that_spawns() {
    let (file, mut all) = (figure(1.0), Vec::new());
    pointers(&file, String::new(), &mut all);
    let (mut spawned, mut refused) = (0, 0);
    for pointer in all {
        for value in
            [json!(0), json!(3), json!(-1), json!(1e-30), json!(1e30), json!([]), json!(""), Value::Null]
        {
            let mut odd = file.clone();
            *odd.pointer_mut(&pointer).unwrap() = value.clone();
            let Ok(fitted) = read(&odd, GltfRagdollOptions::default()) else {
                refused += 1;
                continue;
            };
            let mut engine = Engine::new(LitePhysics::new()).unwrap();
            let root =
                engine.spawn_ragdoll(Transform::IDENTITY, fitted.ragdoll.with_mode(RagdollMode::Animated));
            assert!(root.is_ok(), "{pointer} = {value}: {root:?}");
            spawned += 1;
        }
    }
    assert!(spawned > 100 && refused > 100, "{spawned} spawned, {refused} refused");
}
