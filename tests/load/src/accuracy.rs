//! The worst errors far from the origin, against `f64` closed forms for the positions that were asked for. They
//! therefore include the rounding of those positions to `f32`, as a game's would.

use fastrand::Rng;
use physics_core::Feature;
use physics_core::glam::DVec3;
use physics_core::prelude::*;

use crate::{Backend, Outcome, in_cube};

const SAMPLES: usize = 50;

/// A place `distance` metres out along both X and Z, and as high.
fn far(distance: f64, rng: &mut Rng) -> DVec3 {
    DVec3::splat(distance) + in_cube(rng).as_dvec3() * 10.0
}

fn ball(kind: ColliderKind) -> Collider {
    Collider::new(kind).with_shape(ColliderShape::sphere(0.5))
}

type Probe = fn(&mut Engine, DVec3, DVec3) -> Outcome<f64>;

pub(crate) fn run(backend: Backend) -> Outcome {
    // With each, how many roundings of a coordinate it may be off, beyond 2 mm.
    let probes: [(&str, Probe, f64); 5] = [
        ("Ray to a ball 10 m off", ray, 2.0),
        ("Sphere cast to the same", cast, 2.0),
        ("Edge of a trigger", trigger_edge, 2.0),
        ("Kinematic walk of 1 s at 1 m/s", walk, 60.0),
        ("Height of a stack of 3 boxes", stack, 4.0),
    ];
    println!("| Worst error, in mm | 0 km | 1 km | 10 km | 100 km |\n|---|---|---|---|---|");
    for (name, probe, roundings) in probes {
        if name.contains("stack") && !backend.engine()?.physics().supports(Feature::Dynamics) {
            continue;
        }
        let mut row = format!("| {name} |");
        for distance in [0.0, 1e3, 1e4, 1e5] {
            let (mut rng, mut worst) = (Rng::with_seed(3), 0.0_f64);
            for _ in 0..SAMPLES {
                let along = in_cube(&mut rng).as_dvec3().normalize();
                worst = worst.max(probe(&mut backend.engine()?, far(distance, &mut rng), along)?.abs());
            }
            row += &format!(" {:.3} |", worst * 1e3);
            if worst > 2e-3 + roundings * distance * f64::from(f32::EPSILON) {
                return Err(format!("{row} is more than rounding explains").into());
            }
        }
        println!("{row}");
    }
    Ok(())
}

fn at(position: DVec3) -> Transform {
    Transform::from_position(position.as_vec3())
}

fn ray(engine: &mut Engine, place: DVec3, along: DVec3) -> Outcome<f64> {
    engine.spawn(at(place + along * 10.0), ball(ColliderKind::Static))?;
    let hit = engine.physics().raycast(
        Ray::new(place.as_vec3(), along.as_vec3()),
        20.0,
        &QueryFilter::default(),
    )?;
    Ok(f64::from(hit.ok_or("the ray missed")?.distance) - 9.5)
}

fn cast(engine: &mut Engine, place: DVec3, along: DVec3) -> Outcome<f64> {
    engine.spawn(at(place + along * 10.0), ball(ColliderKind::Static))?;
    let hit = engine.physics().cast_shape(
        &ColliderShape::sphere(0.5),
        place.as_vec3(),
        along.as_vec3(),
        20.0,
        &QueryFilter::default(),
    )?;
    Ok(f64::from(hit.ok_or("the cast missed")?.distance) - 9.0)
}

/// Finds by bisection how near a ball has to be to set off another.
fn trigger_edge(engine: &mut Engine, place: DVec3, along: DVec3) -> Outcome<f64> {
    let trigger = engine
        .spawn(at(place), Collider::new_static().with_shape(ColliderShape::sphere(0.5).with_trigger(true)))?;
    let visitor = engine.spawn(at(place), ball(ColliderKind::Kinematic))?;
    let (mut inside, mut outside) = (0.0, 2.1);
    for _ in 0..24 {
        let middle = 0.5 * (inside + outside);
        engine.set_position(visitor, (place + along * middle).as_vec3())?;
        engine.step()?;
        *if engine.collider(trigger)?.overlaps().is_empty() { &mut outside } else { &mut inside } = middle;
    }
    Ok(inside - 1.0)
}

fn walk(engine: &mut Engine, place: DVec3, along: DVec3) -> Outcome<f64> {
    let walker =
        engine.spawn(at(place), ball(ColliderKind::Kinematic).with_linear_velocity(along.as_vec3()))?;
    (0..60).try_for_each(|_| engine.step())?;
    Ok(engine.world_transform(walker)?.position.as_dvec3().distance(place + along))
}

fn stack(engine: &mut Engine, place: DVec3, _: DVec3) -> Outcome<f64> {
    let mut top = engine.spawn(
        at(place),
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(9.0, 1.0, 9.0))),
    )?;
    for level in 1..=3 {
        let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE));
        top = engine.spawn(at(place + DVec3::Y * f64::from(level)), block)?;
    }
    (0..60).try_for_each(|_| engine.step())?;
    Ok(f64::from(engine.world_transform(top)?.position.y) - place.y - 3.0)
}
