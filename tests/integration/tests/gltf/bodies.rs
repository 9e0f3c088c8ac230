//! Motions, materials and triggers.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::support::*;

fn body(fields: Value, motion: Value) -> Value {
    node(fields, json!({"motion": motion, "collider": solid(0)}))
}

#[test]
fn shapes_belong_to_the_nearest_motion_above_them() {
    let part = |children: &[u32]| {
        node(json!({"children": children, "translation": [2, 0, 0]}), json!({"collider": solid(0)}))
    };
    let nodes = [
        body(json!({"children": [1]}), json!({})),
        part(&[2]),
        body(json!({"children": [3]}), json!({})),
        part(&[]),
        part(&[]),
    ];
    let level = Level::on_rapier(&document(nodes, &[]));
    let owners =
        level.import.shapes().map(|(shape, node)| (node.0, level.engine.shape(shape).unwrap().entity()));
    assert_eq!(
        Vec::from_iter(owners),
        [(0, 0), (1, 0), (2, 2), (3, 2), (4, 4)].map(|(node, owner)| (node, level.entity(owner)))
    );
    near(level.engine.collider(level.entity(0)).unwrap().mass(), 2000.0, 0.1);
    assert_eq!(level.engine.collider(level.entity(4)).unwrap().kind(), ColliderKind::Static);
}

#[test]
fn velocities_turn_with_the_node_and_the_centre_of_mass_also_scales() {
    let fields = json!({"rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2], "scale": [0.01, 0.01, 0.01]});
    let motion = json!({"linearVelocity": [0, 0, 2], "angularVelocity": [0, 0, 3], "centerOfMass": [0, 0, 100], "gravityFactor": 0});
    let level = Level::on_rapier(&document([body(fields, motion)], &[])).run(60);
    let collider = level.engine.collider(level.entity(0)).unwrap();
    assert!(collider.center_of_mass().distance(Vec3::X * 3.0) < 1e-3);
    assert!(collider.angular_velocity().distance(Vec3::X * 3.0) < 1e-3, "the format has no damping");
}

#[test]
fn zero_mass_and_inertia_are_infinite() {
    let motion = json!({"mass": 0, "inertiaDiagonal": [0, 2, 0], "gravityFactor": 0});
    let mut level = Level::on_rapier(&document([body(json!({}), motion)], &[]));
    let mut collider = level.engine.collider_mut(level.entity(0)).unwrap();
    collider.apply_impulse(Vec3::ONE).unwrap();
    collider.apply_torque_impulse(Vec3::ONE).unwrap();
    assert_eq!((collider.linear_velocity(), collider.angular_velocity()), (Vec3::ZERO, Vec3::Y * 0.5));
}

#[test]
fn a_kinematic_body_does_not_follow_the_body_above_it() {
    let child = body(json!({"translation": [5, 0, 0]}), json!({"isKinematic": true}));
    let level = Level::on_rapier(&document([body(json!({"children": [1]}), json!({})), child], &[])).run(60);
    near(level.position(0).y, -4.905, 0.1);
    assert_eq!(level.position(1), Vec3::X * 5.0);
}

#[test]
fn freezing_lets_lite_take_a_dynamic_scene_and_keeps_kinematic_motion() {
    let moving =
        |is_kinematic| body(json!({}), json!({"isKinematic": is_kinematic, "linearVelocity": [1, 0, 0]}));
    let text = document([moving(false), moving(true)], &[]).to_string();
    let read = |is_frozen| {
        Level::read(LitePhysics::new(), text.as_bytes(), &GltfOptions::default().with_frozen(is_frozen))
    };
    assert!(matches!(read(false).unwrap_err().cause(), GltfCause::Refused(PhysicsError::Unsupported { .. })));
    let level = read(true).unwrap().run(60);
    assert_eq!(level.position(0), Vec3::ZERO);
    near(level.position(1).x, 1.0, 1e-4);
}

#[test]
fn combine_modes_rank_as_the_format_says() {
    // In order of precedence, each with what it makes of 0.5 and 0.8.
    let modes = [
        (Some("average"), 0.65),
        (Some("minimum"), 0.5),
        (Some("maximum"), 0.8),
        (Some("multiply"), 0.4),
        (None, 0.65),
    ];
    for (a, b) in (0..5).flat_map(|a| (0..5).map(move |b| (a, b))) {
        let user = |material| {
            node(json!({}), json!({"collider": {"geometry": {"shape": 0}, "physicsMaterial": material}}))
        };
        let material = |mode: usize, value| json!({"restitution": value, "dynamicFriction": value, "restitutionCombine": modes[mode].0, "frictionCombine": modes[mode].0});
        let mut document = document([user(0), user(1)], &[]);
        document["extensions"][PHYSICS] = json!({"physicsMaterials": [material(a, 0.5), material(b, 0.8)]});
        let level = Level::on_lite(&document);
        let mixed = level.shape(0).material.mix(&level.shape(1).material);
        near(mixed.restitution, modes[a.min(b)].1, 1e-6);
        near(mixed.dynamic_friction, modes[a.min(b)].1, 1e-6);
    }
}

#[test]
fn a_compound_trigger_is_entered_and_left_once() {
    let part = |x: f32| node(json!({"translation": [x, 0, 0]}), json!({"trigger": solid(0)}));
    let whole = node(json!({"children": [1, 2, 3]}), json!({"trigger": {"nodes": [1, 2]}}));
    let visitor =
        body(json!({"translation": [-2, 0, 0]}), json!({"isKinematic": true, "linearVelocity": [6, 0, 0]}));
    let mut level = Level::on_lite(&document([whole, part(0.0), part(1.0), part(50.0), visitor], &[]));
    let mut log = Vec::new();
    for _ in 0..60 {
        level.engine.step().unwrap();
        for event in level.engine.events() {
            assert_eq!(event.first.entity, level.entity(0));
            assert_eq!(level.import.compound_node(event.first.shape), Some(GltfNode(0)));
            log.push((
                level.import.shape_node(event.first.shape).unwrap().0,
                event.is_first_enter,
                event.is_last_exit,
            ));
        }
    }
    assert_eq!(log, [(1, true, false), (2, false, false), (1, false, false), (2, false, true)]);
    assert!(level.engine.has_collider(level.entity(3)), "a trigger that is not listed stays apart");
}

#[test]
fn an_animation_above_a_collider_warns() {
    let nodes =
        [json!({"name": "Lift", "children": [1]}), node(json!({}), json!({"collider": solid(0)})), json!({})];
    let channels = [0, 0, 2].map(|node| json!({"target": {"node": node}}));
    let level = Level::on_lite(&with(&document(nodes, &[]), "/animations", json!([{"channels": channels}])));
    assert_eq!(level.warnings(), "node 0 \"Lift\": its animation is not played\n");
}
