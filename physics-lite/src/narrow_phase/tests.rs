//! Figures from plain geometry. The package `physics-differential` checks random poses of every pair.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};
use std::sync::Arc;

use physics_design::glam::{Quat, Vec3, vec3};
use physics_design::{ConvexHull, Geometry, Pose};

use super::*;

const BALL: Geometry = Geometry::Sphere { radius: 0.5 };
const CUBE: Geometry = Geometry::Cuboid { half_extents: Vec3::splat(0.5) };
const CAPSULE: Geometry = Geometry::Capsule { radius: 0.25, half_segment: 0.25 };
const CYLINDER: Geometry = Geometry::Cylinder { radius: 0.5, half_height: 0.5 };
const CONE: Geometry = Geometry::Cone { radius: 0.5, half_height: 0.5 };

/// One of each kind, reaching 0.5 up and down its Y axis.
fn kinds() -> [Geometry; 6] {
    let faces = vec![[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2], [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]];
    let corners = vec![Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z];
    let hull = Arc::new(ConvexHull::from_surface(corners, faces).unwrap());
    [BALL, CUBE, CAPSULE, CYLINDER, CONE, Geometry::ConvexHull { hull, scale: vec3(-0.4, 0.5, 0.3) }]
}

fn convex(geometry: &Geometry, pose: impl Into<Pose>) -> Convex<'_> {
    Convex::new(geometry, pose.into()).unwrap()
}

fn solid(geometry: &Geometry, pose: impl Into<Pose>) -> Piece<'_> {
    Piece::solid(geometry, pose.into()).unwrap()
}

#[track_caller]
fn assert_near(actual: f64, expected: f32) {
    assert!((actual - f64::from(expected)).abs() < 1e-5, "{actual} is not {expected}");
}

#[test]
fn casts_give_the_check_figures() {
    let (start, target) = (Vec3::X * 3.0, solid(&CUBE, Vec3::X));
    assert_near(cast(&convex(&BALL, start), -Vec3::X, 9.0, &target).unwrap().distance, 1.0);
    let turned = convex(&CUBE, Pose::new(start, Quat::from_rotation_y(FRAC_PI_4)));
    let hit = cast(&turned, -Vec3::X, f32::INFINITY, &target).unwrap();
    assert_near(hit.distance, 1.5 - SQRT_2 / 2.0);
    assert_eq!(hit.normal, Vec3::X);
}

#[test]
fn stacked_shapes_of_all_kinds_touch_at_one_metre() {
    for (upper, lower) in kinds().iter().flat_map(|upper| kinds().map(|lower| (upper, lower))) {
        let piece = solid(&lower, Vec3::ZERO);
        let at = |height: f32| convex(upper, Vec3::Y * height);
        for (height, expected) in [(0.0, true), (0.999, true), (1.0, true), (1.001, false)] {
            let pose = Pose::from(Vec3::Y * height);
            assert_eq!(overlap(&at(height), &piece), expected, "{upper:?} {lower:?} {height}");
            assert_eq!(solids_overlap(upper, pose, &lower, Pose::IDENTITY), expected);
            assert_eq!(solids_overlap(&lower, Pose::IDENTITY, upper, pose), expected);
            assert_eq!(penetration(&at(height), &piece).is_some(), expected);
        }
        let hit = cast(&at(3.0), -Vec3::Y, 2.0, &piece).unwrap();
        assert_near(hit.distance, 2.0);
        assert_near(hit.point.y.into(), 0.5);
        assert_eq!(cast(&at(3.0), -Vec3::Y, 1.999, &piece), None);
        assert_eq!(cast(&at(3.0), Vec3::X, f32::INFINITY, &piece), None);
        let inside = Contact { distance: 0.0, point: Vec3::Y * 0.9, normal: -Vec3::X };
        assert_eq!(cast(&at(0.9), Vec3::X, 0.0, &piece), Some(inside));
    }
}

#[test]
fn every_kind_leaves_a_floor_straight_up() {
    let slab = Geometry::Cuboid { half_extents: Vec3::splat(500.0) };
    let disc = Geometry::Cylinder { radius: 500.0, half_height: 500.0 };
    let triangle = [vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), Vec3::Z];
    let floors = [
        solid(&Geometry::Plane, Vec3::ZERO),
        solid(&slab, Vec3::Y * -500.0),
        solid(&disc, Vec3::Y * -500.0),
        MeshFrame::new(Pose::IDENTITY, Vec3::splat(-500.0)).triangle(triangle),
    ];
    for shape in &kinds() {
        for floor in &floors {
            let found = penetration(&convex(shape, vec3(3.0, 0.125, 7.0)), floor).unwrap();
            assert_near(found.distance, 0.375);
            assert_near(found.point.y.into(), 0.0);
            assert_eq!(found.normal, Vec3::Y, "{shape:?} {floor:?}");
        }
    }
}

#[test]
fn concentric_shapes_part_by_their_least_width() {
    let tall = Geometry::Cylinder { radius: 0.5, half_height: 3.0 };
    for (a, b, depth) in
        [(&BALL, &BALL, 1.0), (&CUBE, &CUBE, 1.0), (&CAPSULE, &CAPSULE, 0.5), (&tall, &tall, 1.0)]
    {
        let pose = Pose::new(Vec3::ONE, Quat::from_scaled_axis(vec3(0.4, 0.5, 0.6)));
        assert_near(penetration(&convex(a, pose), &solid(b, pose)).unwrap().distance, depth);
    }
    let lying = convex(&CAPSULE, Pose::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2)));
    assert_eq!(penetration(&lying, &solid(&CAPSULE, Vec3::ZERO)).unwrap().normal.abs(), Vec3::Z);
}

#[test]
fn a_capsule_cast_onto_a_seam_gets_exactly_up() {
    let frame = MeshFrame::new(Pose::new(Vec3::ZERO, Quat::from_rotation_y(0.3)), vec3(3.0, 1.0, -3.0));
    let halves =
        [[-Vec3::X, Vec3::X, Vec3::Z], [-Vec3::X, Vec3::X, -Vec3::Z]].map(|half| frame.triangle(half));
    for step in -200..200 {
        let shape = convex(&CAPSULE, vec3(0.0, 90.0, step as f32 * 1e-5));
        let hits = halves.iter().filter_map(|half| cast(&shape, -Vec3::Y, 100.0, half));
        assert_eq!(hits.min_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap().normal, Vec3::Y);
    }
}

#[test]
fn points_find_faces_rims_and_tips() {
    let cases = [
        (&CYLINDER, vec3(3.5, 4.5, 0.0), vec3(0.5, 0.5, 0.0)),
        (&CYLINDER, vec3(0.2, -4.0, 0.0), vec3(0.2, -0.5, 0.0)),
        (&CONE, vec3(0.0, 2.0, 0.1), vec3(0.0, 0.5, 0.0)),
        (&CONE, vec3(2.25, 1.0, 0.0), vec3(0.25, 0.0, 0.0)),
        (&CONE, vec3(3.0, -0.4, 0.0), vec3(0.5, -0.5, 0.0)),
        (&CUBE, vec3(2.0, 0.1, -2.0), vec3(0.5, 0.1, -0.5)),
        (&kinds()[5], vec3(-3.0, 0.0, 0.0), vec3(-0.4, 0.0, 0.0)),
    ];
    for (geometry, point, expected) in cases {
        let piece = solid(geometry, Vec3::ZERO);
        let found = closest_point(point, &piece);
        assert!(found.point.abs_diff_eq(expected, 1e-6), "{geometry:?} {found:?}");
        assert_near(found.distance, point.distance(expected));
        assert!(contains_point(expected * 0.99, &piece) && !contains_point(expected * 1.01, &piece));
        assert_eq!(closest_point(expected * 0.99, &piece).distance, 0.0);
    }
}

#[test]
fn bounds_are_tight_in_the_world_and_in_a_mesh() {
    let shape = convex(&CAPSULE, Vec3::X);
    let world = MeshFrame::new(Pose::IDENTITY, Vec3::ONE);
    assert!(world.bounds_of(&shape).max.abs_diff_eq(vec3(1.25, 0.5, 0.25), 1e-5));
    let frame = MeshFrame::new(Pose::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2)), vec3(2.0, -1.0, 1.0));
    assert!(frame.bounds_of(&shape).min.abs_diff_eq(vec3(-0.25, 0.75, -0.25), 1e-5));
    assert!(frame.local_vector(Vec3::Y).abs_diff_eq(Vec3::X * 0.5, 1e-6));
}
