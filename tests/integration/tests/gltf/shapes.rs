//! Implicit shapes, and how nodes place them.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::support::*;

fn alone(fields: Value, shape: Value) -> Level {
    Level::on_lite(&document([node(fields, json!({"collider": solid(1)}))], &[shape]))
}

#[test]
fn omitted_sizes_take_the_defaults_of_the_format() {
    for (kind, top, side) in
        [("box", 0.5, 0.5), ("sphere", 0.5, 0.5), ("capsule", 0.5, 0.25), ("cylinder", 0.25, 0.25)]
    {
        let level = alone(json!({}), json!({"type": kind}));
        near(level.top(0.0, 0.0), top, 1e-4);
        near(level.side(0.0), side, 1e-4);
        assert_eq!(level.warnings(), "");
    }
}

#[test]
fn a_cylinder_tapers_between_its_radii() {
    for (bottom, top) in [(1.0, 0.5), (1.0, 0.0), (0.0, 1.0)] {
        let shape =
            json!({"type": "cylinder", "cylinder": {"height": 2, "radiusBottom": bottom, "radiusTop": top}});
        near(alone(json!({}), shape).side(0.5), 0.25 * bottom + 0.75 * top, 0.01);
    }
}

#[test]
fn a_tapered_capsule_wraps_its_two_balls() {
    for top in [0.5_f32, 0.0] {
        let shape = json!({"type": "capsule", "capsule": {"height": 2, "radiusBottom": 1, "radiusTop": top}});
        let level = alone(json!({}), shape);
        near(level.top(0.0, 0.0), 1.0 + top, 0.01);
        // The common tangent is the mean radius away from the midpoint, and leans by this sine.
        let sine = (1.0 - top) / 2.0;
        near(level.side(0.0), 0.5 * (1.0 + top) / (1.0 - sine * sine).sqrt(), 0.01);
    }
}

#[test]
fn planes_are_endless_finite_or_double_sided() {
    let from_below = |level: &Level| level.cast(Vec3::NEG_Y, Vec3::Y).unwrap().distance;
    let endless = alone(json!({}), json!({"type": "plane"}));
    near(endless.top(5000.0, 0.0), 0.0, 1e-4);
    near(from_below(&endless), 0.0, 0.0);

    let finite =
        alone(json!({}), json!({"type": "plane", "plane": {"sizeX": 2, "sizeZ": 6, "doubleSided": true}}));
    assert!(
        finite.top(0.9, 2.9).is_some() && finite.top(1.1, 0.0).is_none() && finite.top(0.0, 3.1).is_none()
    );
    near(from_below(&finite), 1.0, 1e-4);
    assert_eq!(finite.warnings(), "");

    let sheet = alone(json!({}), json!({"type": "plane", "plane": {"doubleSided": true}}));
    near(from_below(&sheet), 1.0, 1e-4);
    mentions(sheet.warnings(), "node 0: its plane");
}

#[test]
fn a_negative_scale_does_not_turn_a_cone_over() {
    let cone = json!({"type": "cylinder", "cylinder": {"height": 2, "radiusBottom": 1, "radiusTop": 0}});
    near(alone(json!({"scale": [1, -2, 1]}), cone).side(-1.0), 0.75, 1e-3);
}

#[test]
fn a_child_that_undoes_its_bodys_scale_keeps_its_size() {
    let body = node(json!({"scale": [4, 1, 1], "children": [1]}), json!({"motion": {"isKinematic": true}}));
    let ball = node(json!({"scale": [0.25, 1, 1], "translation": [1, 0, 0]}), json!({"collider": solid(1)}));
    let level = Level::on_lite(&document([body, ball], &[json!({"type": "sphere"})]));
    near(level.side(0.0), 4.5, 1e-4);
    assert_eq!(level.warnings(), "");
}

#[test]
fn matrices_and_rounded_quaternions_place_a_node_alike() {
    // A quarter turn about Z of a box stretched to 4 along its X: 4 high, around y = 1.
    for fields in [
        json!({"translation": [0, 1, 0], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], "scale": [4, 1, 1]}),
        json!({"translation": [0, 1, 0], "rotation": [0, 0, 0.71, 0.71], "scale": [4, 1, 1]}),
        json!({"matrix": [0, 4, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]}),
        json!({"matrix": [0, 4, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]}),
    ] {
        let level = alone(fields, json!({"type": "box"}));
        near(level.top(0.0, 0.0), 3.0, 1e-4);
        near(level.side(1.0), 0.5, 1e-4);
        assert_eq!(level.warnings(), "");
    }
}

#[test]
fn a_zero_scale_switches_a_shape_off_and_an_unknown_type_warns() {
    let off = alone(json!({"scale": [0, 0, 0]}), json!({"type": "box"}));
    assert_eq!((off.top(0.0, 0.0), off.warnings()), (None, String::new()));
    mentions(
        alone(json!({"name": "Ring\u{1b}"}), json!({"type": "torus"})).warnings(),
        r#"node 0 "Ring\u{1b}": its shape is left out"#,
    );
}

#[test]
fn earlier_and_later_drafts_load() {
    let earlier = with_square(json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"extensions": {"KHR_rigid_bodies": {"collider": {"shape": 0}}}},
            {"translation": [5, 0, 0], "extensions": {"KHR_rigid_bodies": {"collider": {"shape": 1}}}},
        ],
        "extensions": {"KHR_collision_shapes": {"shapes": [
            {"type": "trimesh", "trimesh": {"mesh": 0}},
            {"type": "cylinder", "cylinder": {"radius": 2, "height": 1}},
        ]}},
    }));
    let level = Level::on_lite(&earlier);
    near(level.top(0.5, 0.5), 0.0, 1e-4);
    near(level.side(0.0), 7.0, 1e-4);

    let later = with_square(document([node(json!({}), json!({"collider": {"geometry": {"mesh": 0}}}))], &[]));
    near(Level::on_lite(&later).top(0.5, 0.5), 0.0, 1e-4);
}
