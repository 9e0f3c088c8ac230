//! Hull building, against brute force.

use std::collections::HashSet;

use fastrand::Rng;
use physics_core::prelude::*;
use physics_core::{Geometry, MeshError};

/// Checks all that makes a surface the hull of `points`: it is closed, uses only those points, and has none of
/// them above any face.
#[track_caller]
fn assert_is_hull_of(points: &[Vec3]) {
    let Geometry::ConvexHull { hull, .. } = ColliderShape::convex_hull(points).unwrap().geometry else {
        unreachable!()
    };
    let rounding = 1e-6 * points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let triangles = hull.surface().indices();
    let edges: HashSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert_eq!(edges.len(), 3 * triangles.len(), "an edge is used twice in one direction");
    assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))), "the surface is open");
    assert_eq!(2 * hull.vertices().len(), triangles.len() + 4, "the surface is no sphere");
    for vertex in hull.vertices() {
        assert!(points.iter().any(|point| point.distance(*vertex) <= rounding), "{vertex} was made up");
    }
    for plane in hull.planes() {
        let highest =
            points.iter().map(|point| point.dot(plane.normal) - plane.offset).fold(f32::MIN, f32::max);
        assert!(highest.abs() <= rounding, "the highest point is {highest} above {plane:?}");
    }
}

fn in_cube(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0))
}

#[test]
fn random_clouds_of_any_size_and_place_get_their_hull() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let size = 10_f32.powi(rng.i32(-3..4));
        let (center, on_sphere) = (in_cube(&mut rng) * size * 20.0 * rng.f32(), rng.bool());
        let point = |point: Vec3| center + size * if on_sphere { point.normalize() } else { point };
        assert_is_hull_of(&(0..rng.usize(5..120)).map(|_| point(in_cube(&mut rng))).collect::<Vec<_>>());
    }
}

#[test]
fn repeated_collinear_and_coplanar_points_get_their_hull() {
    let mut rng = Rng::with_seed(2);
    for round in 0..40 {
        let turn = if round % 2 == 0 { Quat::IDENTITY } else { Quat::from_scaled_axis(in_cube(&mut rng)) };
        assert_is_hull_of(&(0..200).map(|_| turn * (in_cube(&mut rng) * 2.0).round()).collect::<Vec<_>>());
    }
}

#[test]
fn points_without_a_volume_are_refused() {
    let mut rng = Rng::with_seed(3);
    let tilt = Quat::from_scaled_axis(Vec3::new(0.3, 0.5, 0.7));
    let sheet: Vec<Vec3> = (0..50).map(|_| tilt * in_cube(&mut rng).with_y(0.0)).collect();
    for points in [vec![], vec![Vec3::ONE; 9], vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0, Vec3::X * 3.0], sheet]
    {
        let error = ColliderShape::convex_hull(&points).unwrap_err();
        assert_eq!(error, PhysicsError::Mesh(MeshError::FlatHull { points: points.len() }));
    }
}
