//! Lite allocates nothing in a steady step, a closest-hit query or a character's move, through the engine, and shared
//! geometry is stored once. The rapier backend adds nothing to what rapier allocates in a step.
//!
//! The allocator counts for the whole process, so this binary has only one test.

mod dynamics;
mod geometry;

use std::alloc::System;
use std::f32::consts::TAU;

use physics_core::Character;
use physics_core::prelude::*;
use physics_lite::LitePhysics;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The steps in which every mover goes once round its circle.
const LAP: usize = 90;

#[test]
fn memory_is_allocated_only_where_it_is_needed() -> Result<(), PhysicsError> {
    steady_steps_and_closest_hits_allocate_nothing()?;
    dynamics::check()?;
    geometry::check()
}

fn steady_steps_and_closest_hits_allocate_nothing() -> Result<(), PhysicsError> {
    let (mut engine, mut random) = (Engine::new(LitePhysics::new())?, fastrand::Rng::with_seed(1));
    let mut point = || Vec3::new(random.f32() * 60.0, random.f32() * 3.0, random.f32() * 60.0);
    let shapes = [
        ColliderShape::sphere(0.8),
        ColliderShape::cuboid(Vec3::splat(1.5)),
        ColliderShape::capsule(0.4, 1.0),
        ColliderShape::cylinder(0.6, 1.0),
        ColliderShape::cone(0.7, 1.5),
        ColliderShape::convex_hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])?,
        ColliderShape::triangle_mesh(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?,
    ];
    let ground = ColliderShape::height_field(8, 8, vec![0.0; 64], Vec3::new(200.0, 1.0, 200.0))?;
    engine.spawn(Transform::default(), Collider::new_static().with_shape(ground))?;
    let mut movers = Vec::new();
    for index in 0..600 {
        let (at, shape) = (point(), shapes[index % shapes.len()].clone().with_trigger(index % 3 == 0));
        let collider = if index % 2 == 0 { Collider::new_kinematic() } else { Collider::new_static() };
        let entity = engine.spawn(Transform::from_xyz(at.x, at.y, at.z), collider.with_shape(shape))?;
        movers.extend((index % 2 == 0).then_some((entity, at)));
    }

    // It walks against a wall and up and down a step.
    let walker = engine.spawn_character(Transform::from_xyz(-20.0, 0.0, 0.0), Character::default())?;
    let ledge = ColliderShape::cuboid(Vec3::new(2.0, 0.4, 9.0));
    let wall = ColliderShape::cuboid(Vec3::new(9.0, 6.0, 1.0)).with_position(Vec3::Z * 0.8);
    engine.spawn(Transform::from_xyz(-18.2, 0.0, 0.0), Collider::new_static().with_shapes([ledge, wall]))?;

    let filter = QueryFilter::default().skipping(movers[0].0);
    let entities: Vec<_> = movers.iter().step_by(2).map(|mover| mover.0).collect();
    let (mut poses, mut batch) = (Vec::new(), Vec::new());
    let mut lap = || -> Result<(usize, usize), PhysicsError> {
        let (mut events, mut hits) = (0, 0);
        for step in 0..LAP {
            for (index, &(entity, center)) in movers.iter().enumerate() {
                let around = Quat::from_rotation_y(((step + index) % LAP) as f32 / LAP as f32 * TAU);
                if index % 2 == 0 {
                    engine.set_position(entity, center + around * Vec3::X * 2.0)?;
                } else {
                    engine.collider_mut(entity)?.move_to(center + around * Vec3::X * 2.0, around)?;
                }
            }
            let (physics, from, direction) = (engine.physics(), point(), point() - point());
            hits += physics.raycast(Ray::new(from, direction), 100.0, &filter)?.iter().count();
            hits += physics.cast_shape(&shapes[step % 6], from, direction, 100.0, &filter)?.iter().count();
            hits += physics.closest_point(from, 100.0, &filter)?.iter().count();
            let fan = [(); 40].map(|()| Ray::new(from, direction + point() * 0.01));
            physics.raycast_batch_into(&fan, 100.0, &filter, &mut batch)?;
            engine.world_poses_into(&entities, &mut poses)?;
            poses.iter_mut().for_each(|pose| pose.position.y += 0.01);
            engine.set_world_poses(&entities, &poses)?;
            let pace = if step < LAP / 2 { 2.0 } else { -2.0 };
            assert!(engine.character_mut(walker)?.walk(Vec3::new(pace, 0.0, 1.0), 1.0 / 60.0)?.hit_wall());
            engine.update(1.0 / 60.0)?;
            events += engine.events().len();
        }
        Ok((events, hits))
    };

    // Buffers reach their size in the first laps.
    (0..4).try_for_each(|_| lap().map(drop))?;
    let region = Region::new(ALLOCATOR);
    let (events, hits) = lap()?;
    let change = region.change();
    assert!(events > 200 && hits > 2 * LAP, "only {events} events and {hits} hits");
    assert_eq!((change.allocations, change.reallocations), (0, 0));
    Ok(())
}
