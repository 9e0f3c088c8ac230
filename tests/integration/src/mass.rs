//! Mass properties, against parry and closed forms.

use fastrand::Rng;
use physics_core::glam::Mat3;
use physics_core::prelude::*;
use physics_core::{Geometry, MassProperties};
use rapier3d::parry::shape::SharedShape;

use crate::support::*;

fn weigh(transform: Transform, shapes: impl IntoIterator<Item = ColliderShape>) -> MassProperties {
    let mut engine = lite();
    let entity = engine.spawn(transform, Collider::new_kinematic().with_shapes(shapes)).unwrap();
    engine.collider(entity).unwrap().mass_properties()
}

fn tensor(properties: &MassProperties) -> Mat3 {
    let axes = Mat3::from_quat(properties.inertia_rotation);
    axes * Mat3::from_diagonal(properties.inertia) * axes.transpose()
}

#[track_caller]
fn assert_same(actual: &MassProperties, mass: f32, center: Vec3, inertia: Mat3) {
    assert_near(actual.mass, mass, 1e-4 * mass);
    assert_near_vec(actual.center, center, 1e-4);
    let tolerance = 1e-3 * actual.inertia.max_element();
    assert!(tensor(actual).abs_diff_eq(inertia, tolerance), "got {}, expected {inertia}", tensor(actual));
}

#[test]
fn random_compounds_weigh_what_parry_says() {
    let mut rng = Rng::with_seed(4);
    let mut vector = move || Vec3::from([(); 3].map(|()| 0.2 + rng.f32()));
    for round in 0..120 {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for part in 0..=round / 6 % 3 {
            let (size, points) = (vector(), [(); 12].map(|()| vector()));
            let (shape, twin) = match (round + part) % 6 {
                0 => (ColliderShape::sphere(size.x), SharedShape::ball(size.x)),
                1 => (ColliderShape::cuboid(size * 2.0), SharedShape::cuboid(size.x, size.y, size.z)),
                2 => (ColliderShape::capsule(size.x, size.y * 2.0), SharedShape::capsule_y(size.y, size.x)),
                3 => (ColliderShape::cylinder(size.x, size.y * 2.0), SharedShape::cylinder(size.y, size.x)),
                4 => (ColliderShape::cone(size.x, size.y * 2.0), SharedShape::cone(size.y, size.x)),
                _ => {
                    (ColliderShape::convex_hull(points).unwrap(), SharedShape::convex_hull(&points).unwrap())
                }
            };
            let (position, rotation, density) =
                (vector(), Quat::from_scaled_axis(vector()), 500.0 * vector().x);
            ours.push(shape.with_position(position).with_rotation(rotation).with_density(density));
            theirs.push(
                twin.mass_properties(density)
                    .transform_by(&rapier3d::math::Pose::from_parts(position, rotation)),
            );
        }
        // Summed here: parry's own sum finds principal axes in `f32`, and loses more than is checked.
        let mass: f32 = theirs.iter().map(|part| part.mass()).sum();
        let center = theirs.iter().map(|part| part.local_com * part.mass()).sum::<Vec3>() / mass;
        let about_center = theirs.iter().map(|part| {
            let arm = part.local_com - center;
            let shift = Mat3::IDENTITY * arm.length_squared()
                - Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
            part.reconstruct_inertia_matrix() + shift * part.mass()
        });
        assert_same(&weigh(Transform::IDENTITY, ours), mass, center, about_center.sum());
    }
}

/// Two unit cubes apart, each triangle with vertices of its own, and wound backwards where `is_flipped` says.
fn two_cubes(is_flipped: impl Fn(usize) -> bool, left_out: usize) -> ColliderShape {
    let corners = (0..8).map(|corner| Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0) - 0.5)));
    let Geometry::ConvexHull { hull, .. } =
        ColliderShape::convex_hull(corners.collect::<Vec<_>>()).unwrap().geometry
    else {
        unreachable!()
    };
    let faces = [-2.0, 2.0].into_iter().flat_map(|x| {
        hull.surface().triangles().map(move |(_, face)| face.map(|corner| corner + Vec3::X * x))
    });
    let wind = |(index, [a, b, c]): (usize, [Vec3; 3])| if is_flipped(index) { [a, c, b] } else { [a, b, c] };
    let vertices: Vec<Vec3> = faces.skip(left_out).enumerate().flat_map(wind).collect();
    let indices = (0..vertices.len() as u32 / 3)
        .map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner))
        .collect();
    ColliderShape::triangle_mesh(vertices, indices).unwrap()
}

#[test]
fn a_closed_mesh_weighs_what_it_encloses_however_it_is_wound() {
    let own = 2000.0 / 6.0;
    let inertia = Mat3::from_diagonal(Vec3::new(own, own + 8000.0, own + 8000.0));
    let windings: [fn(usize) -> bool; 4] = [|_| false, |_| true, |index| index % 3 == 0, |index| index < 12];
    for is_flipped in windings {
        assert_same(&weigh(Transform::IDENTITY, [two_cubes(is_flipped, 0)]), 2000.0, Vec3::ZERO, inertia);
    }
}

#[test]
fn a_cavity_in_a_mesh_weighs_nothing() {
    let Geometry::TriangleMesh { mesh, .. } = two_cubes(|index| index < 12, 0).geometry else {
        unreachable!()
    };
    let nest =
        |vertex: &Vec3| if vertex.x < 0.0 { (vertex + Vec3::X * 2.0) * 0.5 } else { vertex - Vec3::X * 2.0 };
    let hollow =
        ColliderShape::triangle_mesh(mesh.vertices().iter().map(nest).collect(), mesh.indices().to_vec());
    assert_near(weigh(Transform::IDENTITY, [hollow.unwrap()]).mass, 875.0, 0.01);
}

#[test]
fn an_open_mesh_weighs_what_its_hull_does() {
    assert_near(weigh(Transform::IDENTITY, [two_cubes(|_| false, 1)]).mass, 5000.0, 0.1);
}

#[test]
fn a_mirrored_and_stretched_mesh_weighs_what_it_then_encloses() {
    let transform = Transform::IDENTITY.with_scale(Vec3::new(-1.0, 2.0, 3.0));
    let properties = weigh(transform, [two_cubes(|_| false, 0).with_position(Vec3::X)]);
    let inertia = Vec3::new(4.0 + 9.0, 1.0 + 9.0 + 48.0, 1.0 + 4.0 + 48.0) * 1000.0;
    assert_same(&properties, 12_000.0, Vec3::NEG_X, Mat3::from_diagonal(inertia));
}
