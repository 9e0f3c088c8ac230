//! Shells land beside the road. Each digs a crater, and throws out some of the rocks, which are used over and over.

use std::f32::consts::TAU;

use physics_core::Velocity;
use physics_core::glam::Vec2;
use physics_core::prelude::*;

use super::chunks::{self, SAMPLES, SPACING, WIDTH};
use crate::demos::{named, spawn};

/// The steps from one shell to the next.
const PERIOD: u64 = 30;
/// Of a crater with its rim, in metres.
const RADIUS: f32 = 3.5;
const DEPTH: f32 = 1.3;
const ROCKS: u8 = 48;
const ROCKS_PER_SHELL: u8 = 8;

/// Drops the rocks beside the road, one after another. They share one hull, each at a scale of its own.
pub(super) fn scatter_rocks(engine: &mut Engine) -> Result<(), PhysicsError> {
    let corner = |index: u8| {
        let y = f32::from(index) / 6.0 - 1.0;
        around(0.382 * f32::from(index)) * (1.1 - y * y).sqrt() + Vec3::Y * y
    };
    let hull = ColliderShape::convex_hull((0..13).map(corner).collect::<Vec<_>>())?;
    for index in 0..ROCKS {
        let [a, b] = [3, 5].map(|period| f32::from(index % period));
        let position = Vec3::new(
            [-1.0, 1.0][usize::from(index % 2)] * (4.0 + b),
            1.0 + 0.15 * f32::from(index),
            -0.5 * f32::from(index),
        );
        let place =
            Transform::from_position(position).with_scale(Vec3::new(0.2 + 0.05 * a, 0.2, 0.18 + 0.04 * b));
        spawn(
            engine,
            format!("rock {}", index + 1),
            place,
            Collider::new_dynamic().with_shape(hull.clone()),
        )?;
    }
    Ok(())
}

pub(super) fn is_due(engine: &Engine) -> bool {
    engine.step_count() % PERIOD == PERIOD / 2
}

pub(super) fn land(engine: &mut Engine, car: Vec3) -> Result<(), PhysicsError> {
    let shell = engine.step_count() / PERIOD;
    let target = car + Vec3::new([6.5, -7.0, 10.0, -6.0, 7.5, -11.0][(shell % 6) as usize], 0.0, -14.0);
    let down = Ray::new(target.with_y(50.0), Vec3::NEG_Y);
    let Some(hit) = engine.physics().raycast(down, 100.0, &QueryFilter::default())? else { return Ok(()) };
    for (chunk, center) in chunks::loaded(engine) {
        dig(engine, chunk, hit.point - center)?;
    }
    let first = (shell % u64::from(ROCKS / ROCKS_PER_SHELL)) as u8 * ROCKS_PER_SHELL;
    for index in 0..ROCKS_PER_SHELL {
        let rock = named(engine, &format!("rock {}", first + index + 1))?;
        let outward = around(f32::from(index) / f32::from(ROCKS_PER_SHELL));
        engine.set_position(rock, hit.point + outward + Vec3::Y * 0.3)?;
        let velocity = outward * 1.8 + Vec3::Y * (4.0 + f32::from(index % 3));
        engine.collider_mut(rock)?.set_velocity(Velocity::new(velocity, outward * 3.0))?;
    }
    Ok(())
}

/// Patches what a chunk has of the crater at `center`, which is relative to the chunk.
fn dig(engine: &mut Engine, chunk: Entity, center: Vec3) -> Result<(), PhysicsError> {
    let sample = |at: f32| (((at + WIDTH / 2.0) / SPACING).ceil() as usize).min(SAMPLES);
    let [columns, rows] = [center.x, center.z].map(|at| sample(at - RADIUS)..sample(at + RADIUS));
    if columns.is_empty() || rows.is_empty() {
        return Ok(());
    }
    let Some(&ground) = engine.collider(chunk)?.shapes().first() else { return Ok(()) };
    let mut ground = engine.shape_mut(ground)?;
    let Some(field) = ground.as_height_field() else { return Ok(()) };
    let dug = |(column, row): (usize, usize)| {
        let offset =
            Vec2::new(column as f32, row as f32) * SPACING - WIDTH / 2.0 - Vec2::new(center.x, center.z);
        // A bowl, and a low rim that levels out at the radius.
        let squared = (offset.length_squared() / (RADIUS * RADIUS)).min(1.0);
        Some(field.height(column, row)? + DEPTH * (3.0 * squared - 1.0) * (1.0 - squared) * (1.0 - squared))
    };
    let samples = rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row)));
    let heights: Vec<f32> = samples.filter_map(dug).collect();
    ground.set_heights(columns, rows, &heights)
}

/// The level direction at this share of a whole turn.
fn around(turns: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * turns) * Vec3::X
}
