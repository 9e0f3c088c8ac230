//! At the limits of size and position no tolerance is promised, but no query may panic or give a broken number.

use physics_design::glam::Vec3;
use physics_design::limits::{MAX_COORDINATE, MAX_SIZE, MIN_SIZE};
use physics_design::{Geometry, Pose, RayCast, ShapeCast, ShapeKinds};
use physics_differential::cases::{Encounter, direction, rotation, sized_geometry};
use physics_differential::check;
use proptest::prelude::*;

use crate::stage::{ALL, on_both};

fn shape(is_query: bool) -> impl Strategy<Value = (Geometry, Pose)> {
    let kinds: Vec<_> = ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex() || !is_query).collect();
    let length =
        || prop_oneof![Just(2.0 * MIN_SIZE), Just(MAX_SIZE), (-5.0_f32..7.0).prop_map(|by| 10_f32.powf(by))];
    let size =
        prop_oneof![length().prop_map(Vec3::splat), [length(), length(), length()].prop_map(Vec3::from)];
    let position = prop_oneof![
        Just(Vec3::ZERO),
        (direction(), length()).prop_map(|(along, far)| along * far.min(MAX_COORDINATE))
    ];
    let pose = (position, rotation()).prop_map(|(position, rotation)| Pose::new(position, rotation));
    (sized_geometry(prop::sample::select(kinds), size), pose)
}

#[test]
fn answers_stay_finite_with_unit_normals() {
    check(
        "extremes",
        3000,
        (shape(true), shape(false), direction()),
        |((query, pose), (target, at), direction)| {
            let case = Encounter::new(query, pose, target, at, direction);
            on_both(&case, |stage| {
                let hits = [
                    stage.world.raycast(&RayCast::new(pose.position, direction, f32::INFINITY), &ALL),
                    stage
                        .queries()
                        .cast_shape(&ShapeCast::new(&case.query, pose, direction, f32::INFINITY), &ALL),
                    stage.queries().closest_point(pose.position, f32::INFINITY, &ALL),
                ];
                let mut answers: Vec<_> =
                    hits.iter().flatten().map(|hit| (hit.distance, hit.point, hit.normal)).collect();
                stage.queries().penetrations(&case.query, pose, &ALL, &mut |found| {
                    answers.push((found.depth, found.point, found.direction));
                });
                let is_sound = |&(length, point, normal): &(f32, Vec3, Vec3)| {
                    (0.0..=f32::MAX).contains(&length) && point.is_finite() && normal.is_normalized()
                };
                if answers.iter().all(is_sound) { Ok(()) } else { Err(format!("it gave {answers:?}")) }
            })
        },
    );
}
