//! The queries that fill the caller's buffer replace what it held, and keep its memory.

use physics_core::prelude::*;

use crate::support::*;

/// Runs `query` twice on one roomy buffer, and returns what the second run left there.
fn refill<T>(mut query: impl FnMut(&mut Vec<T>) -> TestResult) -> Vec<T> {
    let mut buffer = Vec::with_capacity(16);
    let memory = buffer.as_ptr();
    (0..2).for_each(|_| query(&mut buffer).unwrap());
    assert_eq!(buffer.as_ptr(), memory);
    buffer
}

#[test]
fn a_query_refills_its_buffer() -> TestResult {
    for mut engine in both() {
        let ball = Collider::new_static().with_shape(ColliderShape::sphere(1.0));
        let [near, far] =
            [3.0, 7.0].map(|x| engine.spawn(Transform::from_xyz(x, 0.0, 0.0), ball.clone()).unwrap());
        let (physics, all, probe) = (engine.physics(), QueryFilter::default(), ColliderShape::sphere(0.5));

        let hits = refill(|hits| physics.cast_shape_all_into(&probe, Vec3::ZERO, Vec3::X, 10.0, &all, hits));
        assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [near, far]);
        assert_near(hits[1].distance, 5.5, 1e-4);

        let shapes = refill(|shapes| physics.overlap_point_into(Vec3::X * 7.5, &all, shapes));
        assert_eq!(shapes.iter().map(|shape| shape.entity).collect::<Vec<_>>(), [far]);

        let depths = refill(|depths| physics.penetrations_into(&probe, Vec3::X * 2.0, &all, depths));
        assert_eq!(depths.iter().map(|found| found.entity).collect::<Vec<_>>(), [near]);
        assert_near(depths[0].depth, 0.5, 1e-4);
    }
    Ok(())
}

#[test]
fn contact_points_refill_their_buffer() -> TestResult {
    let mut engine = rapier();
    let ground =
        engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.5));
    let ball = engine.spawn(Transform::from_xyz(2.0, 0.5, 0.0), ball)?;
    (0..5).try_for_each(|_| engine.step())?;
    let [a, b] = [ground, ball].map(|it| engine.collider(it).unwrap().shapes().into_iter().next().unwrap());
    let points = refill(|points| engine.physics().contact_points_into(a, b, points));
    assert_eq!(points.len(), 1);
    assert_near_vec(points[0].point, Vec3::X * 2.0, 0.01);
    Ok(())
}
