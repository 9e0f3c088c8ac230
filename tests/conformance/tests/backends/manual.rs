//! The manual says what the backends declare, and has every rule that the suite has.

use custom_backend::SweepPhysics;
use physics_conformance::libtest_mimic::{Failed, Trial};
use physics_conformance::{Feature, Rule, Tier};
use physics_core::{Engine, IPhysics, ShapeKind, ShapeKinds};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

pub(crate) fn trials() -> Vec<Trial> {
    vec![
        Trial::test("manual::the_table_of_abilities_is_what_the_backends_declare", abilities_are_as_declared),
        Trial::test("manual::every_rule_is_stated_and_tested", every_rule_is_stated_and_tested),
    ]
}

fn page(name: &str) -> std::io::Result<String> {
    std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR")))
}

fn abilities_are_as_declared() -> Result<(), Failed> {
    let backends: [Box<dyn IPhysics>; 3] =
        [Box::new(LitePhysics::new()), Box::new(RapierPhysics::new()), Box::new(SweepPhysics)];
    let has_snapshots =
        |backend: &dyn IPhysics| backend.create_manager().is_ok_and(|it| it.snapshots().is_some());
    let snapshots = backends.each_ref().map(|backend| if has_snapshots(backend) { "yes" } else { "no" });
    let engines = backends.into_iter().map(Engine::new).collect::<Result<Vec<_>, _>>()?;
    let row = |title: &str, cell: &dyn Fn(&Engine) -> &'static str| {
        format!("| {title} | {} |", engines.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let abilities = [
        Feature::HeightFieldHoles,
        Feature::ShapeQueries,
        Feature::QueryOptions,
        Feature::OneWayShapes,
        Feature::SurfaceVelocity,
        Feature::MaterialTables,
        Feature::RollingResistance,
        Feature::Dynamics,
        Feature::Joints,
        Feature::Transmissions,
        Feature::SolverEffort,
        Feature::SoftBodies,
        Feature::SoftQueries,
        Feature::Volumes,
        Feature::ConvexDecomposition,
    ];
    let mut expected = vec![row("Ability", &|engine| engine.physics().backend_name()), "|---|".to_owned()];
    for feature in ShapeKinds::STANDARD.with(ShapeKind::Voxels).iter().map(Feature::Shape).chain(abilities) {
        expected.push(row(&feature.to_string(), &|engine| {
            if engine.physics().supports(feature) { "yes" } else { "no" }
        }));
    }
    expected.push(format!("| exact snapshots | {} |", snapshots.join(" | ")));

    let text = page("backends.md")?;
    let table: Vec<&str> = text
        .lines()
        .skip_while(|line| !line.starts_with("| Ability"))
        .take_while(|line| !line.is_empty())
        .collect();
    assert_eq!(table.len(), expected.len(), "the lines of the table");
    for (line, start) in table.into_iter().zip(expected) {
        assert!(line.starts_with(&start), "the manual has {line:?}, and the backends declare {start:?}");
    }
    Ok(())
}

fn every_rule_is_stated_and_tested() -> Result<(), Failed> {
    let (text, cases) = (page("behaviour.md")?, Tier::Strict.cases());
    let stated: Vec<u8> = text.lines().filter_map(|line| line.split_once(". **")?.0.parse().ok()).collect();
    assert_eq!(stated, Rule::all().map(Rule::number).collect::<Vec<_>>());
    let untested: Vec<Rule> =
        Rule::all().filter(|&rule| cases.iter().all(|case| case.rule() != rule)).collect();
    assert_eq!(untested, []);
    Ok(())
}
