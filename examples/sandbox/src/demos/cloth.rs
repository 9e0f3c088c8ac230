//! A sheet drapes over a ball, a flag flies in gusts, and a cannonball tears through a banner.

use std::f32::consts::FRAC_PI_2;

use physics_core::SoftBody;
use physics_core::glam::Vec2;
use physics_core::prelude::*;

use super::{Demo, ground, named, spawn, spawn_soft};

pub(super) const DEMO: Demo =
    Demo::new("cloth", "A sheet drapes over a ball, a flag flies and a banner is torn", build)
        .with_rules(blow);

const BALL: Vec3 = Vec3::new(0.0, 0.9, 0.6);
const BALL_RADIUS: f32 = 0.9;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 40.0)?;
    let ball = Collider::new_static().with_shape(ColliderShape::sphere(BALL_RADIUS));
    spawn(engine, "ball", Transform::from_position(BALL), ball)?;
    let sheet = SoftBody::cloth_grid(Vec2::splat(2.6), 19, 19)?.with_mass(2.0).with_friction(1.0);
    spawn_soft(engine, "sheet", Transform::from_position(BALL + Vec3::Y * 1.3), sheet)?;

    // This stands a grid up, with its first row on top.
    let upright = Quat::from_scaled_axis(Vec3::X * FRAC_PI_2);
    post(engine, "flagpole", -4.2, 3.4)?;
    let flag =
        SoftBody::cloth_grid(Vec2::new(1.8, 1.1), 13, 8)?.with_mass(0.4).with_pins_where(|at| at.x < -0.89);
    spawn_soft(engine, "flag", Transform::from_xyz(-3.22, 2.8, -1.0).with_rotation(upright), flag)?;

    post(engine, "left post", 1.9, 3.0)?;
    post(engine, "right post", 4.5, 3.0)?;
    let banner = SoftBody::cloth_grid(Vec2::new(2.4, 1.8), 13, 10)?.with_tear_strain(0.25);
    let banner = banner.with_pins_where(|at| at.x.abs() > 1.19);
    spawn_soft(engine, "banner", Transform::from_xyz(3.2, 2.0, -1.0).with_rotation(upright), banner)?;
    let mut shot = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.3)).with_mass(150.0);
    shot = shot.with_linear_velocity(Vec3::new(0.0, 1.5, 6.0));
    spawn(engine, "cannonball", Transform::from_xyz(3.2, 2.0, -3.0), shot)?;
    let kerb = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(2.0, 0.5, 0.2)));
    spawn(engine, "kerb", Transform::from_xyz(3.2, 0.25, 2.6), kerb).map(drop)
}

fn post(engine: &mut Engine, name: &str, x: f32, height: f32) -> Result<Entity, PhysicsError> {
    let post = Collider::new_static().with_shape(ColliderShape::cylinder(0.05, height));
    spawn(engine, name, Transform::from_xyz(x, height / 2.0, -1.0), post)
}

fn blow(engine: &mut Engine) -> Result<(), PhysicsError> {
    let gust = Vec2::from_angle(engine.step_count() as f32 * 0.11);
    let flag = named(engine, "flag")?;
    engine.soft_body_mut(flag)?.set_wind(Vec3::new(9.0 + gust.x, 0.0, 2.0 * gust.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_sheet_drapes_the_flag_flies_and_the_banner_tears() {
        let mut scene = Scene::open("cloth", OpenOptions::default()).unwrap();
        let [sheet, flag, banner, shot] =
            ["sheet", "flag", "banner", "cannonball"].map(|name| named(&scene.engine, name).unwrap());
        for _ in 0..180 {
            scene.step().unwrap();
            let sheet = scene.engine.soft_body(sheet).unwrap();
            assert!(sheet.positions().iter().all(|position| position.distance(BALL) > BALL_RADIUS - 0.01));
        }
        let [sheet, flag, banner] =
            [sheet, flag, banner].map(|entity| scene.engine.soft_body(entity).unwrap());
        assert!((sheet.bounds().max.y - 2.0 * BALL_RADIUS).abs() < 0.1, "{:?}", sheet.bounds());
        assert!(sheet.bounds().min.y < BALL.y, "{:?}", sheet.bounds());
        assert!(flag.bounds().half_extents().x > 0.75, "{:?}", flag.bounds());
        assert!(banner.positions().len() > 13 * 10);
        assert!(scene.engine.world_transform(shot).unwrap().position.z > 0.0);
    }
}
