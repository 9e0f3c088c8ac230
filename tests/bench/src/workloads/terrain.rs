//! Height fields: their memory, loading, patches and rays, and the sandbox's demo of streaming.

use std::hint::black_box;

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;
use rapier3d::parry::query::{Ray as PeerRay, RayCast};
use rapier3d::parry::shape::HeightField as PeerField;
use rapier3d::parry::utils::Array2;

use super::Size;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Sample, median, race, timed};
use crate::{Result, heap};

/// Hills up to 40 m high, with samples 1 m apart.
struct Land {
    side: usize,
    heights: Vec<f32>,
}

impl Land {
    fn new(size: Size) -> Self {
        Self::of_side(if matches!(size, Size::Full) { 2049 } else { 205 })
    }

    fn of_side(side: usize) -> Self {
        let height = |at: usize| {
            let (x, z) = ((at % side) as f32, (at / side) as f32);
            18.0 * (x * 0.011).sin() * (z * 0.013).cos() + 2.0 * (x * 0.13 + z * 0.07).sin()
        };
        Self { side, heights: (0..side * side).map(height).collect() }
    }

    fn size(&self) -> Vec3 {
        Vec3::new((self.side - 1) as f32, 1.0, (self.side - 1) as f32)
    }

    fn add_to(&self, engine: &mut Engine, heights: Vec<f32>) -> Result<ShapeId> {
        let field = ColliderShape::height_field(self.side, self.side, heights, self.size())?;
        let ground = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(field))?;
        Ok(engine.collider(ground)?.shapes()[0])
    }

    fn engine(&self) -> Result<(Engine, ShapeId)> {
        let mut engine = Engine::new(RapierPhysics::new())?;
        self.add_to(&mut engine, self.heights.clone()).map(|ground| (engine, ground))
    }

    fn peer(&self) -> PeerField {
        PeerField::new(
            Array2::from_fn(self.side, self.side, |z, x| self.heights[z * self.side + x]),
            self.size(),
        )
    }
}

fn touch(engine: &mut Engine) -> Result {
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(1.0));
    let hit =
        engine.physics().raycast(Ray::new(Vec3::Y * 99.0, Vec3::NEG_Y), 200.0, &QueryFilter::default())?;
    engine.spawn(Transform::from_position(hit.ok_or("the ray missed the land")?.point + Vec3::Y), ball)?;
    engine.step()?;
    black_box(engine.state_hash());
    Ok(())
}

/// All that an engine holds, with a body on the field, over the number of samples.
pub(super) fn memory(size: Size) -> Result<Vec<Row>> {
    let land = Land::new(size);
    let (engine, ours) =
        heap::bytes_kept(|| land.engine().and_then(|(mut it, _)| touch(&mut it).map(|()| it)));
    let (_, peer) = heap::bytes_kept(|| land.peer());
    let sample = |name, bytes| Sample {
        name,
        value: bytes as f64 / land.heights.len() as f64,
        counts: Counts::default(),
    };
    engine.map(|_| {
        vec![Row::new("sample", sample("rapier backend", ours), sample("parry", peer), Goal::Bytes(8.0))]
    })
}

/// From the heights to the first ray, contact and state hash, beside a copy of the heights.
pub(super) fn load(size: Size) -> Result<Vec<Row>> {
    let land = Land::new(size);
    // A game keeps what it loads, so no turn gets the pages that the last one freed.
    let (mut engines, mut copies) = (Vec::new(), Vec::new());
    let mut ours = |_| {
        let (mut engine, heights) = (Engine::new(RapierPhysics::new())?, land.heights.clone());
        let lap = timed(|| {
            land.add_to(&mut engine, heights).and_then(|_| touch(&mut engine)).map(|()| Counts::default())
        });
        engines.push(engine);
        lap
    };
    let mut copy = |_| {
        timed(|| {
            copies.push(black_box(land.heights.clone()));
            Ok(Counts::default())
        })
    };
    let [ours, copy] = race(9, 1, [("rapier backend", &mut ours), ("copy", &mut copy)])?;
    Ok(vec![Row::new("load", ours, copy, Goal::Within(1.5))])
}

/// A crater of 9 by 9 samples, a snapshot that is kept and a state hash, beside the same in a small field.
pub(super) fn patch(size: Size) -> Result<Vec<Row>> {
    let [mut large, mut small] =
        [Land::new(size).engine()?, Land::of_side(257).engine()?].map(|(mut engine, ground)| {
            move |turn: usize| {
                let mut kept = Vec::with_capacity(20);
                timed(|| {
                    for crater in 0..20 {
                        let (x, z) = (40 + crater * 3, 40 + turn % 9 * 7);
                        engine.shape_mut(ground)?.set_heights(
                            x..x + 9,
                            z..z + 9,
                            &[-((turn + crater) as f32); 81],
                        )?;
                        kept.push((engine.snapshot(), engine.state_hash()));
                    }
                    Ok(Counts::default())
                })
            }
        });
    let [large, small] = race(31, 20, [("large field", &mut large), ("257 by 257", &mut small)])?;
    Ok(vec![Row::new("patch", large, small, Goal::Within(1.5))])
}

/// Rays from 30 m up: straight down, and with a `slope` so low that they cross hundreds of cells.
pub(super) fn rays(size: Size, slope: Option<f32>) -> Result<Vec<Row>> {
    let (land, mut random) = (Land::new(size), fastrand::Rng::with_seed(3));
    let ((engine, _), peer, all) = (land.engine()?, land.peer(), QueryFilter::default());
    let mut ray = |_| {
        let origin = (Vec3::new(random.f32(), 0.0, random.f32()) - 0.5) * land.size();
        let level = Quat::from_rotation_y(7.0 * random.f32()) * Vec3::X;
        Ray::new(origin.with_y(30.0), slope.map_or(Vec3::NEG_Y, |slope| level.with_y(-slope).normalize()))
    };
    let rays: Vec<Ray> = (0..size.of(20_000)).map(&mut ray).collect();
    let mut ours = |_| {
        timed(|| {
            let hit =
                |sum, &ray| Ok(sum + usize::from(engine.physics().raycast(ray, 3000.0, &all)?.is_some()));
            rays.iter().try_fold(0, hit).map(Counts::hits)
        })
    };
    let is_hit = |ray: &&Ray| {
        peer.cast_local_ray_and_get_normal(&PeerRay::new(ray.origin, ray.direction), 3000.0, true).is_some()
    };
    let mut parry = |_| timed(|| Ok(Counts::hits(rays.iter().filter(is_hit).count())));
    let [ours, parry] = race(7, rays.len(), [("engine", &mut ours), ("parry's shape", &mut parry)])?;
    Ok(vec![Row::new(
        "ray",
        ours,
        parry,
        if slope.is_some() { Goal::Faster(1.0) } else { Goal::Within(3.0) },
    )])
}

/// The worst step of the demo's first 20 s beside its median one, with the demo's own streaming, digging and
/// shifting. The demo is the same in each run, so a step's time is its least of five, which leaves out interruptions.
pub(super) fn demo(size: Size) -> Result<Vec<Row>> {
    let demo = physics_sandbox::demos::find("terrain").ok_or("there is no demo called terrain")?;
    let mut times = vec![f64::MAX; size.of(1200)];
    for _ in 0..5 {
        let mut engine = Engine::new(RapierPhysics::new())?;
        demo.build(&mut engine)?;
        for least in &mut times {
            let actions = [demo.rules, demo.autopilot, Engine::step];
            let (time, _) = timed(|| {
                Ok(actions.iter().try_for_each(|act| act(&mut engine)).map(|()| Counts::default())?)
            })?;
            *least = least.min(time);
        }
    }
    let sample = |name, value| Sample { name, value, counts: Counts::default() };
    let worst = sample("worst step", times.iter().copied().fold(0.0, f64::max));
    Ok(vec![Row::new("step", worst, sample("median step", median(&mut times)), Goal::Within(3.0))])
}
