//! Voxels: the cost of an edit, and rays.

use physics_core::Voxels;
use physics_core::prelude::*;
use physics_rapier::RapierPhysics;
use rapier3d::math::IVector;
use rapier3d::parry::query::{Ray as PeerRay, RayCast};
use rapier3d::parry::shape::Voxels as PeerVoxels;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, race, timed};

/// Hills from 4 to 28 cells high.
fn is_solid([x, y, z]: [u32; 3]) -> bool {
    (y as f32) < 16.0 + 12.0 * (x as f32 * 0.05).sin() * (z as f32 * 0.07).cos()
}

fn land(side: u32) -> Result<(Engine, ShapeId)> {
    let cells = ColliderShape::voxels(Voxels::from_fn([side, 32, side], is_solid)?, Vec3::ONE)?;
    let mut engine = Engine::new(RapierPhysics::new())?;
    let ground = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(cells))?;
    let shape = engine.collider(ground)?.shapes()[0];
    Ok((engine, shape))
}

/// One cell, a snapshot that is kept and a state hash, in 1,024 by 32 by 1,024 cells beside 32 cubed.
pub(super) fn edit(size: Size) -> Result<Vec<Row>> {
    let side = if matches!(size, Size::Full) { 1024 } else { 64 };
    let [mut large, mut small] = [land(side)?, land(32)?].map(|(mut engine, ground)| {
        move |_| {
            let mut kept = Vec::with_capacity(20);
            timed(|| {
                for cell in (0..20).map(|x| [x, 16, 9]) {
                    let mut shape = engine.shape_mut(ground)?;
                    shape.set_voxel(cell, shape.as_voxels().is_some_and(|it| !it.is_solid(cell)))?;
                    kept.push((engine.snapshot(), engine.state_hash()));
                }
                Ok(Counts::default())
            })
        }
    });
    let [large, small] = race(31, 20, [("large grid", &mut large), ("32 cubed", &mut small)])?;
    Ok(vec![Row::new("edit", large, small, Goal::Within(1.5))])
}

/// Rays from above the hills, which go down by 1 in 4.
pub(super) fn rays(size: Size) -> Result<Vec<Row>> {
    let (side, mut random) = (if matches!(size, Size::Full) { 256 } else { 32 }, fastrand::Rng::with_seed(3));
    let cells = (0..side * side * 32).map(|at| [at % side, at / side / side, at / side % side]);
    let cells = cells.filter(|&cell| is_solid(cell)).map(|[x, y, z]| IVector::new(x as _, y as _, z as _));
    let (peer, (engine, _)) = (PeerVoxels::new(Vec3::ONE, &cells.collect::<Vec<_>>()), land(side)?);
    let ray = |_| {
        let origin = Vec3::new(random.f32(), 0.0, random.f32()) * side as f32;
        let level = Quat::from_rotation_y(7.0 * random.f32()) * Vec3::X;
        Ray::new(origin.with_y(30.0), level.with_y(-0.25).normalize())
    };
    let (rays, all): (Vec<Ray>, _) = ((0..size.of(20_000)).map(ray).collect(), QueryFilter::default());
    let hit = |sum, &ray| Ok(sum + usize::from(engine.physics().raycast(ray, 300.0, &all)?.is_some()));
    let mut ours = |_| timed(|| rays.iter().try_fold(0, hit).map(Counts::hits));
    let is_hit = |ray: &&Ray| {
        peer.cast_local_ray_and_get_normal(&PeerRay::new(ray.origin, ray.direction), 300.0, true).is_some()
    };
    let mut parry = |_| timed(|| Ok(Counts::hits(rays.iter().filter(is_hit).count())));
    let [ours, parry] = race(7, rays.len(), [("engine", &mut ours), ("parry's shape", &mut parry)])?;
    Ok(vec![Row::new("ray", ours, parry, Goal::Faster(1.0))])
}
