//! How time and memory grow from a large scene to one ten times its size. For n log n, that is about 12 times.

use std::time::Instant;

use fastrand::Rng;
use physics_core::prelude::*;

use crate::{Backend, Outcome, heap_in_use, in_cube};

/// A vector that doubles can be half empty at one size and full at the other.
const ALLOWED_MEMORY_GROWTH: f64 = 20.0;

/// The phases of one scene: the name of each, its seconds, and the bytes held at its end.
struct Log {
    phases: Vec<(&'static str, f64, usize)>,
    heap_before: usize,
}

impl Log {
    fn time<T>(&mut self, name: &'static str, phase: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let start = Instant::now();
        let result = phase()?;
        self.phases.push((
            name,
            start.elapsed().as_secs_f64(),
            heap_in_use().saturating_sub(self.heap_before),
        ));
        Ok(result)
    }
}

type Scene = fn(&mut Engine, usize, &mut Log) -> Outcome;

pub(crate) fn run(backend: Backend, divisor: usize) -> Outcome {
    let scenes: [(&str, usize, Scene); 3] =
        [("shapes", 1_000_000, field), ("triangles", 5_000_000, terrain), ("visitors", 10_000, gathering)];
    println!(
        "| Size | Phase | ms | Times that at a tenth | MB | Times that at a tenth |\n|---|---|---|---|---|---|"
    );
    for (unit, full_size, scene) in scenes {
        let size = (full_size / divisor).max(1000);
        let [small, large] = [size / 10, size].map(|size| {
            let mut log = Log { phases: Vec::with_capacity(8), heap_before: heap_in_use() };
            scene(&mut backend.engine()?, size, &mut log).map(|()| log.phases)
        });
        for ((name, short, few), (_, long, many)) in small?.into_iter().zip(large?) {
            let growth = many as f64 / few as f64;
            println!(
                "| {size} {unit} | {name} | {:.1} | {:.1} | {:.1} | {growth:.1} |",
                long * 1e3,
                long / short,
                many as f64 / 1e6
            );
            if growth > ALLOWED_MEMORY_GROWTH {
                return Err(format!("ten times the {unit} took {growth:.1} times the memory").into());
            }
        }
    }
    Ok(())
}

fn expect(what: &str, actual: usize, expected: usize) -> Outcome {
    if actual == expected {
        Ok(())
    } else {
        Err(format!("{actual} {what}, where {expected} were expected").into())
    }
}

/// Casts `count` rays straight down onto a square of this half `side`, and returns how many hit.
fn rain(engine: &Engine, side: f32, count: usize) -> Outcome<usize> {
    let (mut rng, mut hits) = (Rng::with_seed(2), 0);
    for _ in 0..count {
        let ray = Ray::new((in_cube(&mut rng) * side).with_y(50.0), Vec3::NEG_Y);
        hits += usize::from(engine.physics().raycast(ray, 100.0, &QueryFilter::default())?.is_some());
    }
    Ok(hits)
}

fn destroy_all(engine: &mut Engine) -> Outcome {
    engine.entities().collect::<Vec<_>>().into_iter().try_for_each(|entity| engine.destroy_entity(entity))?;
    Ok(engine.step()?)
}

/// As dense as the benchmark's crowd: of ten shapes, four move, one is a trigger, and five are still solids.
fn field(engine: &mut Engine, shapes: usize, log: &mut Log) -> Outcome {
    let (mut rng, side) = (Rng::with_seed(1), 0.5 * (20.0 * shapes as f32).sqrt());
    log.time("load, and one step", || {
        for index in 0..shapes {
            let collider = match index % 10 {
                0 => Collider::new_static().with_shape(ColliderShape::sphere(2.5).with_trigger(true)),
                1..5 => Collider::new_kinematic()
                    .with_shape(ColliderShape::sphere(0.5))
                    .with_linear_velocity(in_cube(&mut rng).with_y(0.0) * 5.0),
                _ => Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::splat(1.5))),
            };
            engine
                .spawn(Transform::from_position(in_cube(&mut rng) * Vec3::new(side, 5.0, side)), collider)?;
        }
        Ok(engine.step()?)
    })?;
    log.time("10 steps", || Ok((0..10).try_for_each(|_| engine.step())?))?;
    log.time("a ray for every 10 shapes", || rain(engine, side, shapes / 10))?;
    log.time("destroy all, and one step", || destroy_all(engine))
}

fn terrain(engine: &mut Engine, triangles: usize, log: &mut Log) -> Outcome {
    let (mut rng, cells) = (Rng::with_seed(1), (triangles as f64 / 2.0).sqrt().ceil() as u32);
    let (row, side) = (cells + 1, 0.5 * cells as f32);
    log.time("load, and one ray", || {
        let vertices =
            (0..row * row).map(|at| Vec3::new((at % row) as f32 - side, rng.f32(), (at / row) as f32 - side));
        let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
        let indices = corners.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
        let mesh = ColliderShape::triangle_mesh(vertices.collect(), indices.collect())?;
        engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(mesh))?;
        expect("hits", rain(engine, side, 1)?, 1)
    })?;
    log.time("a ray for every 50 triangles", || {
        expect("hits", rain(engine, side, triangles / 50)?, triangles / 50)
    })
}

/// Everyone is in one trigger.
fn gathering(engine: &mut Engine, visitors: usize, log: &mut Log) -> Outcome {
    let mut rng = Rng::with_seed(1);
    let hall =
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::splat(1000.0)).with_trigger(true));
    engine.spawn(Transform::IDENTITY, hall)?;
    log.time("all enter", || {
        for _ in 0..visitors {
            let walker = Collider::new_kinematic()
                .with_shape(ColliderShape::sphere(0.5))
                .with_linear_velocity(in_cube(&mut rng) * 5.0);
            engine.spawn(Transform::from_position(in_cube(&mut rng) * 100.0), walker)?;
        }
        engine.step()?;
        expect("enters", engine.events().len(), visitors)
    })?;
    log.time("60 steps inside", || Ok((0..60).try_for_each(|_| engine.step())?))?;
    log.time("destroy all, and one step", || destroy_all(engine))?;
    expect("exits", engine.events().len(), visitors)
}
