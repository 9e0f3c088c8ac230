//! The quick tests and the kept triangles, against lite's general search in `f64`.

use std::sync::Arc;

use physics_design::glam::{DVec3, Quat, Vec3};
use physics_design::{Aabb, ConvexHull, Geometry, Pose, TriangleMesh};
use physics_lite::pieces::{Convex, Piece, separation};

use super::nearby::Quad;
use super::outline::{Frame, Outline};
use super::polytope::Polytope;
use super::triangle::{Triangle, Verdict};
use super::*;

fn point(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

fn pose(random: &mut fastrand::Rng) -> Pose {
    Pose::new(point(random) * 0.6, Quat::from_scaled_axis(point(random) * 3.0))
}

fn shapes() -> Vec<Geometry> {
    let corners = vec![Vec3::X, Vec3::Y * 0.7, Vec3::Z, Vec3::NEG_X * 0.6, Vec3::NEG_Y, Vec3::NEG_Z * 0.8];
    let faces = vec![[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2], [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]];
    let hull = Arc::new(ConvexHull::from_surface(corners, faces).unwrap());
    vec![
        Geometry::Sphere { radius: 0.3 },
        Geometry::Capsule { radius: 0.15, half_segment: 0.4 },
        Geometry::Cuboid { half_extents: Vec3::new(0.4, 0.1, 0.25) },
        Geometry::Cylinder { radius: 0.3, half_height: 0.2 },
        Geometry::ConvexHull { hull: hull.clone(), scale: Vec3::ONE },
        Geometry::ConvexHull { hull, scale: Vec3::new(-0.5, 0.2, 0.7) },
    ]
}

fn bumps(random: &mut fastrand::Rng) -> Geometry {
    let corner =
        |it: u32| Vec3::new((it % 21) as f32 - 10.0, 0.3 * random.f32(), (it / 21) as f32 - 10.0) * 0.3;
    let cells =
        (0..420).filter(|it| it % 21 < 20).flat_map(|it| [[it, it + 21, it + 1], [it + 1, it + 21, it + 22]]);
    let mesh = TriangleMesh::new((0..441).map(corner).collect(), cells.collect()).unwrap();
    Geometry::TriangleMesh { mesh: Arc::new(mesh), scale: Vec3::new(1.0, 1.0, -1.3) }
}

fn distance(shape: &Geometry, pose: Pose, corners: [Vec3; 3]) -> f64 {
    let triangle = Piece::Convex(Convex::triangle(corners.map(DVec3::from)));
    separation(&Convex::new(shape, pose).unwrap(), &triangle, None).distance
}

#[test]
fn a_triangle_is_only_rejected_if_it_is_as_far_as_asked_and_most_such_are() {
    let (random, mut spare) = (&mut fastrand::Rng::with_seed(1), Polytope::default());
    for shape in shapes() {
        let (mut far, mut rejected) = (0, 0);
        for round in 0..600 {
            let (at, gap, mut quad) = (pose(random), [0.02, -0.01][round % 2], Quad::default());
            // From needles to triangles a kilometre wide.
            let size = [0.3, 1.0, 1.0, 1000.0][round / 2 % 4];
            for lane in 0..4 {
                let (a, u, v) = (point(random), point(random) * size, point(random) * size);
                let corners = [a - u, a + u, a + if lane == 3 { v * 1e-5 } else { v }];
                quad.corners.iter_mut().zip(corners).for_each(|(lanes, it)| lanes.set_lane(lane, it));
            }
            let kept =
                Outline::of(&shape, &mut spare).unwrap().may_reach(&quad, 0b1111, &[Frame::new(at)], gap);
            for lane in 0..4 {
                let (is_far, is_rejected) =
                    (distance(&shape, at, quad.triangle(lane)) > gap.into(), kept >> lane & 1 == 0);
                assert!(is_far || !is_rejected, "{shape:?} at {at:?} and {:?}", quad.triangle(lane));
                (far, rejected) = (far + u32::from(is_far), rejected + u32::from(is_rejected));
            }
        }
        assert!(2 * rejected > far, "{rejected} of {far} for {shape:?}");
    }
}

#[test]
fn a_gap_found_without_a_search_is_the_one_that_the_search_finds() {
    let (random, mut spare) = (&mut fastrand::Rng::with_seed(2), Polytope::default());
    for shape in shapes().iter().filter(|it| !matches!(it, Geometry::Cylinder { .. })) {
        let mut exact = 0;
        for _ in 0..1500 {
            let (at, corners) = (pose(random), [(); 3].map(|()| point(random)));
            let (convex, triangle) = (Convex::new(shape, at).unwrap(), Triangle::widened(corners).unwrap());
            let up = triangle.normal * triangle.height_of(center_of(&convex)).signum();
            let height = (lowest_point(&convex, up) - triangle.corners[0]).dot(up);
            let verdict = match Outline::of(shape, &mut spare).unwrap() {
                Outline::Exact(polytope) => triangle.against(polytope, &Frame::new(at), height),
                _ => triangle.beside_round(&convex, up).map(Verdict::Exact),
            };
            let truth = distance(shape, at, corners);
            match verdict {
                // The way out through the far side is not one that it tries.
                Some(Verdict::Exact(found)) if truth > 0.0 || found.distance > truth - 1e-4 => {
                    assert!((found.distance - truth).abs() < 1e-4, "{found:?}, not {truth}, for {shape:?}");
                    let touch = found.point + found.normal * found.distance;
                    assert!((lowest_point(&convex, found.normal) - touch).dot(found.normal).abs() < 1e-4);
                    exact += 1;
                }
                Some(Verdict::AtLeast(least, _)) => assert!(least < truth + 1e-4, "{least}, not {truth}"),
                Some(Verdict::Face) => assert!(height < truth + 1e-4, "{height}, not {truth}"),
                Some(Verdict::Exact(_)) | None => {}
            }
        }
        assert!(exact > 150, "only {exact} for {shape:?}");
    }
}

#[test]
fn patches_do_not_depend_on_what_was_kept_from_earlier_steps() {
    let random = &mut fastrand::Rng::with_seed(3);
    let (surface, mut scratch) = (bumps(random), Scratch::default());
    for shape in shapes() {
        let (mut kept, mut at, mut touches) = (Nearby::default(), pose(random), 0);
        for _ in 0..400 {
            at.rotation = (Quat::from_scaled_axis(point(random) * 0.05) * at.rotation).normalize();
            at.position += point(random) * 0.03;
            at.position.y =
                Convex::new(&shape, at).unwrap().extent(DVec3::NEG_Y) as f32 + 0.04 + 0.04 * random.f32();
            let [warm, cold] = [&mut kept, &mut Nearby::default()].map(|nearby| {
                scratch.collide_with_surface((&shape, at), (&surface, nearby), 0.02, 0.01);
                format!("{:?}", &scratch.patches[..])
            });
            assert_eq!(warm, cold);
            touches += u32::from(!scratch.patches.is_empty());
        }
        assert!(touches > 50, "only {touches} for {shape:?}");
    }
}

#[test]
fn a_sweep_over_a_mesh_has_a_hit_if_the_shape_would_sink_in_on_its_way() {
    let random = &mut fastrand::Rng::with_seed(4);
    let (surface, sink) = (bumps(random), Sink { depth: 0.01, stop: 0.0 });
    for shape in shapes() {
        let (mut sunk, mut clear) = (0, 0);
        for round in 0..120 {
            let (mut start, speed) = (pose(random), [0.04, 0.3, 1.0][round % 3]);
            start.position.y = Convex::new(&shape, start).unwrap().extent(DVec3::NEG_Y) as f32 + 0.09;
            let motion = Motion::from_velocity(
                start,
                point(random) * 0.3,
                point(random) * speed,
                point(random) * 0.5 * speed,
            );
            let mut least = f64::MAX;
            for at in (0..=8_u8).map(|it| motion.at(f32::from(it) / 8.0)) {
                let (convex, bounds): (_, Aabb) = (Convex::new(&shape, at).unwrap(), bounds_at(&shape, at));
                for_each_piece(&surface, Pose::IDENTITY, bounds, |piece| {
                    least = least.min(separation(&convex, &piece, None).distance);
                });
            }
            let hit = sweep((&shape, &motion), (&surface, &Motion::still(Pose::IDENTITY)), sink);
            assert!(least > -0.02 || hit.is_some(), "{shape:?} sinks {least} m in {motion:?}");
            (sunk, clear) = (sunk + u32::from(least <= -0.02), clear + u32::from(hit.is_none()));
        }
        assert!(sunk > 10 && clear > 10, "{sunk} and {clear} for {shape:?}");
    }
}
