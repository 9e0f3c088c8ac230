//! The referee against figures from plain geometry: it accepts true answers, and refuses each kind of error.

use std::sync::Arc;

use physics_design::glam::{Quat, Vec3, vec3};
use physics_design::{Geometry, HeightField, Pose, ShapeHit, ShapeId, ShapePenetration, TriangleId};
use physics_differential::Verdict;
use physics_differential::oracle::{Body, Judge, Target, Tolerance, gap_is_at_least};

const BALL: Geometry = Geometry::Sphere { radius: 0.5 };
const CUBE: Geometry = Geometry::Cuboid { half_extents: Vec3::splat(0.5) };
const POINT: Geometry = Geometry::Sphere { radius: 0.0 };
const ID: ShapeId = ShapeId::new(0, 0);

/// Judges an answer about `query` at `position` and a unit cube at the origin.
fn by_the_cube(query: &Geometry, position: Vec3, ask: impl Fn(Judge<'_>) -> Verdict) -> bool {
    let (tolerance, target) = (Tolerance::exact(&[query, &CUBE]), &Target::new(&CUBE, Pose::IDENTITY));
    ask(Judge { query: &Body::new(query, position.into()), target, tolerance }).is_ok()
}

fn tilted(normal: Vec3) -> Vec3 {
    Quat::from_rotation_z(1.5_f32.to_radians()) * normal
}

#[test]
fn gaps_and_depths_are_found_to_a_hundredth_of_a_millimetre() {
    let drum = Body::new(&Geometry::Cylinder { radius: 500.0, half_height: 500.0 }, Pose::IDENTITY);
    for (position, gap) in
        [(vec3(503.0, 504.0, 0.0), 4.5), (vec3(0.0, 7.0, 498.0), -2.5), (vec3(300.0, 0.0, 400.0), -0.5)]
    {
        let ball = Body::new(&BALL, position.into());
        assert!(
            gap_is_at_least(&ball, &drum, gap - 1e-5) && !gap_is_at_least(&ball, &drum, gap + 1e-5),
            "{gap}"
        );
    }
}

#[test]
fn a_wrong_overlap_is_refused() {
    let accepts = |x: f32, answer| by_the_cube(&BALL, Vec3::X * x, |judge| judge.overlap(answer));
    assert!(accepts(0.9999, true) && !accepts(0.9999, false));
    assert!(accepts(1.0001, false) && !accepts(1.0001, true));
    assert!(accepts(1.0, true) && accepts(1.0, false));
}

#[test]
fn a_wrong_cast_is_refused() {
    let accepts = |hit| by_the_cube(&BALL, Vec3::X * 3.0, |judge| judge.cast(-Vec3::X, 9.0, hit));
    let hit = |distance, point, normal| Some(ShapeHit::new(ID, distance, point, normal));
    let spot = Vec3::X * 0.5;
    assert!(accepts(hit(2.0, spot, Vec3::X)));
    for wrong in [
        None,
        hit(1.998, spot, Vec3::X),
        hit(2.002, spot, Vec3::X),
        hit(0.0, Vec3::X * 3.0, Vec3::X),
        hit(2.0, spot.with_y(0.1), Vec3::X),
        hit(2.0, spot, tilted(Vec3::X)),
        hit(2.0, spot, -Vec3::X),
    ] {
        assert!(!accepts(wrong), "{wrong:?}");
    }
}

#[test]
fn a_wrong_penetration_is_refused() {
    let accepts = |depth, direction, point| {
        let found = ShapePenetration::new(ID, depth, direction, point);
        by_the_cube(&CUBE, vec3(0.3, 0.29, 0.0), |judge| judge.penetration(Some(found)))
    };
    assert!(accepts(0.7, Vec3::X, Vec3::X * 0.5));
    assert!(!accepts(0.698, Vec3::X, Vec3::X * 0.5));
    assert!(!accepts(0.71, Vec3::Y, Vec3::Y * 0.5));
    assert!(!accepts(0.7, Vec3::X, vec3(0.5, -0.4, 0.0)));
}

#[test]
fn a_way_out_over_an_inner_edge_is_refused() {
    let field = HeightField::new(3, 3, vec![0.0; 9]).unwrap();
    let floor = Geometry::HeightField { field: Arc::new(field), scale: vec3(20.0, 1.0, 20.0) };
    let capsule = Geometry::Capsule { radius: 0.3, half_segment: 0.6 };
    let (target, tolerance) = (&Target::new(&floor, Pose::IDENTITY), Tolerance::exact(&[&floor]));
    // It is 0.4 m deep, and 5 cm from the edge between two cells.
    let judge = Judge { query: &Body::new(&capsule, vec3(0.05, 0.5, 4.0).into()), target, tolerance };
    let accepts = |depth, direction, point| {
        let found = ShapePenetration::new(ID, depth, direction, point);
        (0..8).any(|id| judge.penetration(Some(found.with_triangle(Some(TriangleId(id))))).is_ok())
    };
    assert!(accepts(0.4, Vec3::Y, vec3(0.05, 0.0, 4.0)));
    assert!(!accepts(0.35, Vec3::NEG_X, vec3(0.0, 0.0, 4.0)));
    assert!(!accepts(1.4, Vec3::NEG_Y, vec3(0.05, 0.0, 4.0)));
    assert!(!accepts(0.39, Vec3::Y, vec3(0.05, 0.0, 4.0)));
}

#[test]
fn a_wrong_closest_point_is_refused() {
    let from = vec3(3.5, 4.5, 0.0);
    let accepts = |hit| by_the_cube(&POINT, from, |judge| judge.closest_point(9.0, hit));
    let hit = |point: Vec3| Some(ShapeHit::new(ID, from.distance(point), point, (from - point).normalize()));
    assert!(accepts(hit(vec3(0.5, 0.5, 0.0))));
    assert!(!accepts(None) && !accepts(hit(vec3(0.5, 0.49, 0.0))) && !accepts(hit(vec3(0.51, 0.5, 0.0))));
}
