//! Named collision systems, against the rule itself tried on every pair.

use crate::support::*;

fn accepts(a: &Value, b: &Value) -> bool {
    let lists = |key: &str, system| a[key].as_array().map(|names| names.contains(system));
    let is_accepted = |system| {
        lists("collideWithSystems", system) != Some(false)
            && lists("notCollideWithSystems", system) != Some(true)
    };
    b["collisionSystems"].as_array().is_none_or(|systems| systems.iter().any(is_accepted))
}

/// The nodes that meet or miss another against the rule. It checks that just those have a warning.
fn wrong_nodes(filters: &[Value]) -> Vec<u32> {
    let user =
        |filter| node(json!({}), json!({"collider": {"geometry": {"shape": 0}, "collisionFilter": filter}}));
    let mut document = document((0..filters.len()).map(user).collect::<Vec<_>>(), &[]);
    document["extensions"][PHYSICS] = json!({"collisionFilters": filters});
    let level = Level::on_lite(&document);
    let mapped: Vec<_> = (0..filters.len()).map(|node| level.shape(node as u32).filter).collect();
    let mut wrong = Vec::new();
    for (a, b) in (0..filters.len()).flat_map(|a| (0..filters.len()).map(move |b| (a, b))) {
        let should_meet = accepts(&filters[a], &filters[b]) && accepts(&filters[b], &filters[a]);
        if mapped[a].agrees_with(mapped[b]) != should_meet {
            assert!(!should_meet, "an inexact filter errs towards meeting");
            wrong.push(a as u32);
        }
    }
    wrong.dedup();
    assert_eq!(Vec::from_iter(level.import.warnings().iter().map(|warning| warning.node.unwrap().0)), wrong);
    assert!(
        mapped.iter().all(|filter| filter.agrees_with(CollisionFilter::default())),
        "a game's own shapes meet the level"
    );
    wrong
}

fn random_filters(seed: u64, count: usize, systems: usize) -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut names =
        |count: usize| Vec::from_iter((0..count).map(|_| format!("s{}", random.usize(..systems))));
    let keys = ["collideWithSystems", "notCollideWithSystems"];
    (0..count)
        .map(|index| json!({"collisionSystems": names(1 + index % 3), keys[index % 2]: names(systems / 2)}))
        .collect()
}

#[test]
fn up_to_31_systems_or_31_filters_are_exact() {
    for seed in 0..5 {
        assert_eq!(wrong_nodes(&random_filters(seed, 60, 31)), [0; 0]);
        assert_eq!(wrong_nodes(&random_filters(seed, 31, 100)), [0; 0]);
    }
}

#[test]
fn a_hundred_systems_that_each_meet_or_avoid_only_themselves_are_exact() {
    for key in ["collideWithSystems", "notCollideWithSystems"] {
        let filter =
            |index| json!({"collisionSystems": [format!("s{index}")], key: [format!("s{index}"), "ground"]});
        let mut filters: Vec<_> = (0..100).map(filter).collect();
        filters.extend([json!({"collisionSystems": ["ground"]}), json!({})]);
        assert_eq!(wrong_nodes(&filters), [0; 0]);
    }
}

#[test]
fn what_does_not_fit_names_its_nodes() {
    assert!(!wrong_nodes(&random_filters(1, 80, 80)).is_empty());
}

#[test]
fn a_query_can_ask_for_a_system_by_name() {
    let user = |filter: u32| {
        node(
            json!({"translation": [0, filter, 0]}),
            json!({"collider": {"geometry": {"shape": 0}, "collisionFilter": filter}}),
        )
    };
    let mut document = document([user(0), user(1)], &[]);
    document["extensions"][PHYSICS] =
        json!({"collisionFilters": [{"collisionSystems": ["floor"]}, {"collisionSystems": ["glass"]}]});
    let level = Level::on_lite(&document);
    let filter = QueryFilter::default().with_mask(level.import.system_layers("floor").unwrap());
    let hit = level.engine.physics().raycast(Ray::new(Vec3::Y * 9.0, Vec3::NEG_Y), 20.0, &filter).unwrap();
    assert_eq!(hit.unwrap().entity, level.entity(0));
}
