//! A bomb goes off among crates. Its blow fades with distance, and a wall shelters the crates behind it.

use std::f32::consts::TAU;

use physics_core::Explosion;
use physics_core::glam::Vec2;
use physics_core::prelude::*;

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("explosion", "A blast scatters crates, except those behind a wall", build).with_rules(detonate);

const FUSE_STEPS: u64 = 120;
/// In metres, and in N s at the centre.
const REACH: f32 = 7.0;
const IMPULSE: f32 = 110.0;
/// Of a crate, in kilograms and metres.
const MASS: f32 = 10.0;
const EDGE: f32 = 0.5;

/// The layer of what gives shelter. Crates do not.
const SHELTER: u32 = 0b10;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 60.0)?;
    let bomb = Collider::new_static().with_shape(ColliderShape::sphere(0.15));
    spawn(engine, "bomb", Transform::from_xyz(0.0, 0.15, 0.0), bomb)?;
    let wall = ColliderShape::cuboid(Vec3::new(0.3, 2.0, 2.4))
        .with_filter(CollisionFilter::new(SHELTER, Layers::ALL));
    spawn(engine, "wall", Transform::from_xyz(2.6, 1.0, 0.0), Collider::new_static().with_shape(wall))?;

    let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(EDGE))).with_mass(MASS);
    for (ring, radius, floors) in [("inner", 1.6, 3_u8), ("outer", 3.8, 2)] {
        for (pile, floor) in (0..8_u8).flat_map(|pile| (0..floors).map(move |floor| (pile, floor))) {
            let place = radius * Vec2::from_angle(TAU * f32::from(pile) / 8.0);
            let transform = Transform::from_xyz(place.x, (f32::from(floor) + 0.5) * EDGE, place.y);
            spawn(engine, format!("{ring} {}.{}", pile + 1, floor + 1), transform, block.clone())?;
        }
    }
    Ok(())
}

fn detonate(engine: &mut Engine) -> Result<(), PhysicsError> {
    if engine.step_count() != FUSE_STEPS {
        return Ok(());
    }
    let bomb = named(engine, "bomb")?;
    let blast =
        Explosion::new(engine.world_transform(bomb)?.position, REACH, IMPULSE).with_line_of_sight(SHELTER);
    engine.destroy_entity(bomb)?;
    engine.physics_mut().apply_explosion(&blast).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_blow_fades_with_distance_and_the_wall_gives_shelter() {
        let mut scene = Scene::open("explosion", OpenOptions::default()).unwrap();
        (0..FUSE_STEPS).for_each(|_| scene.step().unwrap());
        detonate(&mut scene.engine).unwrap();
        let velocity =
            |name| scene.engine.collider(named(&scene.engine, name).unwrap()).unwrap().linear_velocity();

        // Pile 5 stands on -X, and pile 1 on +X, where the wall is.
        for (name, radius) in [("inner 5.1", 1.6), ("outer 5.1", 3.8)] {
            let speed = IMPULSE / MASS * (1.0 - (radius - 0.5 * EDGE) / REACH);
            assert!((velocity(name).x + speed).abs() < 0.1, "{name}: {}", velocity(name));
        }
        assert!(velocity("inner 1.1").x > 8.0);
        assert!(velocity("outer 1.1").length() < 0.01 && velocity("outer 1.2").length() < 0.01);
    }
}
