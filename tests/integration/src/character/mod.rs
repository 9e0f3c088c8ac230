//! The character controller, beyond rules 31 and 32.

mod bodies;
mod lifecycle;
mod platforms;
mod roaming;
mod terrain;

use physics_core::prelude::*;
use physics_core::{Character, CharacterMove};

use crate::support::*;

const DT: f32 = 1.0 / 60.0;

/// A static box between two corners.
fn block(engine: &mut Engine, min: [f32; 3], max: [f32; 3]) -> Entity {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let collider = Collider::new_static().with_shape(ColliderShape::cuboid(max - min));
    engine.spawn(Transform::from_position(min.midpoint(max)), collider).unwrap()
}

fn floor(engine: &mut Engine) -> Entity {
    block(engine, [-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])
}

/// A static shape, turned by `rotation` about `position`.
fn place(engine: &mut Engine, position: Vec3, rotation: Quat, shape: ColliderShape) -> Entity {
    let transform = Transform::from_position(position).with_rotation(rotation);
    engine.spawn(transform, Collider::new_static().with_shape(shape)).unwrap()
}

/// The default character, of radius 0.3 and height 1.8.
fn walker_at(engine: &mut Engine, x: f32, y: f32, z: f32) -> Entity {
    engine.spawn_character(Transform::from_xyz(x, y, z), Character::default()).unwrap()
}

fn position(engine: &Engine, entity: Entity) -> Vec3 {
    engine.world_transform(entity).unwrap().position
}

fn walk(engine: &mut Engine, walker: Entity, velocity: Vec3, steps: usize) -> Vec<CharacterMove> {
    let step = |_| {
        let moved = engine.character_mut(walker).unwrap().walk(velocity, DT).unwrap();
        engine.step().unwrap();
        moved
    };
    (0..steps).map(step).collect()
}

/// Every step makes the whole of its level motion, and ends on the ground.
#[track_caller]
fn assert_smooth(moves: &[CharacterMove], velocity: Vec3) {
    for (step, moved) in moves.iter().enumerate() {
        assert!(moved.is_grounded(), "step {step}: {moved:?}");
        assert!(moved.motion.with_y(0.0).distance(velocity * DT) < 1e-3, "step {step}: {moved:?}");
    }
}

#[track_caller]
fn assert_still(moves: &[CharacterMove]) {
    for (step, moved) in moves.iter().enumerate() {
        assert!(moved.is_grounded() && moved.motion == Vec3::ZERO, "step {step}: {moved:?}");
    }
}

/// `cells` by `cells` squares of this `size` about the origin, at the heights of `height(x, z)`.
fn grid(cells: u32, size: f32, mut height: impl FnMut(f32, f32) -> f32) -> ColliderShape {
    let along = |index: u32| (index as f32 - cells as f32 / 2.0) * size;
    let corners = (0..=cells).flat_map(|z| (0..=cells).map(move |x| (along(x), along(z))));
    let vertices = corners.map(|(x, z)| Vec3::new(x, height(x, z), z)).collect();
    let firsts = (0..cells).flat_map(|z| (0..cells).map(move |x| z * (cells + 1) + x));
    let indices = firsts.flat_map(|a| [[a, a + cells + 1, a + 1], [a + 1, a + cells + 1, a + cells + 2]]);
    ColliderShape::triangle_mesh(vertices, indices.collect()).unwrap()
}
