//! Engines on rayon's threads, which the backends use too if this crate has the feature `parallel`.

use std::sync::mpsc::channel;
use std::time::Duration;

use physics_core::prelude::*;
use rayon::prelude::*;

use crate::dynamics::rig::*;
use crate::support::*;

fn hash_of_a_heap() -> u64 {
    let mut engine = rapier();
    engine.put(Vec3::ZERO, floor(Material::default()));
    for index in 0..24 {
        engine.put(Vec3::new((index % 3) as f32 * 0.9, 0.6 + index as f32 * 0.6, 0.0), body(cube()));
    }
    engine.run(1.5);
    engine.state_hash()
}

#[test]
fn engines_that_step_on_every_worker_of_a_pool_give_what_one_gives_alone() {
    let (done, hashes) = channel::<Vec<u64>>();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.spawn(move || done.send((0..4).into_par_iter().map(|_| hash_of_a_heap()).collect()).unwrap());
    let hashes = hashes.recv_timeout(Duration::from_secs(120)).expect("the workers wait for each other");
    assert_eq!(hashes, [hash_of_a_heap(); 4]);
}

/// The events and the hash after each step, and the answers of batches at the end. The crowd is large enough for
/// every part of a step to be shared among threads.
fn story_of_a_crowd(mut engine: Engine) -> Result<impl PartialEq + Send, PhysicsError> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || Vec3::new(rng.f32() * 250.0, rng.f32() * 3.0, rng.f32() * 250.0);
    let (mut movers, mut positions, mut story) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..22_000 {
        let shape =
            if index % 3 == 0 { cube() } else { ColliderShape::sphere(0.7) }.with_trigger(index % 4 == 0);
        let (at, kind) =
            (point(), if index % 11 == 0 { ColliderKind::Static } else { ColliderKind::Kinematic });
        movers.push(engine.spawn(Transform::from_position(at), Collider::new(kind).with_shape(shape))?);
        positions.push(at);
    }
    for step in 0..4 {
        // The last two steps have an entry in the middle that is not plain.
        if step == 2 {
            engine.collider_mut(movers[19_001])?.move_to(Vec3::ZERO, Quat::IDENTITY)?;
        } else if step == 3 {
            engine.set_parent(movers[3001], Some(movers[7]))?;
        }
        for (index, position) in positions.iter_mut().enumerate() {
            *position += if index % 8 == step { point() / 200.0 } else { Vec3::X * 0.02 };
        }
        engine.set_positions(&movers, &positions)?;
        engine.step()?;
        assert!(engine.events().len() > 100, "only {} events", engine.events().len());
        story.push((engine.events().to_vec(), engine.state_hash()));
    }
    let (physics, all, poses) =
        (engine.physics(), QueryFilter::default(), [(); 600].map(|()| Pose::from(point())));
    let hits = physics.cast_shape_batch(&cube(), &poses.map(|pose| (pose, Vec3::X)), 9.0, &all)?;
    Ok((story, hits, physics.overlap_shape_batch(&cube(), &poses, &all)?))
}

#[test]
fn a_large_crowd_has_the_same_events_and_hashes_on_any_number_of_threads() -> TestResult {
    let on = |threads, engine| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| story_of_a_crowd(engine))
    };
    let alone = on(1, lite())?;
    assert!(on(2, lite())? == alone, "lite on 2 threads");
    assert!(on(5, rapier())? == alone, "rapier on 5 threads");
    Ok(())
}

/// Enough fast, rolling and jointed bodies on a mesh for every pass to be shared.
fn hash_of_debris() -> u64 {
    let mut engine = rapier();
    let corners =
        (0..400).map(|it| Vec3::new((it % 20) as f32, 0.1 * (it as f32).sin(), (it / 20) as f32) * 1.5);
    let cells =
        (0..380).filter(|it| it % 20 < 19).flat_map(|it| [[it, it + 20, it + 1], [it + 1, it + 20, it + 21]]);
    let ground =
        ColliderShape::triangle_mesh(corners.collect::<Vec<_>>(), cells.collect::<Vec<_>>()).unwrap();
    engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground));
    let wedge =
        ColliderShape::convex_hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| it * 0.5)).unwrap();
    let shapes = [
        ColliderShape::sphere(0.3),
        ColliderShape::capsule(0.2, 0.4),
        ColliderShape::cuboid(Vec3::splat(0.5)),
        wedge,
    ];
    for index in 0..1100 {
        let at = Vec3::new((index % 34) as f32 * 0.65 + 3.0, 1.0, (index / 34) as f32 * 0.65 + 3.0);
        let velocity = Vec3::new((index as f32).sin(), -5.0, (index as f32).cos());
        engine.put(at, body(shapes[index % 4].clone()).with_linear_velocity(velocity));
    }
    engine.run(0.3);
    engine.state_hash()
}

#[test]
fn a_large_step_gives_the_same_on_one_thread_and_on_several() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(hash_of_debris)
    };
    assert_eq!([on(1), on(3)], [hash_of_debris(); 2]);
}
