//! Runs the suite on the backends of this workspace, and on faulty ones.

mod bites;
mod faulty;
mod manual;
mod misbehaving;
mod surfaces;
mod tiers;

use std::process::ExitCode;

use physics_conformance::{Feature, Tier, run_trials};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn main() -> ExitCode {
    let lite = Tier::Strict.trials(LitePhysics::new(), needs_dynamics);
    let rapier = Tier::Strict.trials(RapierPhysics::new(), |_| false);
    let others =
        [bites::trials(), misbehaving::trials(), manual::trials(), surfaces::trials(), tiers::trials()];
    run_trials([lite, rapier].into_iter().chain(others).flatten())
}

/// Everything but shapes and queries belongs to simulation.
fn needs_dynamics(feature: Feature) -> bool {
    !matches!(feature, Feature::Shape(_) | Feature::ShapeQueries | Feature::HeightFieldHoles)
}
