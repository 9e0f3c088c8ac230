//! Rule 20: figures that can be worked out by hand.

use std::f32::consts::FRAC_PI_4;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 20:
        a_slanted_ray_meets_the_unit_cube,
        a_cast_sphere_travels_one_metre,
        a_cast_cube_leads_with_its_edge,
    );
}

fn a_slanted_ray_meets_the_unit_cube(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    let hit = some("the hit", engine.ray(Vec3::splat(3.0), Vec3::new(-1.0, -1.25, -1.0))?)?;
    near("the distance", hit.distance, 4.718, RAY_ERROR)?;
    near("the point", hit.point, Vec3::new(0.5, -0.125, 0.5), RAY_ERROR)?;
    near("the normal", hit.normal, Vec3::X, ONE_DEGREE)
}

fn a_cast_sphere_travels_one_metre(subject: &Subject) -> Check {
    cast_at_two_cubes(subject, &ball(), Quat::IDENTITY, 1.0)
}

fn a_cast_cube_leads_with_its_edge(subject: &Subject) -> Check {
    cast_at_two_cubes(subject, &cube(), Quat::from_rotation_y(FRAC_PI_4), 0.7929)
}

fn cast_at_two_cubes(subject: &Subject, shape: &ColliderShape, rotation: Quat, distance: f32) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    let nearer = engine.spawn(at(1.0, 0.0, 0.0), fixed(cube()))?;
    let start = Pose::new(Vec3::X * 3.0, rotation);
    let hit = engine.physics().cast_shape(shape, start, Vec3::NEG_X, 10.0, &QueryFilter::default())?;
    let hit = some("the hit", hit)?;
    equal("the entity", hit.entity, nearer)?;
    near("the distance", hit.distance, distance, QUERY_ERROR)?;
    near("the point's x", hit.point.x, 1.5, QUERY_ERROR)?;
    near("the normal", hit.normal, Vec3::X, ONE_DEGREE)
}
