//! Batches of rays, casts and overlaps against the single queries.

use fastrand::Rng;
use physics_core::{Overlaps, TriggerMode};

use super::refused_at;
use crate::rules::samples::{random_point, random_rotation, sample};
use crate::rules::support::*;

/// The start and direction of the query with a number.
type Pattern = fn(&mut Rng, usize) -> (Vec3, Vec3);

/// From queries that have nothing in common to ones that are all the same.
const PATTERNS: [(&str, Pattern); 6] = [
    ("scattered", |rng, _| (random_point(rng, 7.0), random_point(rng, 3.0))),
    ("a_fan", |rng, _| (Vec3::new(0.3, 0.2, 0.1), random_point(rng, 1.0) * Vec3::new(1.0, 0.05, 1.0))),
    ("a_narrow_cone", |rng, _| (Vec3::X * -9.0, Vec3::X + random_point(rng, 0.08))),
    // Along the seams of the tiles, where hits tie.
    ("a_grid", |_, n| (Vec3::new((n % 17) as f32 * 0.125, -3.0, (n / 17) as f32 * 0.125), Vec3::NEG_Y)),
    ("a_huddle", |rng, _| (random_point(rng, 0.6), Vec3::Z + random_point(rng, 0.01))),
    ("repeats", |_, n| (Vec3::Y * (n % 2) as f32, Vec3::NEG_Y)),
];

pub(super) fn register(suite: &mut Suite) {
    for (name, pattern) in PATTERNS {
        suite
            .add(50, format!("rays_in_a_batch_hit_what_each_hits_alone_{name}"), move |it| rays(it, pattern));
        suite.add(50, format!("shapes_in_a_batch_find_what_each_finds_alone_{name}"), move |it| {
            shapes(it, pattern)
        });
    }
    add_cases!(suite, 50: a_bad_query_is_named_and_leaves_the_buffer_alone);
}

/// Shapes of every kind, still and moving, above a floor of tiles with its top at -6.5.
fn scene(subject: &Subject, rng: &mut Rng) -> Result<(Engine, [QueryFilter; 2]), PhysicsError> {
    let mut engine = subject.engine()?;
    let is_wanted =
        |&kind: &ShapeKind| kind != ShapeKind::Plane && engine.physics().supports(Feature::Shape(kind));
    let kinds: Vec<_> = ShapeKinds::STANDARD.iter().filter(is_wanted).collect();
    let mut last = None;
    for index in 0..300 {
        let shape = sample(kinds[index % kinds.len()])?.with_trigger(index % 5 == 0);
        let shape = shape.with_filter(CollisionFilter::new(1 << (index % 2), 0));
        let collider =
            if index % 3 == 0 { kinematic(shape).with_linear_velocity(Vec3::X) } else { fixed(shape) };
        let place = Transform::from_position(random_point(rng, 5.0)).with_rotation(random_rotation(rng));
        last = Some(engine.spawn(place, collider)?);
    }
    for tile in 0..16 {
        engine.spawn(at((tile % 4) as f32, -7.0, (tile / 4) as f32), fixed(cube()))?;
    }
    engine.steps(2)?;
    let mut narrow = QueryFilter::default().with_mask(1).with_triggers(TriggerMode::Include);
    narrow.skip.extend(last);
    Ok((engine, [QueryFilter::default(), narrow]))
}

fn rays(subject: &Subject, pattern: Pattern) -> Check {
    let mut rng = Rng::with_seed(45);
    let ((engine, filters), mut hits, mut found) = (scene(subject, &mut rng)?, Vec::new(), 0);
    for (round, (count, reach)) in
        [(700, f32::INFINITY), (289, 6.0), (70, 0.0), (33, 50.0), (3, 9.0), (0, 1.0)].into_iter().enumerate()
    {
        let (physics, filter) = (engine.physics(), &filters[round % 2]);
        let rays: Vec<_> =
            (0..count).map(|n| pattern(&mut rng, n)).map(|(from, way)| Ray::new(from, way)).collect();
        physics.raycast_batch_into(&rays, reach, filter, &mut hits)?;
        equal("the number of answers", hits.len(), count)?;
        for (&ray, hit) in rays.iter().zip(&hits) {
            equal(
                format_args!("the hit of {ray:?} within {reach}"),
                *hit,
                physics.raycast(ray, reach, filter)?,
            )?;
        }
        found += hits.iter().flatten().count();
    }
    holds("many of the rays hit something", found > 100)
}

fn shapes(subject: &Subject, pattern: Pattern) -> Check {
    subject.require(Feature::ShapeQueries)?;
    let mut rng = Rng::with_seed(46);
    let ((engine, filters), mut overlaps, mut found) =
        (scene(subject, &mut rng)?, Overlaps::default(), [0; 2]);
    let (plank, large) =
        (ColliderShape::cuboid(Vec3::new(2.0, 0.2, 0.5)).with_position(Vec3::Y), ColliderShape::sphere(5.0));
    let rounds = [(ball(), 300, f32::INFINITY), (plank, 100, 4.0), (large, 40, 0.0), (cube(), 0, 1.0)];
    for (round, (shape, count, reach)) in rounds.into_iter().enumerate() {
        let (physics, filter) = (engine.physics(), &filters[round % 2]);
        let cast = |n| (random_rotation(&mut rng), pattern(&mut rng, n));
        let casts: Vec<_> =
            (0..count).map(cast).map(|(turn, (from, way))| (Pose::new(from, turn), way)).collect();
        let poses: Vec<_> = casts.iter().map(|cast| cast.0).collect();
        let hits = physics.cast_shape_batch(&shape, &casts, reach, filter)?;
        physics.overlap_shape_batch_into(&shape, &poses, filter, &mut overlaps)?;
        equal("the numbers of answers", [hits.len(), overlaps.len()], [count; 2])?;
        for ((&(pose, way), hit), shapes) in casts.iter().zip(hits).zip(overlaps.iter()) {
            equal(
                format_args!("the hit from {pose:?}"),
                hit,
                physics.cast_shape(&shape, pose, way, reach, filter)?,
            )?;
            equal(
                format_args!("the shapes at {pose:?}"),
                shapes,
                physics.overlap_shape(&shape, pose, filter)?,
            )?;
            found = [found[0] + usize::from(hit.is_some()), found[1] + shapes.len()];
        }
    }
    holds("many of the casts and overlaps find something", found[0] > 100 && found[1] > 100)
}

fn a_bad_query_is_named_and_leaves_the_buffer_alone(subject: &Subject) -> Check {
    subject.require(Feature::ShapeQueries)?;
    let (mut engine, all) = (subject.engine()?, QueryFilter::default());
    engine.spawn(Transform::IDENTITY, fixed(ball()))?;
    let (physics, mut casts, mut poses) =
        (engine.physics(), [(Pose::IDENTITY, Vec3::X); 90], [Pose::IDENTITY; 90]);
    let mut hits = physics.cast_shape_batch(&ball(), &casts[..2], 1.0, &all)?;
    let mut overlaps = physics.overlap_shape_batch(&ball(), &poses[..2], &all)?;
    let before = (hits.clone(), overlaps.clone());
    (casts[70].1, casts[80].0.position, poses[89].position) = (Vec3::ZERO, Vec3::NAN, Vec3::INFINITY);
    refused_at(physics.cast_shape_batch_into(&ball(), &casts, 1.0, &all, &mut hits), 70, "direction")?;
    refused_at(physics.overlap_shape_batch_into(&ball(), &poses, &all, &mut overlaps), 89, "position")?;
    equal("the buffers", (hits, overlaps), before)?;
    holds(
        "a plane is refused, even for no pose",
        physics.overlap_shape_batch(&ColliderShape::plane(), &[], &all).is_err(),
    )
}
