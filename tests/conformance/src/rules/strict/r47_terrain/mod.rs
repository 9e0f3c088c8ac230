//! Rules 47 to 49: holes in height fields, patches of them, and cooking.

mod bodies;
mod cooking;
mod holes;
mod patches;

use std::ops::Range;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    holes::register(suite);
    patches::register(suite);
    bodies::register(suite);
    cooking::register(suite);
}

/// The sample at the origin. Cells are 1 m wide, so the one at column `MIDDLE + x` starts at `x`.
const MIDDLE: i32 = 40;

/// 80 m square at y = 0.
fn flat() -> Result<ColliderShape, PhysicsError> {
    ColliderShape::height_field(81, 81, vec![0.0; 81 * 81], Vec3::new(80.0, 1.0, 80.0))
}

fn on_flat(subject: &Subject) -> Result<(Engine, ShapeId), PhysicsError> {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, fixed(flat()?))?;
    let shape = engine.collider(ground)?.shapes()[0];
    Ok((engine, shape))
}

fn indices(metres: Range<i32>) -> Range<usize> {
    (MIDDLE + metres.start) as usize..(MIDDLE + metres.end) as usize
}

/// Levels the ground at `height`, within `reach` metres of `x` and `z` on each axis.
fn level(
    engine: &mut Engine,
    ground: ShapeId,
    [x, z]: [i32; 2],
    reach: i32,
    height: f32,
) -> Result<(), PhysicsError> {
    let [columns, rows] = [x, z].map(|at| indices(at - reach..at + reach + 1));
    let heights = vec![height; columns.len() * rows.len()];
    engine.shape_mut(ground)?.set_heights(columns, rows, &heights)
}

/// Opens or closes the ground within `reach` metres of `x` and `z` on each axis.
fn open(
    engine: &mut Engine,
    ground: ShapeId,
    [x, z]: [i32; 2],
    reach: i32,
    is_open: bool,
) -> Result<(), PhysicsError> {
    let [columns, rows] = [x, z].map(|at| indices(at - reach..at + reach));
    let holes = vec![is_open; columns.len() * rows.len()];
    engine.shape_mut(ground)?.set_holes(columns, rows, &holes)
}

/// Where a ray from high above meets something.
fn height_at(engine: &Engine, x: f32, z: f32) -> Result<Option<f32>, PhysicsError> {
    let down = Ray::new(Vec3::new(x, 500.0, z), Vec3::NEG_Y);
    Ok(engine.physics().raycast(down, 1000.0, &QueryFilter::default())?.map(|hit| hit.point.y))
}
