//! Rule 6: a transform that is baked into a shape.

use fastrand::Rng;

use crate::rules::samples::{add_per_kind, random_point, sample};
use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_per_kind(suite, 6, "a_transform_can_be_baked_into_a", |_| true, a_transform_can_be_baked);
}

fn a_transform_can_be_baked(subject: &Subject, kind: ShapeKind) -> Check {
    let mut rng = Rng::with_seed(6);
    let shape = sample(kind)?.with_position(Vec3::X * 0.3).with_rotation(Quat::from_rotation_x(0.4));
    let place = at(1.0, -2.0, 0.5).with_rotation(Quat::from_rotation_z(0.7));
    for scale in [Vec3::ONE, Vec3::new(2.0, 0.5, 1.5), Vec3::new(1.0, -2.0, 1.0)] {
        let (mut placed, mut baked) = (subject.engine()?, subject.engine()?);
        let transform = place.with_scale(scale);
        placed.spawn(transform, fixed(shape.clone()))?;
        baked.spawn(Transform::IDENTITY, fixed(some("the baked shape", shape.transformed(transform)?)?))?;
        let (center, mut hits) = (transform.transform_point(shape.position), 0);
        for _ in 0..40 {
            let origin = center + random_point(&mut rng, 3.0);
            let direction = center + random_point(&mut rng, 0.2) - origin;
            let [expected, got] = [placed.ray(origin, direction)?, baked.ray(origin, direction)?];
            let [expected, got] = [expected, got].map(|hit| hit.map_or(-1.0, |hit| hit.distance));
            near(format_args!("the distance from {origin} under {scale}"), got, expected, RAY_ERROR)?;
            hits += u32::from(expected > 0.0);
        }
        within("the rays that hit", hits, 5..)?;
    }
    equal("the shape under no scale", shape.transformed(place.with_scale(Vec3::X))?, None)?;
    holds("a scale of NaN is refused", shape.transformed(place.with_scale(Vec3::NAN)).is_err())
}
