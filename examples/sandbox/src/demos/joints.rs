//! One of each kind of joint, in a row under a beam.

use physics_core::prelude::*;
use physics_core::{Joint, JointId, Spring};

use super::{Demo, ground, spawn};

pub(super) const DEMO: Demo =
    Demo::new("joints", "A pendulum, chain, windmill, slider, spring, rope and a weld that breaks", build);

/// The height of the beam's underside, in metres.
const BEAM: f32 = 4.0;
/// The length of the pendulum and of the rope, in metres.
const LENGTH: f32 = 2.0;
/// In rad/s.
const MILL_SPEED: f32 = 1.5;
/// In metres.
const SLIDER_TRAVEL: f32 = 1.5;
/// In hertz.
const SPRING_FREQUENCY: f32 = 1.0;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 24.0)?;
    let beam = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(15.0, 0.2, 0.2)));
    spawn(engine, "beam", Transform::from_xyz(0.0, BEAM + 0.1, 0.0), beam)?;
    let ball = || body([ColliderShape::sphere(0.25)]);
    let block = || body([ColliderShape::cuboid(Vec3::splat(0.5))]);

    let tilt = Quat::from_scaled_axis(Vec3::Z * 0.3);
    let rod =
        ColliderShape::capsule(0.02, LENGTH - 0.1).with_position(Vec3::Y * 0.5 * LENGTH).with_density(0.0);
    let start =
        Transform::from_position(Vec3::new(-6.3, BEAM, 0.0) - tilt * Vec3::Y * LENGTH).with_rotation(tilt);
    hang(
        engine,
        "pendulum",
        start,
        ball().with_shape(rod),
        Joint::hinge(Vec3::Z).with_anchor(Vec3::Y * LENGTH),
    )?;

    chain(engine, Vec3::new(-4.0, BEAM, 0.0))?;

    let sails = [Vec3::new(2.0, 0.2, 0.05), Vec3::new(0.2, 2.0, 0.05)].map(ColliderShape::cuboid);
    let motor = Joint::hinge(Vec3::Z).with_velocity_motor(MILL_SPEED, 200.0);
    hang(engine, "windmill", Transform::from_xyz(-1.3, 2.7, 0.0), body(sails), motor)?;

    let rail = Joint::slider(Vec3::new(0.6, -0.8, 0.0)).with_range(0.0, SLIDER_TRAVEL);
    hang(engine, "slider", Transform::from_xyz(0.5, 3.5, 0.0), block(), rail)?;

    let spring = Joint::spring(1.5, Spring::from_frequency(SPRING_FREQUENCY, 0.0));
    let spring = spring.with_connected_anchor(Vec3::new(2.8, BEAM, 0.0));
    hang(engine, "spring", Transform::from_xyz(2.8, BEAM - 1.2, 0.0), block(), spring)?;

    let rope = Joint::rope(LENGTH).with_connected_anchor(Vec3::new(4.7, BEAM, 0.0));
    hang(engine, "rope", Transform::from_xyz(4.7, BEAM - 0.4, 1.0), ball(), rope)?;

    // The weld carries the shelf's 49 N, but not the blow of the weight that falls on it.
    let shelf = body([ColliderShape::cuboid(Vec3::new(1.0, 0.1, 1.0))]);
    hang(engine, "shelf", Transform::from_xyz(6.6, 1.5, 0.0), shelf, Joint::fixed().with_break_force(500.0))?;
    spawn(engine, "weight", Transform::from_xyz(6.6, 3.5, 0.0), block().with_mass(20.0)).map(drop)
}

fn body(shapes: impl IntoIterator<Item = ColliderShape>) -> Collider {
    Collider::new_dynamic().with_shapes(shapes).with_mass(5.0).with_damping(0.0, 0.0)
}

/// Creates a body that is jointed to the world.
fn hang(
    engine: &mut Engine,
    name: &str,
    transform: Transform,
    body: Collider,
    joint: Joint,
) -> Result<JointId, PhysicsError> {
    let entity = spawn(engine, name, transform, body)?;
    engine.add_joint(entity, None, joint)
}

/// Six links on ball joints, let go at a slant.
fn chain(engine: &mut Engine, top: Vec3) -> Result<(), PhysicsError> {
    let (tilt, pitch) = (Quat::from_scaled_axis(Vec3::X * 0.7), 0.45);
    let mut above = None;
    for index in 0..6_u8 {
        let center = top - tilt * Vec3::Y * pitch * (f32::from(index) + 0.5);
        let transform = Transform::from_position(center).with_rotation(tilt);
        let link = spawn(
            engine,
            format!("link {}", index + 1),
            transform,
            body([ColliderShape::capsule(0.07, 0.28)]),
        )?;
        engine.add_joint(link, above, Joint::ball().with_anchor(Vec3::Y * 0.5 * pitch))?;
        above = Some(link);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::demos::named;
    use crate::{OpenOptions, Scene};

    #[test]
    fn each_joint_moves_as_mechanics_says() {
        let mut scene = Scene::open("joints", OpenOptions::default()).unwrap();
        let position = |scene: &Scene, name| {
            scene.engine.world_transform(named(&scene.engine, name).unwrap()).unwrap().position
        };
        let (mut swing, mut bounce, mut rope) = (Vec::new(), Vec::new(), 0.0_f32);
        for _ in 0..240 {
            scene.step().unwrap();
            swing.push(position(&scene, "pendulum").x);
            bounce.push(position(&scene, "spring").y);
            rope = rope.max(position(&scene, "rope").distance(Vec3::new(4.7, BEAM, 0.0)));
        }
        // Each starts at its highest value, so the next peak comes after one period.
        let period = |values: &[f32]| {
            values.windows(3).position(|v| v[0] < v[1] && v[1] >= v[2]).map(|at| (at + 2) as f32 / 60.0)
        };
        assert!((period(&swing).unwrap() - TAU * (LENGTH / 9.81).sqrt()).abs() < 0.05);
        assert!((period(&bounce).unwrap() - 1.0 / SPRING_FREQUENCY).abs() < 0.04);
        assert!((rope - LENGTH).abs() < 0.02, "{rope}");

        let mill = scene.engine.collider(named(&scene.engine, "windmill").unwrap()).unwrap();
        assert!(mill.angular_velocity().distance(Vec3::Z * MILL_SPEED) < 0.01);
        let stop = Vec3::new(0.5, 3.5, 0.0) + SLIDER_TRAVEL * Vec3::new(0.6, -0.8, 0.0);
        assert!(position(&scene, "slider").distance(stop) < 0.01);
        assert!(position(&scene, "link 6").distance(Vec3::new(-4.0, BEAM, 0.0)) < 5.5 * 0.45 + 0.03);
        assert!(position(&scene, "shelf").y < 0.1);
    }
}
