//! Short ways to set up, run and read a simulation.

use physics_core::prelude::*;
use physics_core::{BodyEventKind, ColliderMut};

use crate::support::rapier;

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) fn weightless() -> Engine {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO).unwrap();
    engine
}

/// A body of 1 kg that nothing slows.
pub(crate) fn body(shape: ColliderShape) -> Collider {
    Collider::new_dynamic().with_shape(shape).with_mass(1.0).with_damping(0.0, 0.0)
}

pub(crate) fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

/// A static slab whose top is at y = 0.
pub(crate) fn floor(material: Material) -> Collider {
    let slab = ColliderShape::cuboid(Vec3::new(200.0, 1.0, 200.0)).with_position(Vec3::Y * -0.5);
    Collider::new_static().with_shape(slab.with_material(material))
}

/// The surface of a box as a triangle mesh.
pub(crate) fn box_triangles(min: Vec3, max: Vec3) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let corner = |index: u32| Vec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), max, min);
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    (
        (0..8).map(corner).collect(),
        faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

/// A shape of each kind that a dynamic body can have, `size` across.
pub(crate) fn movable_shapes(size: f32) -> [ColliderShape; 7] {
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
pub(crate) fn grid(size: f32, cells: u32, is_flipped: impl Fn(usize) -> bool) -> ColliderShape {
    let (side, across) = (cells + 1, |index: u32| size * (index as f32 / cells as f32 - 0.5));
    let vertices = (0..side * side).map(|index| Vec3::new(across(index % side), 0.0, across(index / side)));
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let triangles = corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).enumerate();
    let wound = triangles.map(|(index, [a, b, c])| if is_flipped(index) { [a, c, b] } else { [a, b, c] });
    ColliderShape::triangle_mesh(vertices.collect(), wound.collect()).unwrap()
}

pub(crate) trait Rig {
    fn put(&mut self, position: Vec3, collider: Collider) -> Entity;
    fn edit(&mut self, entity: Entity) -> ColliderMut<'_>;
    fn position(&self, entity: Entity) -> Vec3;
    fn velocity(&self, entity: Entity) -> Vec3;
    fn spin(&self, entity: Entity) -> Vec3;
    /// Steps for that long, and returns what `read` gave after each step.
    fn record<T>(&mut self, seconds: f32, read: impl FnMut(&Engine) -> T) -> Vec<T>;

    fn run(&mut self, seconds: f32) {
        self.record(seconds, |_| ());
    }

    fn body_events_in(&mut self, seconds: f32) -> Vec<BodyEventKind> {
        self.record(seconds, Engine::body_events).into_iter().flatten().map(|event| event.kind).collect()
    }
}

impl Rig for Engine {
    fn put(&mut self, position: Vec3, collider: Collider) -> Entity {
        self.spawn(Transform::from_position(position), collider).unwrap()
    }

    fn edit(&mut self, entity: Entity) -> ColliderMut<'_> {
        self.collider_mut(entity).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.world_transform(entity).unwrap().position
    }

    fn velocity(&self, entity: Entity) -> Vec3 {
        self.collider(entity).unwrap().linear_velocity()
    }

    fn spin(&self, entity: Entity) -> Vec3 {
        self.collider(entity).unwrap().angular_velocity()
    }

    fn record<T>(&mut self, seconds: f32, mut read: impl FnMut(&Engine) -> T) -> Vec<T> {
        let step = |_| {
            self.step().unwrap();
            read(self)
        };
        (0..(seconds / DT).round() as u32).map(step).collect()
    }
}

/// The least and the greatest.
pub(crate) fn extent(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}
