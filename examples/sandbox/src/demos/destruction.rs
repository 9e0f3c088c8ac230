//! A cannonball goes through a wall of panels. Those that it hits shatter, and the others stand.

use physics_core::Destructible;
use physics_core::prelude::*;

use super::{Demo, ground, spawn};

pub(super) const DEMO: Demo = Demo::new("destruction", "A cannonball breaches a wall", build);

/// Of one panel, in metres.
const PANEL: Vec3 = Vec3::new(2.0, 2.4, 0.2);

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 22.0)?;
    for index in 0..3_u8 {
        let stones = ColliderShape::cuboid(PANEL).with_density(400.0).fragments(30, index.into())?;
        let place = Transform::from_xyz(PANEL.x * (f32::from(index) - 1.0), 0.5 * PANEL.y, 0.0);
        let panel =
            spawn(engine, format!("panel {}", index + 1), place, Collider::new_static().with_shapes(stones))?;
        engine.set_destructible(panel, Some(Destructible::new(400.0).with_min_speed(6.0)))?;
    }
    let ball = Collider::new_dynamic()
        .with_shape(ColliderShape::sphere(0.35))
        .with_mass(150.0)
        .with_damping(0.0, 5.0)
        .with_linear_velocity(Vec3::new(0.0, 2.0, 11.0))
        .with_continuous(true);
    spawn(engine, "cannonball", Transform::from_xyz(0.0, 1.2, -5.0), ball).map(drop)
}

#[cfg(test)]
mod tests {
    use super::super::named;
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_wall_is_breached_where_it_is_hit_and_stands_elsewhere() {
        let mut scene = Scene::open("destruction", OpenOptions::default()).unwrap();
        let is_blocked = |engine: &Engine, x: f32| {
            let sight = Ray::new(Vec3::new(x, 1.8, -1.0), Vec3::Z);
            engine.physics().raycast_any(sight, 2.0, &QueryFilter::default()).unwrap()
        };
        assert!(is_blocked(&scene.engine, 0.0));
        (0..300).for_each(|_| scene.step().unwrap());

        let engine = &scene.engine;
        assert_eq!([-2.0, 0.0, 2.0].map(|x| is_blocked(engine, x)), [true, false, true]);
        assert!(engine.world_transform(named(engine, "cannonball").unwrap()).unwrap().position.z > 1.0);
    }
}
