//! Balls and crates cross a floor of 240 boxes as if it were one, while a swinging paddle stops bullets.

use physics_core::CombineMode;
use physics_core::prelude::*;

use super::{Demo, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("tiles", "Balls and crates cross a tiled floor, and a paddle stops bullets", build)
        .with_rules(play);

/// Tiles of 1 m along X and along Z.
const COLUMNS: u8 = 20;
const ROWS: u8 = 12;
/// Each lane has a ball and, beside it, a crate. Their size in metres, and their speed in m/s.
const LANES: [(f32, f32); 3] = [(0.4, 5.0), (0.7, 3.5), (1.0, 2.0)];

const PADDLE: Vec3 = Vec3::new(4.0, 1.2, -4.0);
const MUZZLE: Vec3 = Vec3::new(-7.0, 1.2, -4.0);
/// The paddle turns at this many rad/s, and turns back after this many steps.
const SWING_SPEED: f32 = 1.2;
const SWING_STEPS: u64 = 30;
/// In m/s. A bullet goes 1 m in a step, and the paddle is 5 cm thick.
const BULLET_SPEED: f32 = 60.0;
/// A bullet is fired after this many steps, and takes the place of the one fired `BULLETS` shots before.
const RELOAD_STEPS: u64 = 7;
const BULLETS: u64 = 6;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    let block = |size: Vec3| Collider::new_static().with_shape(ColliderShape::cuboid(size));
    let (length, width) = (f32::from(COLUMNS), f32::from(ROWS));
    for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
        let place = Transform::from_xyz(
            f32::from(column) + 0.5 - 0.5 * length,
            -0.15,
            f32::from(row) + 0.5 - 0.5 * width,
        );
        spawn(engine, format!("tile {}.{}", column + 1, row + 1), place, block(Vec3::new(1.0, 0.3, 1.0)))?;
    }
    let springy = Material::new(0.0, 1.0)
        .with_friction_combine(CombineMode::Minimum)
        .with_restitution_combine(CombineMode::Maximum);
    let cushion = ColliderShape::cuboid(Vec3::new(0.2, 1.0, 8.0)).with_material(springy);
    for (name, side) in [("west cushion", -1.0), ("east cushion", 1.0)] {
        let place = Transform::from_xyz(side * (0.5 * length - 0.1), 0.5, 2.0);
        spawn(engine, name, place, Collider::new_static().with_shape(cushion.clone()))?;
    }

    let ice = Material::new(0.0, 0.0).with_friction_combine(CombineMode::Minimum);
    for (lane, (size, speed)) in (0_u8..).zip(LANES) {
        let mover = |shape| {
            Collider::new_dynamic()
                .with_shape(shape)
                .with_damping(0.0, 0.0)
                .with_linear_velocity(Vec3::X * speed)
        };
        let start = |offset: f32| Transform::from_xyz(-8.5, 0.5 * size, 2.5 * f32::from(lane) + offset);
        let ball =
            mover(ColliderShape::sphere(0.5 * size)).with_angular_velocity(Vec3::NEG_Z * 2.0 * speed / size);
        spawn(engine, format!("ball {}", lane + 1), start(-1.2), ball)?;
        let slider = mover(ColliderShape::cuboid(Vec3::splat(size)).with_material(ice));
        spawn(engine, format!("crate {}", lane + 1), start(0.0), slider)?;
    }

    let post = ColliderShape::cylinder(0.06, MUZZLE.y).with_position(Vec3::Y * -0.5 * MUZZLE.y);
    let barrel = Transform::from_position(MUZZLE - Vec3::X * 0.7);
    spawn(engine, "gun", barrel, block(Vec3::new(1.0, 0.25, 0.25)).with_shape(post))?;
    let paddle = Collider::new_kinematic().with_shape(ColliderShape::cuboid(Vec3::new(0.05, 2.0, 3.0)));
    spawn(engine, "paddle", Transform::from_position(PADDLE), paddle).map(drop)
}

fn play(engine: &mut Engine) -> Result<(), PhysicsError> {
    let step = engine.step_count();
    let side = if ((step + SWING_STEPS / 2) / SWING_STEPS).is_multiple_of(2) { 1.0 } else { -1.0 };
    engine.collider_mut(named(engine, "paddle")?)?.set_angular_velocity(Vec3::Y * side * SWING_SPEED)?;
    if !step.is_multiple_of(RELOAD_STEPS) {
        return Ok(());
    }
    let name = format!("bullet {}", step / RELOAD_STEPS % BULLETS + 1);
    if let Some(spent) = engine.find_entity(&name) {
        engine.destroy_entity(spent)?;
    }
    // It is rough and cannot turn, so it drops where it hits instead of glancing off into the lanes.
    let lead = Material::new(1.0, 0.05)
        .with_friction_combine(CombineMode::Maximum)
        .with_restitution_combine(CombineMode::Maximum);
    let bullet = Collider::new_dynamic()
        .with_shape(
            ColliderShape::sphere(0.08)
                .with_material(lead)
                .with_filter(CollisionFilter::default().with_group(-1)),
        )
        .with_mass(0.02)
        .with_locks(physics_core::AxisLocks::ROTATION)
        .with_continuous(true)
        .with_linear_velocity(Vec3::new(BULLET_SPEED, 1.5, 0.0));
    spawn(engine, name, Transform::from_position(MUZZLE), bullet).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn nothing_feels_a_seam() {
        let mut scene = Scene::open("tiles", OpenOptions::default()).unwrap();
        // The fastest reach the far cushion after 3.6 s.
        for step in 0..200 {
            scene.step().unwrap();
            for (lane, (size, speed)) in (1..).zip(LANES) {
                for name in [format!("ball {lane}"), format!("crate {lane}")] {
                    let body = scene.engine.collider(named(&scene.engine, &name).unwrap()).unwrap();
                    let (velocity, height) = (body.linear_velocity(), body.center_of_mass().y);
                    assert!(velocity.distance(Vec3::X * speed) < 0.2, "{name}, step {step}: {velocity}");
                    assert!((height - 0.5 * size).abs() < 0.005, "{name}, step {step}: {height}");
                }
            }
        }
    }

    #[test]
    fn the_paddle_stops_every_bullet() {
        let (mut scene, mut hits) = (Scene::open("tiles", OpenOptions::default()).unwrap(), Vec::new());
        let paddle = named(&scene.engine, "paddle").unwrap();
        for step in 0..30 * RELOAD_STEPS {
            scene.step().unwrap();
            let engine = &scene.engine;
            hits.extend(engine.events().iter().filter_map(|event| event.other(paddle)));
            for bullet in (1..=BULLETS).filter_map(|number| engine.find_entity(&format!("bullet {number}"))) {
                let place = engine.world_transform(bullet).unwrap().position;
                let seen = engine.world_transform(paddle).unwrap().pose().inverse_transform_point(place);
                assert!(seen.x < 0.0, "step {step}: a bullet is at {seen} from the paddle");
            }
        }
        hits.sort();
        hits.dedup();
        // The last is still on its way.
        assert_eq!(hits.len(), 29);
    }
}
