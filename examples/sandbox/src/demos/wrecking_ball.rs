//! A ball of a tonne swings on a light chain, and knocks down a wall.

use physics_core::prelude::*;

use super::{Demo, ground, spawn};

pub(super) const DEMO: Demo =
    Demo::new("wrecking-ball", "A tonne on a chain of light links knocks down a wall", build);

/// Where the chain hangs from.
const HOOK: Vec3 = Vec3::new(0.0, 8.0, 0.0);
const LINKS: u8 = 15;
/// Of a link, in metres and kilograms.
const PITCH: f32 = 0.4;
const LINK_MASS: f32 = 5.0;
/// Of the ball, in metres and kilograms.
const RADIUS: f32 = 0.7;
const MASS: f32 = 1000.0;
/// How far the ball is drawn back, in radians.
const SWING: f32 = 1.1;
/// In metres. The wall stands across the swing, along Z.
const BRICK: Vec3 = Vec3::new(0.4, 0.4, 0.8);

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    engine.physics_mut().set_substeps(8)?;
    ground(engine, 30.0)?;
    let beam = |size: Vec3, center: Vec3| ColliderShape::cuboid(size).with_position(center);
    let mast = beam(Vec3::new(0.4, HOOK.y + 0.1, 0.4), Vec3::new(0.0, 0.05 - 0.5 * HOOK.y, -4.0));
    let jib = beam(Vec3::new(0.4, 0.4, 4.6), Vec3::new(0.0, 0.3, -1.9));
    spawn(engine, "crane", Transform::from_position(HOOK), Collider::new_static().with_shapes([mast, jib]))?;
    chain(engine)?;
    wall(engine)
}

fn chain(engine: &mut Engine) -> Result<(), PhysicsError> {
    let tilt = Quat::from_scaled_axis(Vec3::NEG_Z * SWING);
    let (mut above, mut length) = (None, 0.0);
    // Hangs a body by its top, which is `half` above its middle.
    let mut hang = |name: String, shape: ColliderShape, mass: f32, half: f32| {
        let place = Transform::from_position(HOOK - tilt * Vec3::Y * (length + half)).with_rotation(tilt);
        let body = spawn(engine, name, place, Collider::new_dynamic().with_shape(shape).with_mass(mass))?;
        length += 2.0 * half;
        engine.add_joint(body, above.replace(body), Joint::ball().with_anchor(Vec3::Y * half)).map(drop)
    };
    for link in 1..=LINKS {
        hang(format!("link {link}"), ColliderShape::capsule(0.07, PITCH - 0.14), LINK_MASS, 0.5 * PITCH)?;
    }
    hang("ball".to_owned(), ColliderShape::sphere(RADIUS), MASS, RADIUS)
}

/// Seven courses in a running bond.
fn wall(engine: &mut Engine) -> Result<(), PhysicsError> {
    let brick = Collider::new_dynamic().with_shape(ColliderShape::cuboid(BRICK)).with_mass(40.0);
    for course in 0..7_u8 {
        let count = 7 - course % 2;
        for index in 0..count {
            let along = (f32::from(index) - 0.5 * f32::from(count - 1)) * (BRICK.z + 0.01);
            let place = Transform::from_xyz(1.5, (f32::from(course) + 0.5) * BRICK.y, along);
            spawn(engine, format!("brick {}.{}", course + 1, index + 1), place, brick.clone())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::named;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_chain_holds_while_the_ball_swings_through_the_wall() {
        let mut scene = Scene::open("wrecking-ball", OpenOptions::default()).unwrap();
        let ball = named(&scene.engine, "ball").unwrap();
        let is_blocked = |engine: &Engine| {
            let sight = Ray::new(Vec3::new(0.5, 2.2, 0.1), Vec3::X);
            engine
                .physics()
                .raycast(sight, 1.5, &QueryFilter::default())
                .unwrap()
                .is_some_and(|hit| engine.name(hit.entity).unwrap().starts_with("brick"))
        };
        let (length, mut fastest) = (f32::from(LINKS) * PITCH + RADIUS, 0.0_f32);
        for step in 0..300 {
            scene.step().unwrap();
            let body = scene.engine.collider(ball).unwrap();
            let reach = body.center_of_mass().distance(HOOK);
            assert!(reach < 1.05 * length, "step {step}: the chain is {reach} m long");
            assert!(step != 60 || is_blocked(&scene.engine), "the wall fell by itself");
            fastest = fastest.max(body.linear_velocity().length());
        }
        let expected = (2.0 * 9.81 * length * (1.0 - SWING.cos())).sqrt();
        assert!((fastest / expected - 1.0).abs() < 0.05, "it swung at {fastest} m/s, not {expected}");
        assert!(!is_blocked(&scene.engine));
    }
}
