//! Rule 56: water.

mod displacement;
mod floating;
mod flow;
mod sleep;

use physics_core::Water;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    displacement::register(suite);
    floating::register(suite);
    flow::register(suite);
    sleep::register(suite);
}

/// A trigger 400 m across and 200 m deep, whose top is at y = 0.
fn basin() -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(400.0, 200.0, 400.0)).with_position(Vec3::Y * -100.0).with_trigger(true)
}

/// An engine with a basin of `water`, and that basin.
fn lake(subject: &Subject, water: Water) -> Result<(Engine, Entity), PhysicsError> {
    let mut engine = subject.engine()?;
    let lake = engine.put(Vec3::ZERO, Collider::new_static().with_shape(basin()))?;
    engine.set_water(lake, water)?;
    Ok((engine, lake))
}

fn without_drag() -> Water {
    Water::default().with_drag(0.0, 0.0).with_form_drag(0.0).with_surface_damping(0.0)
}

fn solid(shape: ColliderShape, density: f32) -> Collider {
    Collider::new_dynamic().with_shape(shape.with_density(density)).with_damping(0.0, 0.0)
}

fn slab(x: f32, y: f32, z: f32) -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(x, y, z))
}
