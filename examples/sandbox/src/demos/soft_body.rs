//! A jelly carries a crate, a soft ball rolls off a ramp, and a weight swings on a rope.

use physics_core::SoftBody;
use physics_core::prelude::*;

use super::{Demo, ground, spawn, spawn_soft};

pub(super) const DEMO: Demo =
    Demo::new("soft-body", "A jelly carries a crate, a soft ball rolls and a weight swings on a rope", build);

const HOOK: Vec3 = Vec3::new(3.0, 3.0, -0.5);
const ROPE_LENGTH: f32 = 1.8;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 40.0)?;
    let jelly = SoftBody::cuboid(Vec3::new(1.6, 1.2, 1.6), 6)?.with_mass(40.0);
    let jelly = jelly.with_stretch_frequency(8.0).with_shape_frequency(2.2);
    spawn_soft(engine, "jelly", Transform::from_xyz(0.3, 0.9, 0.0), jelly)?;
    let load = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.7))).with_mass(30.0);
    spawn(engine, "crate", Transform::from_xyz(0.3, 2.4, 0.0), load)?;

    let ramp =
        ColliderShape::cuboid(Vec3::new(1.6, 0.15, 2.4)).with_rotation(Quat::from_scaled_axis(Vec3::X * 0.3));
    spawn(engine, "ramp", Transform::from_xyz(-2.2, 0.3, -1.2), Collider::new_static().with_shape(ramp))?;
    let kerb = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(1.6, 0.5, 0.2)));
    spawn(engine, "kerb", Transform::from_xyz(-2.2, 0.25, 2.0), kerb)?;
    let ball = SoftBody::sphere(0.6, 5)?.with_mass(10.0).with_shape_frequency(1.5);
    let ball = ball.with_stretch_frequency(6.0);
    spawn_soft(engine, "ball", Transform::from_xyz(-2.2, 1.8, -1.6), ball)?;

    let arm = ColliderShape::cuboid(Vec3::new(1.3, 0.12, 0.12)).with_position(Vec3::new(0.5, 0.1, 0.0));
    let mast = ColliderShape::cuboid(Vec3::new(0.12, HOOK.y + 0.1, 0.12)).with_position(Vec3::new(
        1.09,
        (0.1 - HOOK.y) / 2.0,
        0.0,
    ));
    spawn(
        engine,
        "gallows",
        Transform::from_position(HOOK),
        Collider::new_static().with_shape(arm).with_shape(mast),
    )?;
    let outward = Vec3::new(0.0, -0.6, 0.8);
    let weight = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.3)).with_mass(10.0);
    let weight =
        spawn(engine, "weight", Transform::from_position(HOOK + outward * (ROPE_LENGTH + 0.3)), weight)?;
    let rope = SoftBody::rope(Vec3::ZERO, outward * ROPE_LENGTH, 14)?.with_radius(0.03);
    spawn_soft(engine, "rope", Transform::from_position(HOOK), rope.with_pin(0).with_attachment(14, weight))
        .map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::named;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_json_report_has_the_bounds_of_soft_bodies_only() {
        let words = ["sandbox", "run", "soft-body", "--seconds", "0", "--json"];
        let (arguments, mut output) = (<crate::Arguments as clap::Parser>::parse_from(words), Vec::new());
        arguments.execute(&mut std::io::empty(), &mut output).unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output).unwrap();
        let bounds = |name: &str| {
            let row = report["entities"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
            row.get("bounds").map(|bounds| ["min", "max"].map(|end| bounds[end][1].as_f64().unwrap()))
        };
        let [bottom, top] = bounds("jelly").unwrap();
        assert!((bottom - 0.3).abs() < 1e-5 && (top - 1.5).abs() < 1e-5);
        assert_eq!(bounds("crate"), None);
    }

    #[test]
    fn the_jelly_gives_and_keeps_its_volume_the_ball_rolls_and_the_rope_holds() {
        let mut scene = Scene::open("soft-body", OpenOptions::default()).unwrap();
        let [jelly, ball, load, weight] =
            ["jelly", "ball", "crate", "weight"].map(|name| named(&scene.engine, name).unwrap());
        let position = |scene: &Scene, entity| scene.engine.world_transform(entity).unwrap().position;
        let mut furthest_back = f32::INFINITY;
        for _ in 0..180 {
            scene.step().unwrap();
            let reach = position(&scene, weight).distance(HOOK);
            assert!((reach - ROPE_LENGTH - 0.3).abs() < 0.1, "{reach}");
            furthest_back = furthest_back.min(position(&scene, weight).z);
        }
        assert!(furthest_back < HOOK.z - 1.0);
        assert!(scene.engine.soft_body(jelly).unwrap().volume() > 0.8 * 1.6 * 1.2 * 1.6);
        let underside = position(&scene, load).y - 0.35;
        assert!((0.7..1.2).contains(&underside), "{underside}");
        assert!(scene.engine.soft_body(ball).unwrap().center_of_mass().z > 0.0);
    }
}
