//! What the tests of several subjects share.

use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

pub(crate) type TestResult = Result<(), PhysicsError>;

pub(crate) fn lite() -> Engine {
    Engine::new(LitePhysics::new()).unwrap()
}

pub(crate) fn rapier() -> Engine {
    Engine::new(RapierPhysics::new()).unwrap()
}

/// An empty engine on each backend.
pub(crate) fn both() -> [Engine; 2] {
    [lite(), rapier()]
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "got {actual}, expected {expected} within {tolerance}");
}

#[track_caller]
pub(crate) fn assert_near_vec(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "got {actual}, expected {expected} within {tolerance}");
}
