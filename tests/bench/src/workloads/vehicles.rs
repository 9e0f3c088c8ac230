//! 100 cars drive in circles on rolling ground of 1 m cells: with cast wheels, and with rays. A step is the whole
//! engine's, on the full backend.

use physics_core::prelude::*;
use physics_core::{Vehicle, WheelShape};
use physics_rapier::RapierPhysics;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, race, timed};

const TURNS: usize = 60;
const STEPS_A_TURN: usize = 4;
/// Between neighbours, in metres. Their circles are about 20 m across, so they do not meet.
const SPACING: usize = 30;
/// In m/s.
const SPEED: f32 = 7.0;

/// The count is of the cars that end upright and under way.
pub(super) fn beside_rays(size: Size, shape: WheelShape) -> Result<Vec<Row>> {
    let (mut cast, mut rays) = (traffic(size.of(100), shape)?, traffic(size.of(100), WheelShape::Ray)?);
    let take_turn = |engine: &mut Engine| {
        timed(|| Ok((0..STEPS_A_TURN).try_for_each(|_| engine.step()).map(|()| Counts::default())?))
    };
    let [mut ours, mut peer] = race(
        TURNS,
        STEPS_A_TURN,
        [("cast wheels", &mut |_| take_turn(&mut cast)), ("rays", &mut |_| take_turn(&mut rays))],
    )?;
    (ours.counts, peer.counts) = (under_way(&cast)?, under_way(&rays)?);
    Ok(vec![Row::new("step", ours, peer, Goal::Within(3.0))])
}

fn traffic(count: usize, shape: WheelShape) -> Result<Engine> {
    let (mut engine, side) = (Engine::new(RapierPhysics::new())?, count.isqrt());
    let cells = SPACING * (side + 2);
    let height = |x: usize, z: usize| 0.3 * (0.3 * x as f32).sin() * (0.23 * z as f32).cos();
    let heights = (0..=cells).flat_map(|z| (0..=cells).map(move |x| height(x, z))).collect();
    let (samples, width) = (cells + 1, cells as f32);
    let field = ColliderShape::height_field(samples, samples, heights, Vec3::new(width, 1.0, width))?;
    engine.spawn(
        Transform::from_xyz(0.5 * width, 0.0, 0.5 * width),
        Collider::new_static().with_shape(field),
    )?;
    for index in 0..count {
        let [x, z] = [index % side, index / side].map(|place| SPACING * (place + 1));
        let car = engine.spawn_vehicle(
            Transform::from_xyz(x as f32, height(x, z) + 0.7, z as f32),
            Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * SPEED),
            Vehicle::car().with_wheel_shape(shape).with_top_speeds(SPEED, SPEED),
        )?;
        engine.vehicle_mut(car)?.set_throttle(1.0)?;
        engine.vehicle_mut(car)?.set_steering(0.5)?;
    }
    Ok(engine)
}

fn under_way(engine: &Engine) -> Result<Counts> {
    let mut count = 0;
    for car in engine.vehicles() {
        let is_upright = (engine.world_transform(car)?.rotation * Vec3::Y).y > 0.9;
        count += usize::from(is_upright && engine.vehicle(car)?.speed() > 0.5 * SPEED);
    }
    Ok(Counts::bodies(count))
}
