//! Shapes for bodies and for the ground.

use physics_core::prelude::*;

/// A static slab whose top is at y = 0.
pub(super) fn floor(material: Material) -> Collider {
    let slab = ColliderShape::cuboid(Vec3::new(200.0, 1.0, 200.0)).with_position(Vec3::Y * -0.5);
    Collider::new_static().with_shape(slab.with_material(material))
}

pub(super) fn cube_of(size: f32) -> ColliderShape {
    ColliderShape::cuboid(Vec3::splat(size))
}

/// The surface of a box as a triangle mesh.
pub(super) fn box_triangles(min: Vec3, max: Vec3) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let corner = |index: u32| Vec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), max, min);
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    (
        (0..8).map(corner).collect(),
        faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

/// A shape of each kind that a dynamic body can have, `size` across.
pub(super) fn movable_shapes(size: f32) -> [ColliderShape; 7] {
    let (corners, triangles) = box_triangles(Vec3::splat(-0.5 * size), Vec3::splat(0.5 * size));
    [
        ColliderShape::sphere(0.5 * size),
        ColliderShape::cuboid(Vec3::splat(size)),
        ColliderShape::capsule(0.5 * size, 0.0001 * size),
        ColliderShape::cylinder(0.5 * size, size),
        ColliderShape::cone(0.5 * size, size),
        ColliderShape::convex_hull(&corners).unwrap(),
        ColliderShape::triangle_mesh(corners, triangles).unwrap(),
    ]
}

/// A level grid of `cells` by `cells` squares, `size` across, with the triangles that `is_flipped` picks wound
/// the other way.
pub(super) fn grid(size: f32, cells: u32, is_flipped: impl Fn(usize) -> bool) -> ColliderShape {
    let (side, across) = (cells + 1, |index: u32| size * (index as f32 / cells as f32 - 0.5));
    let vertices = (0..side * side).map(|index| Vec3::new(across(index % side), 0.0, across(index / side)));
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let triangles = corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).enumerate();
    let wound = triangles.map(|(index, [a, b, c])| if is_flipped(index) { [a, c, b] } else { [a, b, c] });
    ColliderShape::triangle_mesh(vertices.collect(), wound.collect()).unwrap()
}

/// Ground at y = 0 of each kind that a level is made of, `size` across.
pub(super) fn grounds(size: f32) -> [ColliderShape; 4] {
    [
        ColliderShape::cuboid(Vec3::new(size, 0.05, size)).with_position(Vec3::Y * -0.025),
        ColliderShape::plane(),
        grid(size, 20, |_| false),
        ColliderShape::height_field(21, 21, vec![0.0; 441], Vec3::new(size, 1.0, size)).unwrap(),
    ]
}

/// A hull with `sides` upright faces, `radius` to its corners and 1 m high.
pub(super) fn prism(sides: u32, radius: f32) -> ColliderShape {
    let corner = |index: u32| {
        Quat::from_rotation_y(std::f32::consts::TAU * index as f32 / sides as f32) * Vec3::X * radius
    };
    let corners: Vec<_> =
        (0..sides).flat_map(|index| [-0.5, 0.5].map(|y| corner(index) + Vec3::Y * y)).collect();
    ColliderShape::convex_hull(corners).unwrap()
}
