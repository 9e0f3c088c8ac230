use std::sync::Arc;

use glam::{Quat, Vec3, vec3};

use crate::{ConvexHull, Geometry, Pose, RayCast, TriangleRay};

const CAPSULE: Geometry = Geometry::Capsule { radius: 1.0, half_segment: 2.0 };
const CYLINDER: Geometry = Geometry::Cylinder { radius: 1.0, half_height: 2.0 };
const CONE: Geometry = Geometry::Cone { radius: 3.0, half_height: 2.0 };
const CUBE: Geometry = Geometry::Cuboid { half_extents: Vec3::splat(0.5) };

fn ray(origin: Vec3, direction: Vec3) -> RayCast {
    RayCast::new(origin, direction.normalize(), f32::INFINITY)
}

fn turned() -> Pose {
    Pose::new(vec3(3.0, -2.0, 7.0), Quat::from_scaled_axis(vec3(0.3, 1.1, -0.7)))
}

fn tetrahedron(scale: Vec3) -> Geometry {
    let faces = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let hull = ConvexHull::from_surface(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], faces).unwrap();
    Geometry::ConvexHull { hull: Arc::new(hull), scale }
}

#[test]
fn each_surface_gives_its_distance_and_normal() {
    let cases = [
        (Geometry::Sphere { radius: 5.0 }, vec3(9.0, 3.0, 0.0), -Vec3::X, 5.0, vec3(4.0, 3.0, 0.0)),
        (CUBE, Vec3::splat(3.0), vec3(-1.0, -1.25, -1.0), 4.7186, Vec3::X),
        (CAPSULE, vec3(4.0, 1.0, 0.0), -Vec3::X, 3.0, Vec3::X),
        (CAPSULE, vec3(0.6, -5.0, 0.0), Vec3::Y, 2.2, vec3(0.6, -0.8, 0.0)),
        (CYLINDER, vec3(4.0, 1.0, 0.6), -Vec3::X, 3.2, vec3(0.8, 0.0, 0.6)),
        (CYLINDER, vec3(3.0, 6.0, 0.0), vec3(-3.0, -4.0, 0.0), 5.0, Vec3::Y),
        (CONE, vec3(4.0, 0.0, 0.0), -Vec3::X, 2.5, vec3(4.0, 3.0, 0.0)),
        (CONE, vec3(1.5, 9.0, 0.0), -Vec3::Y, 9.0, vec3(4.0, 3.0, 0.0)),
        (CONE, vec3(4.5, 4.0, 0.0), vec3(-3.0, -4.0, 0.0), 5.0, vec3(4.0, 3.0, 0.0)),
        (CONE, vec3(1.0, -9.0, 0.0), Vec3::Y, 7.0, -Vec3::Y),
        (Geometry::Plane, vec3(0.0, 4.0, 0.0), vec3(3.0, -4.0, 0.0), 5.0, Vec3::Y),
        (tetrahedron(vec3(-2.0, 1.0, 1.0)), vec3(-5.0, 0.25, 0.25), Vec3::X, 4.0, vec3(-0.5, 1.0, 1.0)),
    ];
    for (shape, origin, direction, distance, normal) in cases {
        for pose in [Pose::IDENTITY, turned()] {
            let ray = ray(pose.transform_point(origin), pose.rotation * direction);
            let hit = shape.raycast_solid(pose, &ray).unwrap();
            assert!((hit.distance - distance).abs() < 1e-4, "{shape:?} {hit:?}");
            assert!(hit.normal.abs_diff_eq(pose.rotation * normal.normalize(), 1e-5), "{shape:?} {hit:?}");

            let reaching = |max_distance| shape.ray_distance(pose, &RayCast { max_distance, ..ray });
            assert_eq!(reaching(hit.distance), Some(hit.distance));
            assert_eq!(reaching(hit.distance.next_down()), None);
            assert_eq!(shape.ray_distance(pose, &RayCast { direction: -ray.direction, ..ray }), None);

            let inside = RayCast { origin: ray.point_at(distance + 0.01), ..ray };
            let hit = shape.raycast_solid(pose, &inside).unwrap();
            assert_eq!((hit.distance, hit.normal), (0.0, -ray.direction));
        }
    }
}

#[test]
fn faces_rims_and_the_apex_belong_to_the_solid() {
    let distance = |shape: Geometry, from, along| shape.ray_distance(Pose::IDENTITY, &ray(from, along));
    assert_eq!(distance(CUBE, vec3(2.0, 0.5, -0.5), -Vec3::X), Some(1.5));
    assert_eq!(distance(CUBE, vec3(2.0, 0.501, 0.0), -Vec3::X), None);
    assert_eq!(distance(CYLINDER, vec3(2.0, 2.0, 0.0), -Vec3::X), Some(1.0));
    assert_eq!(distance(CYLINDER, vec3(4.0, 6.0, 0.0), vec3(-3.0, -4.0, 0.0)), Some(5.0));
    assert_eq!(distance(CONE, vec3(0.0, 5.0, 0.0), -Vec3::Y), Some(3.0));
    assert_eq!(distance(CONE, vec3(5.0, 3.0, 0.0), -Vec3::X), None);
    assert_eq!(distance(CONE, vec3(1.0, 1.5, 0.0), Vec3::Y), None);
}

#[test]
fn a_centimetre_ball_is_sharp_from_kilometres_away() {
    let ball = Geometry::Sphere { radius: 0.01 };
    let hit = ball.raycast_solid(Pose::IDENTITY, &ray(vec3(5000.0, 0.006, 0.0), -Vec3::X)).unwrap();
    assert!(hit.normal.abs_diff_eq(vec3(0.8, 0.6, 0.0), 1e-5), "{hit:?}");
    assert_eq!(ball.ray_distance(Pose::IDENTITY, &ray(vec3(5000.0, 0.0101, 0.0), -Vec3::X)), None);
}

#[test]
fn rays_at_shared_edges_and_vertices_do_not_leak() {
    let (pose, scale, hub) = (turned(), vec3(-3.0, 0.7, 11.0), vec3(0.1, 0.02, 0.3));
    let rim = [vec3(1.3, 0.0, 0.1), vec3(0.2, 0.0, 1.7), vec3(-1.1, 0.0, 0.3), vec3(0.3, 0.0, -1.9)];
    for step in 0..2000 {
        let target = hub.lerp(rim[step % 4], (step % 7) as f32 * 0.1);
        let (target, side) = (pose.transform_point(target * scale), if step % 3 == 0 { -1.0 } else { 1.0 });
        let origin = target + pose.rotation * vec3(step as f32 * 0.003, side * 9.0, 1.0);
        let world = ray(origin, target - origin);
        let local = TriangleRay::new(pose, scale, &world);
        let mut fan = (0..4).map(|index| [hub, rim[index], rim[(index + 1) % 4]]);
        let (distance, normal) =
            fan.find_map(|corners| Some((local.distance(corners, 99.0)?, local.normal(corners)))).unwrap();
        assert!((distance - origin.distance(target)).abs() < 1e-4);
        assert!(normal.dot(pose.rotation * Vec3::Y * side) > 0.999);
    }
}

#[test]
fn triangles_without_area_or_behind_the_ray_are_not_hit() {
    let down = TriangleRay::new(Pose::IDENTITY, Vec3::ONE, &ray(Vec3::Y, -Vec3::Y));
    assert_eq!(down.distance([-Vec3::X, Vec3::ZERO, Vec3::X], 9.0), None);
    assert_eq!(down.distance([Vec3::ZERO; 3], 9.0), None);
    assert_eq!(down.distance([Vec3::ZERO, Vec3::X, Vec3::Z].map(|corner| corner + Vec3::Y * 2.0), 9.0), None);
}
