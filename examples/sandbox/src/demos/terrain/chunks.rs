//! The land, as square height fields around the car.

use physics_core::prelude::*;

use crate::demos::spawn;

/// The side of a chunk, in metres.
pub(super) const WIDTH: f32 = 16.0;
/// The samples along a side. Neighbours both have those of their border.
pub(super) const SAMPLES: usize = 33;
/// Between samples, in metres.
pub(super) const SPACING: f32 = WIDTH / (SAMPLES - 1) as f32;
/// This many chunks are loaded on each side of the car's.
const RANGE: i8 = 2;

/// Each chunk with its centre.
pub(super) fn loaded(engine: &Engine) -> Vec<(Entity, Vec3)> {
    let chunks = engine.entities().filter(|&entity| engine.name(entity) == Ok("chunk"));
    chunks.filter_map(|chunk| Some((chunk, engine.world_transform(chunk).ok()?.position))).collect()
}

/// Unloads a chunk that is far from `car` and loads one that is near, if there are such. Returns whether it loaded one.
pub(super) fn stream(engine: &mut Engine, car: Vec3, landmark: Vec3) -> Result<bool, PhysicsError> {
    let (chunks, car) = (loaded(engine), car.with_y(0.0));
    // A little farther than where they are loaded, so that none comes and goes as the car wavers.
    let is_far = |center: Vec3| (center - car).abs().max_element() > (f32::from(RANGE) + 0.75) * WIDTH;
    if let Some(&(chunk, _)) = chunks.iter().find(|chunk| is_far(chunk.1)) {
        engine.destroy_entity(chunk)?;
    }
    let offsets =
        (-RANGE..=RANGE).flat_map(|z| (-RANGE..=RANGE).map(move |x| Vec3::new(x.into(), 0.0, z.into())));
    let mut wanted = offsets.map(|offset| ((car / WIDTH).round() + offset) * WIDTH);
    let Some(center) = wanted.find(|&center| chunks.iter().all(|chunk| chunk.1 != center)) else {
        return Ok(false);
    };
    spawn(engine, "chunk", Transform::from_position(center), chunk(center - landmark)?).map(|_| true)
}

/// The chunk around `center` of the land.
fn chunk(center: Vec3) -> Result<Collider, PhysicsError> {
    let heights = heights(center);
    let [column, row] = [center.x, center.z].map(|at| (at / WIDTH) as i32);
    let seed = column.wrapping_mul(7).wrapping_add(row.wrapping_mul(13)).rem_euclid(20) as usize;
    let (x, z) = (4 + seed, 4 + seed * 7 % 20);
    let spot = Vec3::new(
        x as f32 * SPACING - WIDTH / 2.0,
        heights[z * SAMPLES + x],
        z as f32 * SPACING - WIDTH / 2.0,
    );
    let ground = ColliderShape::height_field(SAMPLES, SAMPLES, heights, Vec3::new(WIDTH, 1.0, WIDTH))?;
    // Beside the road, a chunk has a tree or the mouth of a shaft.
    Ok(Collider::new_static().with_shapes(match (column, seed % 3) {
        (0, _) => vec![ground],
        (_, 0) => vec![ground.with_holes(x..x + 4, z..z + 4, &[true; 16])?],
        _ => vec![ground, ColliderShape::cone(0.9, 3.5).with_position(spot + Vec3::Y * 1.5)],
    }))
}

/// The land's own heights around `center`: hills that grow away from the road at x = 0.
pub(super) fn heights(center: Vec3) -> Vec<f32> {
    let along =
        |middle: f32| std::array::from_fn::<_, SAMPLES, _>(|at| middle + at as f32 * SPACING - WIDTH / 2.0);
    let hills = along(center.x).map(|x| (x * x / (x * x + 40.0), wave(x / 19.0)));
    let mut heights = Vec::with_capacity(SAMPLES * SAMPLES);
    for z in along(center.z) {
        let (road, ridge) = (0.35 * wave(z / 43.0), wave(z / 23.0 + 0.3));
        heights.extend(hills.map(|(share, across)| road + 0.9 * share * across * ridge));
    }
    heights
}

/// Close to a sine of period 1, and the same on every platform.
fn wave(turns: f32) -> f32 {
    let phase = turns - turns.round();
    8.0 * phase * (1.0 - 2.0 * phase.abs())
}
