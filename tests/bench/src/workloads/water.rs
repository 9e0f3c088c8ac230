//! Boxes that float, beside as many that fall through the air. All are awake, and none touches another.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{Water, Wave};
use physics_rapier::RapierPhysics;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Lap, race, timed};

const STEPS: usize = 60;

/// In still water they bob, having been dropped in. Otherwise they ride four waves.
pub(super) fn floating(size: Size, has_waves: bool) -> Result<Vec<Row>> {
    let (count, mut water) = (size.of(1000), Water::default());
    if has_waves {
        let waves = [(1.0, 0.2, 31.0), (0.6, -0.5, 17.0), (0.1, 1.0, 11.0), (-0.7, 0.7, 6.0)];
        water.waves.extend(waves.map(|(x, z, length)| Wave::new(Vec2::new(x, z), 0.01 * length, length)));
    }
    let [floating, falling] = race(
        9,
        STEPS,
        [
            ("floating", &mut |_| second(count, Some(water.clone()))),
            ("falling", &mut |_| second(count, None)),
        ],
    )?;
    Ok(vec![Row::new("step", floating, falling, Goal::Within(1.3))])
}

/// Times one second, after a few steps in which the solver takes the boxes in.
fn second(count: usize, water: Option<Water>) -> Lap {
    let mut engine = Engine::new(RapierPhysics::new())?;
    if let Some(water) = water {
        let basin = ColliderShape::cuboid(Vec3::new(400.0, 40.0, 400.0)).with_trigger(true);
        let sea =
            engine.spawn(Transform::from_xyz(0.0, -20.0, 0.0), Collider::new_static().with_shape(basin))?;
        engine.set_water(sea, water)?;
    }
    let mut boxes = Vec::new();
    for index in 0..count {
        let place = Transform::from_xyz(4.0 * (index % 32) as f32, 0.3, 4.0 * (index / 32) as f32);
        let turn = Quat::from_scaled_axis(Vec3::new(0.37, 0.91, 0.53) * index as f32);
        let shape = ColliderShape::cuboid(Vec3::new(1.0, 0.6, 0.8)).with_density(500.0);
        boxes.push(engine.spawn(place.with_rotation(turn), Collider::new_dynamic().with_shape(shape))?);
    }
    (0..10).try_for_each(|_| engine.step())?;
    let (seconds, _) =
        timed(|| Ok((0..STEPS).try_for_each(|_| engine.step()).map(|()| Counts::default())?))?;
    let is_awake = |&&entity: &&Entity| engine.collider(entity).is_ok_and(|it| !it.is_sleeping());
    Ok((seconds, Counts::bodies(boxes.iter().filter(is_awake).count())))
}
