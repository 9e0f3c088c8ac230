//! A pyramid and a tower stand still and fall asleep. Then a ball topples the pyramid, and the tower sleeps on.

use physics_core::prelude::*;

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("stack", "Stacked boxes stand and sleep, until a ball hits one stack", build)
        .with_rules(throw_ball);

/// The edge of a box, in metres.
const EDGE: f32 = 0.5;
const PYRAMID_ROWS: u8 = 7;
const TOWER_FLOORS: u8 = 10;

const THROW_STEP: u64 = 135;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 60.0)?;
    let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(EDGE))).with_mass(10.0);
    let height = |floor: u8| (f32::from(floor) + 0.5) * EDGE;
    for row in 0..PYRAMID_ROWS {
        let count = PYRAMID_ROWS - row;
        for index in 0..count {
            let x = (f32::from(index) - 0.5 * f32::from(count - 1)) * 1.1 * EDGE;
            let name = format!("pyramid {}.{}", row + 1, index + 1);
            spawn(engine, name, Transform::from_xyz(x, height(row), 0.0), block.clone())?;
        }
    }
    for floor in 0..TOWER_FLOORS {
        spawn(
            engine,
            format!("tower {}", floor + 1),
            Transform::from_xyz(4.5, height(floor), 1.5),
            block.clone(),
        )?;
    }
    let ball = Collider::new_dynamic()
        .with_shape(ColliderShape::sphere(0.45))
        .with_mass(120.0)
        .with_damping(0.3, 2.0);
    spawn(engine, "ball", Transform::from_xyz(-0.1, 0.45, 4.0), ball).map(drop)
}

fn throw_ball(engine: &mut Engine) -> Result<(), PhysicsError> {
    if engine.step_count() != THROW_STEP {
        return Ok(());
    }
    engine.collider_mut(named(engine, "ball")?)?.set_linear_velocity(Vec3::new(0.0, 5.7, -7.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn both_stacks_sleep_in_place_and_the_ball_wakes_only_the_pyramid() {
        let mut scene = Scene::open("stack", OpenOptions::default()).unwrap();
        let [summit, roof] = ["pyramid 7.1", "tower 10"].map(|name| named(&scene.engine, name).unwrap());
        let stands = |scene: &Scene, entity, place: Vec3| {
            let position = scene.engine.world_transform(entity).unwrap().position;
            scene.engine.collider(entity).unwrap().is_sleeping() && position.distance(place) < 0.03
        };
        let roof_place = Vec3::new(4.5, 9.5 * EDGE, 1.5);
        (0..THROW_STEP).for_each(|_| scene.step().unwrap());
        assert!(stands(&scene, summit, Vec3::Y * 6.5 * EDGE));
        assert!(stands(&scene, roof, roof_place));

        (THROW_STEP..300).for_each(|_| scene.step().unwrap());
        assert!(scene.engine.world_transform(summit).unwrap().position.y < 5.0 * EDGE);
        assert!(stands(&scene, roof, roof_place));
    }
}
