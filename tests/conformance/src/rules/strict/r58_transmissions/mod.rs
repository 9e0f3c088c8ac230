//! Rule 58: gears, racks and pulleys.

mod editing;
mod gears;
mod pulleys;
mod racks;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    gears::register(suite);
    racks::register(suite);
    pulleys::register(suite);
    editing::register(suite);
}

/// A body of 1 kg with this moment of inertia about every axis.
fn wheel(inertia: f32) -> Collider {
    body(ColliderShape::sphere(0.1)).with_inertia(Vec3::splat(inertia), Quat::IDENTITY)
}

/// A wheel at `x` on a hinge to the world about Z, and that hinge.
fn hinged(engine: &mut Engine, x: f32, inertia: f32) -> Check<(Entity, JointId)> {
    let wheel = engine.put(Vec3::X * x, wheel(inertia))?;
    Ok((wheel, engine.add_joint(wheel, None, Joint::hinge(Vec3::Z))?))
}

/// Within 2%, as the rule asks.
#[track_caller]
fn close(what: impl std::fmt::Display, got: f32, expected: f32) -> Check {
    near(what, got, expected, 0.02 * expected.abs())
}
