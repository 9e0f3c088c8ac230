//! Runs the suite on the backends of this workspace, and on faulty ones.

mod bites;
mod faulty;
mod manual;
mod misbehaving;

use std::process::ExitCode;

use physics_conformance::{Feature, run_trials, trials};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn main() -> ExitCode {
    let lite = trials(LitePhysics::new(), needs_dynamics);
    let rapier = trials(RapierPhysics::new(), |_| false);
    run_trials([lite, rapier, bites::trials(), misbehaving::trials(), manual::trials()].into_iter().flatten())
}

/// Everything but shapes and queries belongs to simulation.
fn needs_dynamics(feature: Feature) -> bool {
    !matches!(feature, Feature::Shape(_) | Feature::ShapeQueries)
}
