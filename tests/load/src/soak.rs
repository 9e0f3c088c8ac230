//! A small world that never stops changing. Memory must stay flat, and every enter must get its exit.

use std::collections::BTreeSet;

use fastrand::Rng;
use physics_core::prelude::*;
use physics_core::{Feature, Joint};

use crate::{Backend, Outcome, heap_in_use, in_cube};

/// In a shorter run, buffers are still finding their size.
pub(crate) const MIN_STEPS: usize = 8000;
const POPULATION: usize = 100;
/// Half the side of the arena, in metres.
const REACH: f32 = 6.0;
/// By how much the peak of the second half may pass that of the first. A buffer grows when a step sets a record,
/// which gets ever rarer; a leak doubles.
const ALLOWED_GROWTH: f64 = 1.1;

/// Gives every entity something for the engine to clean up.
struct Idle;

impl Script for Idle {}

pub(crate) fn run(backend: Backend, steps: usize) -> Outcome {
    let (mut engine, mut rng) = (backend.engine()?, Rng::with_seed(9));
    let floor = Collider::new_static().with_shape(ColliderShape::plane());
    engine.spawn(Transform::from_xyz(0.0, -2.0, 0.0), floor)?;
    let mut entities =
        (0..POPULATION).map(|_| spawn(&mut engine, &mut rng)).collect::<Result<Vec<_>, _>>()?;
    let (mut touching, mut enters, mut peaks) = (BTreeSet::new(), 0, [0; 2]);
    let before = heap_in_use();

    for step in 0..=steps {
        if step < steps {
            churn(&mut engine, &mut entities, &mut rng)?;
        } else {
            for entity in engine.entities().collect::<Vec<_>>() {
                // A child has gone with its parent.
                engine.is_alive(entity).then(|| engine.destroy_entity(entity)).transpose()?;
            }
        }
        engine.step()?;
        if step % 100 == 0 {
            engine.validate()?;
        }
        for event in engine.events() {
            let pair = (event.kind.is_trigger(), event.first.shape, event.second.shape);
            enters += u64::from(event.kind.is_enter());
            if !(if event.kind.is_enter() { touching.insert(pair) } else { touching.remove(&pair) }) {
                return Err(format!("enters and exits do not alternate: {event:?}").into());
            }
        }
        let peak = &mut peaks[usize::from(2 * step >= steps)];
        *peak = heap_in_use().max(*peak);
    }

    println!("{steps} steps, {enters} enters, {} without an exit", touching.len());
    println!(
        "heap: {} kB at the start, at most {} kB in the first half and {} kB in the second",
        before / 1000,
        peaks[0] / 1000,
        peaks[1] / 1000
    );
    if !touching.is_empty() || enters < steps as u64 / 2 {
        return Err("an enter had no exit, or too little happened to tell".into());
    }
    if peaks[1] as f64 > ALLOWED_GROWTH * peaks[0] as f64 {
        return Err("memory is not flat".into());
    }
    Ok(())
}

fn place(rng: &mut Rng) -> Vec3 {
    in_cube(rng) * Vec3::new(REACH, 1.0, REACH)
}

fn spawn(engine: &mut Engine, rng: &mut Rng) -> Result<Entity, PhysicsError> {
    let size = 0.3 + 0.5 * rng.f32();
    let shape = match rng.u8(..16) {
        0 => ColliderShape::convex_hull([(); 8].map(|()| in_cube(rng) * size))?,
        1 => ColliderShape::triangle_mesh(
            vec![Vec3::X * size, Vec3::Y, Vec3::Z, Vec3::NEG_X],
            vec![[0, 1, 2], [1, 2, 3]],
        )?,
        2..5 => ColliderShape::capsule(0.5 * size, size),
        5..10 => ColliderShape::cuboid(Vec3::splat(2.0 * size)),
        _ => ColliderShape::sphere(size),
    };
    let collider = match rng.u8(..4) {
        0 => Collider::new_static(),
        1 if engine.physics().supports(Feature::Dynamics) => Collider::new_dynamic(),
        _ => Collider::new_kinematic().with_linear_velocity(in_cube(rng).with_y(0.0) * 3.0),
    };
    let collider =
        collider.with_shape(shape.with_trigger(rng.u8(..3) == 0)).with_continuous(rng.u8(..20) == 0);
    let entity = engine.spawn(Transform::from_position(place(rng)), collider)?;
    engine.set_name(entity, "visitor")?;
    engine.add_script(entity, Idle)?;
    Ok(entity)
}

/// Replaces one entity, and edits another.
fn churn(engine: &mut Engine, entities: &mut [Entity], rng: &mut Rng) -> Result<(), PhysicsError> {
    engine.destroy_entity(entities[rng.usize(..entities.len())])?;
    for entity in entities.iter_mut() {
        if !engine.is_alive(*entity) {
            *entity = spawn(engine, rng)?;
        }
    }
    let index = rng.usize(..entities.len() - 1);
    let (entity, other) = (entities[index], entities[index + 1]);
    match rng.u8(..8) {
        0 => engine.set_enabled(entity, rng.bool()),
        1 => engine.set_scale(entity, Vec3::ONE + 0.3 * in_cube(rng)),
        2 => engine.set_parent_in_place(entity, Some(other)),
        3 => engine.physics_mut().set_pair_ignored(entity, other, true),
        4 if engine.physics().supports(Feature::Joints) => {
            engine.add_joint(entity, Some(other), Joint::rope(3.0)).map(drop)
        }
        5 => {
            let shape = engine.collider(entity)?.shapes()[0];
            engine.shape_mut(shape)?.set_trigger(rng.bool())
        }
        _ => engine.set_world_pose(entity, place(rng).into()),
    }
}
