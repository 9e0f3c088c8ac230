//! Rule 17: every form of query.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 17:
        rays_come_as_closest_any_and_all,
        casts_come_as_closest_any_and_all,
        a_ray_hits_a_mesh_once,
        a_ray_between_two_points_ends_at_the_second,
        a_ray_against_one_entity_takes_the_pose_given,
        overlaps_and_penetrations_list_every_shape,
        the_query_shapes_offset_counts,
    );
    add_per_kind(suite, 17, "points_and_spheres_find_the_true_form_of_a", |_| true, finds_the_true_form);
    add_per_kind(suite, 17, "cast_spheres_stop_at_a", |_| true, cast_spheres_stop);
    for query in ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex()) {
        add_per_kind(
            suite,
            17,
            &format!("a_{query}_as_query_meets_a"),
            |_| true,
            move |subject, kind| query_meets(subject, query, kind),
        );
    }
}

fn all() -> QueryFilter {
    QueryFilter::default()
}

/// 300 cubes at x = 2, 4, 6 and so on, two to a collider and made in no order. Returns their shapes by x.
fn row(engine: &mut Engine) -> Result<Vec<ShapeId>, PhysicsError> {
    let mut order = (0..150).collect::<Vec<usize>>();
    Rng::with_seed(17).shuffle(&mut order);
    let mut shapes = vec![Vec::new(); 150];
    for index in order {
        let collider = fixed(cube()).with_shape(cube().with_position(Vec3::X * 2.0));
        let entity = engine.spawn(at(2.0 + 4.0 * index as f32, 0.0, 0.0), collider)?;
        shapes[index] = engine.collider(entity)?.shapes();
    }
    Ok(shapes.concat())
}

/// Checks the three forms of a query along [`row`] that first hits at `first` metres.
fn forms_agree(
    shapes: &[ShapeId],
    first: f32,
    ask: impl Fn(f32) -> Result<(Option<Hit>, bool, Vec<Hit>), PhysicsError>,
) -> Check {
    for (reach, count) in [(first - 0.05, 0), (first + 0.05, 1), (first + 5.0, 3), (f32::INFINITY, 300)] {
        let (closest, any, hits) = ask(reach)?;
        equal(
            format_args!("the closest within {reach} m"),
            closest.map(|hit| hit.shape),
            shapes[..count].first().copied(),
        )?;
        equal(format_args!("whether there is any within {reach} m"), any, count > 0)?;
        equal(
            format_args!("all within {reach} m"),
            hits.iter().map(|hit| hit.shape).collect::<Vec<_>>(),
            &shapes[..count],
        )?;
        for (index, hit) in hits.iter().enumerate() {
            near(format_args!("distance {index}"), hit.distance, first + 2.0 * index as f32, QUERY_ERROR)?;
        }
    }
    Ok(())
}

fn rays_come_as_closest_any_and_all(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let shapes = row(&mut engine)?;
    let (physics, ray) = (engine.physics(), Ray::new(Vec3::ZERO, Vec3::X));
    forms_agree(&shapes, 1.5, |reach| {
        let mut reused = physics.raycast_all(ray, 9.0, &all())?;
        physics.raycast_all_into(ray, reach, &all(), &mut reused)?;
        Ok((physics.raycast(ray, reach, &all())?, physics.raycast_any(ray, reach, &all())?, reused))
    })
}

fn casts_come_as_closest_any_and_all(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let shapes = row(&mut engine)?;
    let (physics, start) = (engine.physics(), Vec3::ZERO);
    forms_agree(&shapes, 1.0, |reach| {
        Ok((
            physics.cast_shape(&ball(), start, Vec3::X, reach, &all())?,
            physics.cast_shape_any(&ball(), start, Vec3::X, reach, &all())?,
            physics.cast_shape_all(&ball(), start, Vec3::X, reach, &all())?,
        ))
    })
}

fn a_ray_hits_a_mesh_once(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(sample(ShapeKind::TriangleMesh)?))?;
    let hits = engine.physics().raycast_all(Ray::new(Vec3::Y * 2.0, Vec3::NEG_Y), 9.0, &all())?;
    near("the distance", only("the hits through top and bottom", &hits)?.distance, 1.5, RAY_ERROR)
}

fn a_ray_between_two_points_ends_at_the_second(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    let between = |to: f32| engine.physics().raycast_between(Vec3::X * 4.0, Vec3::X * to, &all());
    equal("a line that ends short", between(0.51)?, None)?;
    near("the distance on one that ends inside", some("its hit", between(0.49)?)?.distance, 3.5, RAY_ERROR)
}

fn a_ray_against_one_entity_takes_the_pose_given(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let actual = at(50.0, 3.0, 0.0).with_rotation(Quat::from_rotation_x(1.0)).with_scale(Vec3::splat(2.0));
    let target = engine.spawn(actual, kinematic(cube().with_position(Vec3::X)))?;
    engine.spawn(at(0.0, 0.0, -7.0), fixed(cube()))?;
    engine.spawn(actual.with_scale(Vec3::splat(20.0)), fixed(cube()))?;
    let (ray, past) =
        (Ray::new(Vec3::Z * -10.0, Vec3::Z), Pose::new(Vec3::ZERO, Quat::from_rotation_y(FRAC_PI_2)));
    let hit = some("the hit", engine.physics().raycast_entity(target, past, ray, 20.0, &all())?)?;
    equal("the entity", hit.entity, target)?;
    near("the point", hit.point, Vec3::Z * -3.0, RAY_ERROR)?;
    near("the normal", hit.normal, Vec3::NEG_Z, ONE_DEGREE)?;
    equal(
        "the hit at another pose",
        engine.physics().raycast_entity(target, Vec3::ZERO, ray, 20.0, &all())?,
        None,
    )?;
    equal("the entity's own transform", engine.transform(target)?, actual)
}

fn overlaps_and_penetrations_list_every_shape(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mut shapes = row(&mut engine)?;
    let (physics, rail) = (engine.physics(), ColliderShape::cuboid(Vec3::new(1300.0, 1.0, 1.0)));
    let found =
        physics.overlap_shape(&rail, Vec3::Y * 0.9, &all())?.iter().map(|it| it.shape).collect::<Vec<_>>();
    let deepest = physics.penetrations(&ColliderShape::sphere(0.8), Vec3::X * 3.1, &all())?;
    equal(
        "the shapes penetrated",
        deepest.iter().map(|it| it.shape).collect::<Vec<_>>(),
        [shapes[1], shapes[0]],
    )?;
    let closest = physics.closest_point(Vec3::new(6.4, 3.0, 0.0), f32::INFINITY, &all())?;
    equal("the closest shape", closest.map(|hit| hit.shape), Some(shapes[2]))?;
    equal("the closest within 2.4 m", physics.closest_point(Vec3::new(6.4, 3.0, 0.0), 2.4, &all())?, None)?;
    shapes.sort();
    equal("the shapes overlapped", found, shapes)
}

fn the_query_shapes_offset_counts(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    let (shape, pose) =
        (ball().with_position(Vec3::X * 2.0), Pose::new(Vec3::Y * 3.0, Quat::from_rotation_z(FRAC_PI_2)));
    let hit = some("the hit", engine.physics().cast_shape(&shape, pose, Vec3::NEG_Y, 9.0, &all())?)?;
    near("its distance", hit.distance, 4.0, QUERY_ERROR)
}

fn finds_the_true_form(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(17), subject.engine()?);
    let placed = Placed::at_random(kind, &mut rng);
    engine.spawn(placed.pose.into(), fixed(sample(kind)?))?;
    let (physics, probe) = (engine.physics(), ColliderShape::sphere(0.3));
    for _ in 0..200 {
        let point = placed.pose.position + random_point(&mut rng, 0.8);
        let (distance, what) = (placed.distance(point), format!("{point} and {placed:?}"));
        let closest = some("the closest point", physics.closest_point(point, 9.0, &all())?)?;
        near(format_args!("the distance between {what}"), closest.distance, distance.max(0.0), QUERY_ERROR)?;
        near("the closest point's distance", closest.point.distance(point), distance.max(0.0), QUERY_ERROR)?;
        near("its distance from the shape", placed.distance(closest.point), distance.min(0.0), QUERY_ERROR)?;
        near("the end of its normal", closest.point + closest.normal * closest.distance, point, QUERY_ERROR)?;
        if distance.abs() > QUERY_ERROR {
            let count = physics.overlap_point(point, &all())?.len();
            equal(format_args!("the point overlaps of {what}"), count, usize::from(distance < 0.0))?;
        }
        if (distance - 0.3).abs() > QUERY_ERROR {
            let (count, found) = (usize::from(distance < 0.3), physics.penetrations(&probe, point, &all())?);
            equal(
                format_args!("the sphere overlaps of {what}"),
                physics.overlap_shape(&probe, point, &all())?.len(),
                count,
            )?;
            equal(format_args!("the penetrations of {what}"), found.len(), count)?;
            for found in found {
                near(format_args!("the depth of {what}"), found.depth, 0.3 - distance, QUERY_ERROR)?;
                // Leaving one triangle of a mesh may lead into another.
                if kind != ShapeKind::TriangleMesh {
                    let moved = placed.distance(point + found.direction * found.depth);
                    near(format_args!("the distance after parting {what}"), moved, 0.3, QUERY_ERROR)?;
                }
            }
        }
    }
    Ok(())
}

fn cast_spheres_stop(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(17), subject.engine()?);
    let placed = Placed::at_random(kind, &mut rng);
    engine.spawn(placed.pose.into(), fixed(sample(kind)?))?;
    let mut hits = 0;
    for _ in 0..200 {
        let origin = placed.pose.position + random_point(&mut rng, 3.0);
        let direction = (placed.pose.position + random_point(&mut rng, 1.0) - origin).normalize();
        let hit =
            engine.physics().cast_shape(&ColliderShape::sphere(0.3), origin, direction, 20.0, &all())?;
        // A true answer lies between those for a slightly larger and a slightly smaller sphere.
        let [earliest, latest] = [0.3 + QUERY_ERROR, 0.3 - QUERY_ERROR].map(|radius| {
            placed.trace(origin, direction, radius).map_or(f32::INFINITY, |(distance, _)| distance)
        });
        let what = format!("the cast from {origin} along {direction} at {placed:?}");
        within(
            format_args!("the distance of {what}"),
            hit.map_or(f32::INFINITY, |hit| hit.distance),
            earliest..=latest,
        )?;
        if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
            near(
                format_args!("the point of {what}, from the shape"),
                placed.distance(hit.point),
                0.0,
                QUERY_ERROR,
            )?;
            let center = origin + direction * hit.distance;
            near(
                format_args!("the end of the normal of {what}"),
                hit.point + hit.normal * 0.3,
                center,
                2.0 * QUERY_ERROR,
            )?;
            hits += 1;
        }
    }
    within("the casts that hit", hits, 20..)
}

fn query_meets(subject: &Subject, query: ShapeKind, kind: ShapeKind) -> Check {
    let frame = Pose::new(Vec3::new(-2.0, 1.0, 4.0), Quat::from_scaled_axis(Vec3::new(-0.7, 0.2, 0.5)));
    let (mut engine, shape, up) = (subject.engine()?, sample(query)?, frame.rotation * Vec3::Y);
    let entity = engine.spawn(frame.into(), fixed(sample(kind)?))?;
    let (physics, above) = (engine.physics(), |gap: f32| frame * Pose::from(Vec3::Y * (1.0 + gap)));
    let hit = some("the cast's hit", physics.cast_shape(&shape, above(2.0), -up, 9.0, &all())?)?;
    equal(
        "its entity, and whether it names a triangle",
        (hit.entity, hit.triangle.is_some()),
        (entity, kind >= ShapeKind::TriangleMesh),
    )?;
    near("its distance", hit.distance, 2.0, QUERY_ERROR)?;
    near("the height of its point", frame.inverse_transform_point(hit.point).y, 0.5, QUERY_ERROR)?;
    within("how its normal faces the cast", hit.normal.dot(up), 0.4..1.001)?;
    equal("a cast away from it", physics.cast_shape(&shape, above(0.02), up, 9.0, &all())?, None)?;
    for (gap, count) in [(0.02, 0), (-0.02, 1)] {
        equal(
            format_args!("the overlaps at {gap} m"),
            physics.overlap_shape(&shape, above(gap), &all())?.len(),
            count,
        )?;
    }
    let found = only("the penetrations at -0.1 m", &physics.penetrations(&shape, above(-0.1), &all())?)?;
    near("the depth", found.depth, 0.1, QUERY_ERROR)?;
    within("how the direction points up", found.direction.dot(up), 0.95..1.001)
}
