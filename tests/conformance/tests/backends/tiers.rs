//! The basic tier stays as it is, and the strict one asks nothing of a backend that it does not declare.

use std::sync::Arc;

use custom_backend::SweepPhysics;
use physics_conformance::libtest_mimic::{Failed, Trial};
use physics_conformance::{Feature, Outcome, Tier, cases};
use physics_core::design::Capabilities;
use physics_core::{ShapeKind, ShapeKinds};
use physics_rapier::RapierPhysics;

use crate::faulty::{Fault, Faulty, SOUND};

pub(crate) fn trials() -> Vec<Trial> {
    vec![
        Trial::test("tiers::volumes_need_ambient_forces", volumes_need_ambient_forces),
        Trial::test("tiers::machines_need_their_abilities", machines_need_their_abilities),
        Trial::test("tiers::the_basic_tier_is_closed", the_basic_tier_is_closed),
        Trial::test("tiers::a_simulator_of_balls_alone_skips_what_it_lacks", lacks_are_skipped),
        Trial::test("tiers::only_the_strict_tier_catches_a_backend_that_ignores_a_lock", strict_bites),
        Trial::test("tiers::the_rules_of_netcode_need_no_optional_ability", netcode_on_the_simplest_backend),
    ]
}

/// A case that joined it could fail a backend that passes today.
fn the_basic_tier_is_closed() -> Result<(), Failed> {
    assert_eq!(cases().len(), 530);
    Ok(())
}

fn on_rapier(fault: Fault) -> Faulty {
    Faulty(Arc::new(RapierPhysics::new()), fault)
}

/// The wrapper passes on neither joints, soft bodies, decomposition nor snapshots.
fn lacks_are_skipped() -> Result<(), Failed> {
    let balls =
        on_rapier(Fault { capabilities: |it| it.shapes = ShapeKinds::of(&[ShapeKind::Sphere]), ..SOUND });
    let mut outcomes = Vec::new();
    for case in Tier::Strict.cases().into_iter().filter(|case| case.tier() == Tier::Strict) {
        match case.run(balls.clone()) {
            Outcome::Failed(failure) => return Err(format!("{case}: {failure}").into()),
            outcome => outcomes.push(outcome),
        }
    }
    let lacks = [Feature::Joints, Feature::SoftBodies, Feature::Shape(ShapeKind::Cuboid)];
    assert!(lacks.iter().all(|&feature| outcomes.contains(&Outcome::Skipped(feature))));
    assert!(outcomes.contains(&Outcome::Passed));
    Ok(())
}

/// A simulator from before ambient forces would ignore them.
fn volumes_need_ambient_forces() -> Result<(), Failed> {
    let older = on_rapier(Fault { capabilities: |it| it.ambient_forces = false, ..SOUND });
    for case in Tier::Strict.cases().into_iter().filter(|case| case.rule().number() == 56) {
        assert_eq!(case.run(older.clone()), Outcome::Skipped(Feature::Volumes), "{case}");
    }
    Ok(())
}

/// A simulator from before them would take a gear for a joint that holds nothing.
fn machines_need_their_abilities() -> Result<(), Failed> {
    let capabilities: fn(&mut Capabilities) = |it| (it.transmissions, it.solver_effort) = (false, false);
    let older = on_rapier(Fault { capabilities, has_joints: true, ..SOUND });
    for (rule, feature) in [(58, Feature::Transmissions), (59, Feature::SolverEffort)] {
        for case in Tier::Strict.cases().into_iter().filter(|case| case.rule().number() == rule) {
            assert_eq!(case.run(older.clone()), Outcome::Skipped(feature), "{case}");
        }
    }
    Ok(())
}

fn strict_bites() -> Result<(), Failed> {
    let backend = on_rapier(Fault { body: |body| body.settings.locks.angular.z = false, ..SOUND });
    let fails = |case: &&physics_conformance::Case| matches!(case.run(backend.clone()), Outcome::Failed(_));
    let mut cases = Tier::Strict.cases();
    cases.retain(|case| case.rule().number() == 24);
    assert_eq!(cases.iter().find(fails).map(|case| case.tier()), Some(Tier::Strict));
    Ok(())
}

fn netcode_on_the_simplest_backend() -> Result<(), Failed> {
    for case in Tier::Strict.cases().into_iter().filter(|case| [45, 46].contains(&case.rule().number())) {
        let outcome = case.run(SweepPhysics);
        assert!(
            matches!(outcome, Outcome::Passed | Outcome::Skipped(Feature::Dynamics)),
            "{case}: {outcome:?}"
        );
    }
    Ok(())
}
