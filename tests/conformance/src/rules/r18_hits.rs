//! Rule 18: what a hit says.

use fastrand::Rng;

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 18:
        a_rays_direction_may_have_any_length,
        a_casts_direction_may_have_any_length,
        a_cast_that_starts_inside_hits_at_once,
        rays_at_equal_distances_go_to_the_lower_shape_id,
        casts_at_equal_distances_go_to_the_lower_shape_id,
        an_endless_ray_finds_what_is_far_away,
    );
    let is_solid = |kind| kind < ShapeKind::TriangleMesh;
    add_per_kind(suite, 18, "a_ray_hits_at_once_from_inside_a", is_solid, starts_inside);
    add_per_kind(
        suite,
        18,
        "rays_do_not_leak_through_a",
        |kind| kind >= ShapeKind::TriangleMesh,
        do_not_leak,
    );
}

fn a_rays_direction_may_have_any_length(subject: &Subject) -> Check {
    any_length(subject, 4.0, |engine, origin, direction| engine.ray(origin, direction))
}

fn a_casts_direction_may_have_any_length(subject: &Subject) -> Check {
    any_length(subject, 3.5, cast_ball)
}

type Shot = fn(&Engine, Vec3, Vec3) -> Result<Option<Hit>, PhysicsError>;

fn cast_ball(engine: &Engine, origin: Vec3, direction: Vec3) -> Result<Option<Hit>, PhysicsError> {
    engine.physics().cast_shape(&ball(), origin, direction, f32::INFINITY, &QueryFilter::default())
}

fn any_length(subject: &Subject, distance: f32, shoot: Shot) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(at(0.0, 3.0, 4.0), fixed(ColliderShape::sphere(1.0)))?;
    let unit = Vec3::new(0.0, 0.6, 0.8);
    for length in [1e-30, 0.01, 1.0, 700.0, 1e30] {
        let hit = some("the hit", shoot(&engine, Vec3::ZERO, unit * length)?)?;
        near(
            format_args!("the distance along a direction of length {length}"),
            hit.distance,
            distance,
            QUERY_ERROR,
        )?;
        near("the normal", hit.normal, -unit, ONE_DEGREE)?;
        near("its length", hit.normal.length(), 1.0, 1e-4)?;
    }
    equal("the hit the other way", shoot(&engine, Vec3::ZERO, -unit)?, None)
}

fn hits_at_once(engine: &Engine, origin: Vec3, shoot: Shot) -> Check {
    for direction in [Vec3::Y, Vec3::NEG_Y, Vec3::new(3.0, 0.0, -4.0)] {
        let hit = some("the hit", shoot(engine, origin, direction)?)?;
        equal("its distance and point", (hit.distance, hit.point), (0.0, origin))?;
        near("its normal", hit.normal, -direction.normalize(), 1e-5)?;
    }
    Ok(())
}

fn starts_inside(subject: &Subject, kind: ShapeKind) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(sample(kind)?))?;
    hits_at_once(&engine, Vec3::new(0.1, -0.2, 0.05), |engine, origin, direction| {
        engine.ray(origin, direction)
    })
}

fn a_cast_that_starts_inside_hits_at_once(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    hits_at_once(&engine, Vec3::Y * 0.9, cast_ball)
}

fn rays_at_equal_distances_go_to_the_lower_shape_id(subject: &Subject) -> Check {
    ties(subject, |engine, origin, direction| engine.ray(origin, direction))
}

fn casts_at_equal_distances_go_to_the_lower_shape_id(subject: &Subject) -> Check {
    ties(subject, cast_ball)
}

/// Shapes come and go, so that the lowest id is neither always the oldest nor always the newest.
fn ties(subject: &Subject, shoot: Shot) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(18), subject.engine()?);
    let mut shapes = Vec::new();
    for round in 0..30 {
        while shapes.len() < 12 {
            let entity =
                engine.spawn(Transform::IDENTITY, if rng.bool() { fixed } else { kinematic }(cube()))?;
            shapes.push((engine.first_shape(entity)?, entity));
        }
        engine.steps(round % 2)?;
        for _ in 0..4 {
            shapes.sort();
            for origin in [Vec3::X * 4.0, Vec3::ZERO] {
                let hit = shoot(&engine, origin, Vec3::NEG_X)?;
                equal(
                    format_args!("the shape hit from {origin}"),
                    hit.map(|hit| hit.shape),
                    Some(shapes[0].0),
                )?;
            }
            engine.destroy_entity(shapes.remove(rng.usize(..2)).1)?;
        }
    }
    let hits =
        engine.physics().raycast_all(Ray::new(Vec3::X * 4.0, Vec3::NEG_X), 9.0, &QueryFilter::default())?;
    holds("all hits are in order of id", hits.is_sorted_by_key(|hit| hit.shape))
}

fn an_endless_ray_finds_what_is_far_away(subject: &Subject) -> Check {
    for shape in [ball(), cube()] {
        for distance in [2e3, 1e5] {
            let mut engine = subject.engine()?;
            engine.spawn(at(distance, 0.0, 0.0), fixed(shape.clone()))?;
            let hit = some("the hit", engine.ray(Vec3::ZERO, Vec3::X)?)?;
            near("its distance", hit.distance, distance - 0.5, RAY_ERROR + 1e-4 * distance)?;
            near("its normal", hit.normal, Vec3::NEG_X, ONE_DEGREE)?;
            equal("a ray that passes 5 cm above", engine.ray(Vec3::Y * 0.55, Vec3::X)?, None)?;
        }
    }
    Ok(())
}

/// Rays are aimed at every inner vertex and along every sort of edge, steeply enough that none just grazes.
fn do_not_leak(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(18), subject.engine()?);
    let (vertices, indices) = grid_mesh(10, 1.0, |x, z| ((x * 7 + z * z * 3) % 5) as f32 * 0.005);
    let shape = if kind == ShapeKind::TriangleMesh {
        ColliderShape::triangle_mesh(vertices.clone(), indices)?
    } else {
        ColliderShape::height_field(11, 11, vertices.iter().map(|vertex| vertex.y).collect(), Vec3::ONE)?
    };
    let turned =
        at(31.7, -12.3, 8.9).with_rotation(random_rotation(&mut rng)).with_scale(Vec3::new(7.3, 5.0, -6.1));
    for transform in [Transform::IDENTITY, turned] {
        let entity = engine.spawn(transform, fixed(shape.clone()))?;
        for index in (11..110).filter(|index| (1..10).contains(&(index % 11))) {
            for other in [index, index + 1, index + 11, index + 10] {
                let goal = transform.transform_point(vertices[index].lerp(vertices[other], 0.9 * rng.f32()));
                for slant in [Vec3::ZERO, random_point(&mut rng, 0.3)] {
                    let back = transform.rotation
                        * (Vec3::Y + slant).normalize()
                        * if rng.bool() { 3.0 } else { -3.0 };
                    let hit = some(
                        format_args!("a hit at {goal} from {}", goal + back),
                        engine.ray(goal + back, -back)?,
                    )?;
                    near("its distance", hit.distance, 3.0, RAY_ERROR)?;
                }
            }
        }
        engine.destroy_entity(entity)?;
    }
    Ok(())
}
