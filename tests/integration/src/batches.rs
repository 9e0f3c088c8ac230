//! A batch of rays is the same as its rays one by one, on any number of threads.

use physics_core::prelude::*;

use crate::support::{TestResult, both};

#[test]
fn a_batch_gives_each_ray_its_own_hit() -> TestResult {
    for mut engine in both() {
        for index in (0..1000).step_by(2) {
            let ball = Collider::new_static().with_shape(ColliderShape::sphere(0.25));
            engine.spawn(Transform::from_xyz(index as f32, (index % 7) as f32, 0.0), ball)?;
        }
        let rays: Vec<_> =
            (0..1000).map(|x| Ray::new(Vec3::new(x as f32, 10.0, 0.0), -2.0 * Vec3::Y)).collect();
        let (physics, filter) = (engine.physics(), QueryFilter::default());
        let mut hits = physics.raycast_batch(&rays, 20.0, &filter)?;
        assert_eq!(hits.len(), rays.len());
        for (index, (hit, &ray)) in hits.iter().zip(&rays).enumerate() {
            assert_eq!(hit.map(|hit| hit.distance), (index % 2 == 0).then_some(9.75 - (index % 7) as f32));
            assert_eq!(*hit, physics.raycast(ray, 20.0, &filter)?);
        }
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| physics.raycast_batch(&rays, 20.0, &filter))?, hits);
        }
        physics.raycast_batch_into(&rays[1..2], 20.0, &filter, &mut hits)?;
        assert_eq!(hits, [None]);
    }
    Ok(())
}

#[test]
fn a_batch_with_a_bad_ray_names_the_first_and_keeps_the_buffer() {
    for engine in both() {
        let mut rays = vec![Ray::new(Vec3::ZERO, Vec3::X); 500];
        (rays[300].direction, rays[400].origin) = (Vec3::ZERO, Vec3::NAN);
        let mut hits = vec![None; 3];
        let error =
            engine.physics().raycast_batch_into(&rays, 1.0, &QueryFilter::default(), &mut hits).unwrap_err();
        assert!(error.to_string().starts_with("ray direction"), "{error}");
        assert_eq!(hits.len(), 3);
    }
}

#[test]
fn a_batch_of_several_blocks_keeps_its_order() -> TestResult {
    let [mut engine, _] = both();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let height = |index: usize| (index * 7919 % 70_001) as f32 - 1000.0;
    let poses: Vec<_> = (0..70_001).map(|index| Pose::from(Vec3::Y * height(index))).collect();
    let rays: Vec<_> = poses.iter().map(|pose| Ray::new(pose.position, Vec3::NEG_Y)).collect();
    let (physics, all, ball) = (engine.physics(), QueryFilter::default(), ColliderShape::sphere(0.5));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let hits = pool.install(|| physics.raycast_batch(&rays, f32::INFINITY, &all))?;
    let overlaps = pool.install(|| physics.overlap_shape_batch(&ball, &poses, &all))?;
    for (index, hit) in hits.iter().enumerate() {
        assert_eq!(hit.map(|hit| hit.distance), Some(height(index).max(0.0)));
        assert_eq!(overlaps.get(index).map(<[_]>::len), Some(usize::from(height(index) < 0.5)));
    }
    assert_eq!((hits.len(), overlaps.get(hits.len())), (rays.len(), None));
    Ok(())
}
